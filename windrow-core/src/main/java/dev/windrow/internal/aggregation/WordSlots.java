package dev.windrow.internal.aggregation;

import java.util.Arrays;

/** Accumulators that keep a fixed number of adjacent words for each slot, all zero for no values. */
public abstract class WordSlots implements Accumulators {
    protected long[] words = new long[0];
    private final int width;

    protected WordSlots(int width) {
        this.width = width;
    }

    @Override
    public final void grow(int capacity) {
        int length = Math.multiplyExact(capacity, width);
        if (length > words.length) {
            words = Arrays.copyOf(words, length);
        }
    }

    @Override
    public final void startEmpty(int slot) {
        for (int i = 0; i < width; i++) {
            words[slot * width + i] = 0;
        }
    }

    @Override
    public final long heapBytes(int slots) {
        return (long) Long.BYTES * words.length;
    }

    @Override
    public final void clear(int slots) {}

    /** Counts rows in the first word of their slots. */
    protected static void addRows(long[] words, int width, SlotRows selected) {
        if (selected.isSingle()) {
            words[0] += selected.count;
            return;
        }
        int[] rows = selected.rows;
        int[] slots = selected.slots;
        for (int i = 0, count = selected.count; i < count; i++) {
            words[slots[rows[i]] * width]++;
        }
    }
}
