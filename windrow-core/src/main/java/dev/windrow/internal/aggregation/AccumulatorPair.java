package dev.windrow.internal.aggregation;

import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Runs two aggregations side by side and gives a pair. A template for {@code Specializer}. */
public final class AccumulatorPair implements Accumulators {
    private final Accumulators first;
    private final Accumulators second;

    AccumulatorPair(Accumulators first, Accumulators second) {
        this.first = first;
        this.second = second;
    }

    @Override
    public void grow(int capacity) {
        first.grow(capacity);
        second.grow(capacity);
    }

    @Override
    public void beginKey(long keyHash) {
        first.beginKey(keyHash);
        second.beginKey(keyHash);
    }

    @Override
    public void startEmpty(int slot) throws Exception {
        first.startEmpty(slot);
        second.startEmpty(slot);
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        first.start(slot, value);
        second.start(slot, value);
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        first.add(slot, value);
        second.add(slot, value);
    }

    @Override
    public void write(int slot, ByteWriter out) throws Exception {
        first.write(slot, out);
        second.write(slot, out);
    }

    @Override
    public void startFrom(int slot, ByteReader partial) throws Exception {
        first.startFrom(slot, partial);
        second.startFrom(slot, partial);
    }

    @Override
    public void merge(int slot, ByteReader partial) throws Exception {
        first.merge(slot, partial);
        second.merge(slot, partial);
    }

    @Override
    public Object finish(int slot) throws Exception {
        return new Pair<Object, Object>(Casts.as(first.finish(slot)), Casts.as(second.finish(slot)));
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) throws Exception {
        return new Pair<Object, Object>(Casts.as(first.peek(slot, scratch)), Casts.as(second.peek(slot, scratch)));
    }

    @Override
    public void weighOn(Meter meter) {
        first.weighOn(meter);
        second.weighOn(meter);
    }

    @Override
    public long heapBytes(int slots) {
        return first.heapBytes(slots) + second.heapBytes(slots);
    }

    @Override
    public void clear(int slots) {
        first.clear(slots);
        second.clear(slots);
    }

    @Override
    public Accumulators part(int index) {
        return index == 0 ? first : second;
    }
}
