package dev.windrow.internal.aggregation;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which slots have had a value, for an aggregation that cannot start empty. A partial result is 0, or 1 and
 * the inner one. A template for {@code Specializer}.
 */
public final class NonEmpty implements Accumulators {
    private final Accumulators inner;
    private final String name;
    private boolean[] started = new boolean[0];

    NonEmpty(String name, Accumulators inner) {
        this.inner = inner;
        this.name = name;
    }

    @Override
    public void grow(int capacity) {
        inner.grow(capacity);
        if (capacity > started.length) {
            started = Arrays.copyOf(started, capacity);
        }
    }

    @Override
    public void startEmpty(int slot) {
        started[slot] = false;
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        started[slot] = true;
        inner.start(slot, value);
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        if (started[slot]) {
            inner.add(slot, value);
        } else {
            start(slot, value);
        }
    }

    @Override
    public void write(int slot, ByteWriter out) throws Exception {
        out.writeByte(started[slot] ? 1 : 0);
        if (started[slot]) {
            inner.write(slot, out);
        }
    }

    @Override
    public void startFrom(int slot, ByteReader partial) throws Exception {
        started[slot] = false;
        merge(slot, partial);
    }

    @Override
    public void merge(int slot, ByteReader partial) throws Exception {
        if (partial.readByte() == 0) {
            return;
        }
        if (started[slot]) {
            inner.merge(slot, partial);
        } else {
            started[slot] = true;
            inner.startFrom(slot, partial);
        }
    }

    @Override
    public @Nullable Object finish(int slot) throws Exception {
        if (!started[slot]) {
            throw new Failure("There are no values to take the " + name + " of. Check that the input is not empty,"
                    + " or use smallest or largest, which give an empty list.");
        }
        return inner.finish(slot);
    }

    @Override
    public @Nullable Object peek(int slot, ByteWriter scratch) throws Exception {
        return started[slot] ? inner.peek(slot, scratch) : finish(slot);
    }

    @Override
    public long heapBytes(int slots) {
        return started.length + inner.heapBytes(slots);
    }

    @Override
    public void beginKey(long keyHash) {
        inner.beginKey(keyHash);
    }

    @Override
    public void weighOn(Meter meter) {
        inner.weighOn(meter);
    }

    @Override
    public void clear(int slots) {
        inner.clear(slots);
    }

    @Override
    public Accumulators part(int index) {
        return inner;
    }

    @Override
    public boolean[] started() {
        return started;
    }
}
