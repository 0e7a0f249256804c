package dev.windrow.internal.aggregation;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Accumulators that keep one object for each slot. */
public abstract class ObjectSlots<S extends @Nullable Object> implements Accumulators {
    private static final int REFERENCE_BYTES = 8;

    protected final Coder coder;
    private @Nullable Object[] states = new Object[0];

    /** Null where nobody could spill the slots, so that nothing need be weighed. */
    @Nullable
    Meter meter;

    protected ObjectSlots(Coder coder) {
        this.coder = coder;
    }

    protected final S get(int slot) {
        return Casts.as(states[slot]);
    }

    protected final void set(int slot, @Nullable S state) {
        // Storing a reference costs a collector barrier, and a mutable state stays the same object.
        if (states[slot] != state) {
            states[slot] = state;
        }
    }

    /** Returns the state and lets go of it. */
    protected final S take(int slot) {
        S state = get(slot);
        states[slot] = null;
        return state;
    }

    /** Null unless a table holds the slots, and makes room by writing them as partial results. */
    protected final @Nullable Meter meter() {
        return meter;
    }

    /** Notes that a state holds more heap than it did. */
    protected final void grew(long bytes) {
        if (bytes != 0 && meter != null) {
            meter.add(bytes);
        }
    }

    @Override
    public void weighOn(Meter shared) {
        meter = shared;
    }

    @Override
    public void grow(int capacity) {
        if (capacity > states.length) {
            states = Arrays.copyOf(states, capacity);
        }
    }

    @Override
    public void startEmpty(int slot) throws Exception {
        throw new IllegalStateException("This aggregation has no result for no values");
    }

    @Override
    public long heapBytes(int slots) {
        return (long) REFERENCE_BYTES * states.length;
    }

    @Override
    public void clear(int slots) {
        Arrays.fill(states, 0, slots, null);
    }
}
