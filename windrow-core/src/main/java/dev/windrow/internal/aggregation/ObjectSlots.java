package dev.windrow.internal.aggregation;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Accumulators that keep one object for each slot. */
public abstract class ObjectSlots<S extends @Nullable Object> implements Accumulators {
    private static final int SAMPLES = 32;
    private static final int REFERENCE_BYTES = 8;

    protected final Coder coder;
    private @Nullable Object[] states = new Object[0];
    private int sampleOffset;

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

    /** Roughly the heap that one state holds. */
    protected long heapBytesOf(S state) {
        return coder.heapBytes(state);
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

    /**
     * The lowest slots belong to the keys seen first, among which are the commonest and largest, so those are all
     * measured. The rest are sampled, at other places each time.
     */
    @Override
    public long heapBytes(int slots) {
        int lowest = Math.min(slots, SAMPLES);
        long bytes = (long) REFERENCE_BYTES * states.length;
        for (int slot = 0; slot < lowest; slot++) {
            bytes += heapBytesAt(slot);
        }
        int stride = (slots - lowest) / SAMPLES + 1;
        sampleOffset = (sampleOffset + 1) % stride;
        for (int slot = lowest + sampleOffset; slot < slots; slot += stride) {
            bytes += stride * heapBytesAt(slot);
        }
        return bytes;
    }

    private long heapBytesAt(int slot) {
        return states[slot] == null ? 0 : heapBytesOf(get(slot));
    }

    @Override
    public void clear(int slots) {
        Arrays.fill(states, 0, slots, null);
    }
}
