package dev.windrow.internal.aggregation;

import dev.windrow.Fn;
import dev.windrow.Pred;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Accumulators behind a test, a function of each value or a function of the result. A template, each of whose copies has
 * one of the three, so that the JIT drops the branches for the others.
 */
public final class Adapted implements Accumulators {
    /** Stands for no function. */
    public static final Object NONE = "none";

    private final @Nullable Pred<Object> test;
    private final @Nullable Fn<Object, ?> valueFn;
    private final @Nullable Fn<Object, ?> resultFn;
    private final Accumulators inner;

    Adapted(Object test, Object valueFn, Object resultFn, Accumulators inner) {
        this.test = NONE.equals(test) ? null : Casts.as(test);
        this.valueFn = NONE.equals(valueFn) ? null : Casts.as(valueFn);
        this.resultFn = NONE.equals(resultFn) ? null : Casts.as(resultFn);
        this.inner = inner;
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        if (test != null) {
            inner.startEmpty(slot);
            add(slot, value);
        } else {
            inner.start(slot, valueFn == null ? value : valueFn.apply(Casts.as(value)));
        }
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        if (valueFn != null) {
            inner.add(slot, valueFn.apply(Casts.as(value)));
        } else if (test == null || test.test(Casts.as(value))) {
            inner.add(slot, value);
        }
    }

    @Override
    public @Nullable Object finish(int slot) throws Exception {
        return resultFn == null ? inner.finish(slot) : resultFn.apply(Casts.as(inner.finish(slot)));
    }

    @Override
    public @Nullable Object peek(int slot, ByteWriter scratch) throws Exception {
        Object result = inner.peek(slot, scratch);
        return resultFn == null ? result : resultFn.apply(Casts.as(result));
    }

    @Override
    public void grow(int capacity) {
        inner.grow(capacity);
    }

    @Override
    public void beginKey(long keyHash) {
        inner.beginKey(keyHash);
    }

    @Override
    public void startEmpty(int slot) throws Exception {
        inner.startEmpty(slot);
    }

    @Override
    public void write(int slot, ByteWriter out) throws Exception {
        inner.write(slot, out);
    }

    @Override
    public void startFrom(int slot, ByteReader partial) throws Exception {
        inner.startFrom(slot, partial);
    }

    @Override
    public void merge(int slot, ByteReader partial) throws Exception {
        inner.merge(slot, partial);
    }

    @Override
    public void weighOn(Meter meter) {
        inner.weighOn(meter);
    }

    @Override
    public long heapBytes(int slots) {
        return inner.heapBytes(slots);
    }

    @Override
    public void clear(int slots) {
        inner.clear(slots);
    }

    @Override
    public Accumulators part(int index) {
        return inner;
    }
}
