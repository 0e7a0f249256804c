package dev.windrow.internal.operator.step;

import dev.windrow.Pair;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** Pairs each value with its index. The position of each unit must be the number of rows before it. */
public record IndexStep() implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        return new Sink(next);
    }

    @Override
    public Effect effect() {
        return Effect.KEEPS_KEY;
    }

    private static final class Sink implements RowSink, UnitAware {
        private final RowSink next;
        private long index;

        Sink(RowSink next) {
            this.next = next;
        }

        @Override
        public void beginUnit(long position) {
            index = position;
        }

        @Override
        public void accept(@Nullable Object key, @Nullable Object value) {
            next.accept(key, new Pair<>(Casts.as(value), index++));
        }
    }
}
