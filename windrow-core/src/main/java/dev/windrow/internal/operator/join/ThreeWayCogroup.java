package dev.windrow.internal.operator.join;

import dev.windrow.Fn3;
import dev.windrow.Fn4;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.group.LazyValues;
import dev.windrow.internal.operator.group.ValueBuffer;
import dev.windrow.internal.operator.task.Worker;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cogroup of three as two of two: {@link Tagging} makes one side of the later two, and this takes it apart again. */
public record ThreeWayCogroup(Fn4<?, ?, ?, ?, ? extends Iterator<?>> function)
        implements Fn3<Object, Iterator<?>, Iterable<?>, Iterator<?>> {

    private record Tagged(boolean isThird, @Nullable Object value) {}

    /** Each side has a buffer, so that reading one again does not pass over the other. */
    private record Buffers(ValueBuffer second, ValueBuffer third, Coder coder) implements AutoCloseable {
        @Override
        public void close() {}
    }

    /** Gives the values of the second input and then those of the third. */
    public record Tagging() implements Fn3<Object, Iterator<?>, Iterable<?>, Iterator<?>> {
        @Override
        public Iterator<?> apply(Object key, Iterator<?> second, Iterable<?> third) {
            Iterator<?> later = third.iterator();
            return new LazyValues() {
                @Override
                protected Object find() {
                    if (second.hasNext()) {
                        return new Tagged(false, second.next());
                    }
                    return later.hasNext() ? new Tagged(true, later.next()) : END;
                }
            };
        }
    }

    @Override
    public Iterator<?> apply(Object key, Iterator<?> first, Iterable<?> others) throws Exception {
        Worker worker = Objects.requireNonNull(Worker.current());
        Buffers buffers = worker.resource(
                this, () -> new Buffers(new ValueBuffer(worker), new ValueBuffer(worker), worker.newCoder()));
        buffers.second().clear();
        buffers.third().clear();
        for (Object other : others) {
            Tagged tagged = (Tagged) other;
            ValueBuffer side = tagged.isThird() ? buffers.third() : buffers.second();
            side.add(tagged.value(), buffers.coder().heapBytes(tagged.value()));
        }
        return function.apply(
                Casts.as(key),
                Casts.as(first),
                Casts.as(buffers.second().view()),
                Casts.as(buffers.third().view()));
    }
}
