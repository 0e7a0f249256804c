package dev.windrow.internal.aggregation;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Accumulators that keep one object for each slot. */
public abstract class ObjectSlots<S extends @Nullable Object> implements Accumulators {
    private static final int SAMPLES = 16;
    private static final int REFERENCE_BYTES = 8;

    protected final Coder coder;
    private @Nullable Object[] states = new Object[0];
    private final int[] watched = new int[SAMPLES];
    private int watchedCount;
    private int lastUsed;
    private int sampleOffset;

    protected ObjectSlots(Coder coder) {
        this.coder = coder;
    }

    protected final S get(int slot) {
        lastUsed = slot;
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
     * A sample alone would miss one huge state among many small ones. So the largest states found so far are watched
     * and always measured, and the slot used last, which is likely to be that of a common key, competes to join them.
     */
    @Override
    public long heapBytes(int slots) {
        long bytes = (long) REFERENCE_BYTES * states.length + watchedBytes(slots);
        int stride = slots / SAMPLES + 1;
        sampleOffset = (sampleOffset + 1) % stride;
        for (int slot = sampleOffset; slot < slots; slot += stride) {
            bytes += isWatched(slot) ? 0 : stride * heapBytesAt(slot);
        }
        return bytes;
    }

    private long watchedBytes(int slots) {
        if (lastUsed < slots && !isWatched(lastUsed)) {
            watched[watchedCount++] = lastUsed;
        }
        long total = 0;
        long least = Long.MAX_VALUE;
        int smallest = 0;
        for (int i = 0; i < watchedCount; i++) {
            long bytes = heapBytesAt(watched[i]);
            total += bytes;
            if (bytes < least) {
                least = bytes;
                smallest = i;
            }
        }
        if (watchedCount < watched.length) {
            return total;
        }
        watched[smallest] = watched[--watchedCount];
        return total - least;
    }

    private boolean isWatched(int slot) {
        for (int i = 0; i < watchedCount; i++) {
            if (watched[i] == slot) {
                return true;
            }
        }
        return false;
    }

    private long heapBytesAt(int slot) {
        return states[slot] == null ? 0 : heapBytesOf(Casts.as(states[slot]));
    }

    @Override
    public void clear(int slots) {
        Arrays.fill(states, 0, slots, null);
        watchedCount = 0;
    }
}
