package dev.windrow.internal.aggregation.number;

import java.util.Arrays;

/** Puts the words of a few ranks where a sort would, by sorting only the ranges that hold one of those ranks. */
final class QuickSelect {
    private static final int SHORT_RANGE = 24;

    private QuickSelect() {}

    static void place(long[] words, int size, long[] ranks) {
        place(words, 0, size, ranks, 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(size)));
    }

    /** Once {@code levels} are used up the pivots have been unlucky, and a sort bounds the time. */
    private static void place(long[] words, int from, int to, long[] ranks, int levels) {
        if (!hasAny(ranks, from, to)) {
            return;
        } else if (to - from <= SHORT_RANGE || levels == 0) {
            Arrays.sort(words, from, to);
            return;
        }
        int quarter = (to - from) / 4;
        long a = words[from + quarter];
        long b = words[from + 2 * quarter];
        long pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), words[from + 3 * quarter]));
        int split = moveLess(words, from, to, pivot);
        if (split > from) {
            place(words, from, split, ranks, levels - 1);
            place(words, split, to, ranks, levels - 1);
        } else if (pivot < Long.MAX_VALUE) {
            // The pivot is the least word, and its copies need only come first.
            place(words, moveLess(words, from, to, pivot + 1), to, ranks, levels - 1);
        }
    }

    private static boolean hasAny(long[] ranks, int from, int to) {
        for (long rank : ranks) {
            if (rank >= from && rank < to) {
                return true;
            }
        }
        return false;
    }

    /** Moves the words below a bound to the front, and returns where they end. No branch depends on a word. */
    private static int moveLess(long[] words, int from, int to, long bound) {
        int end = from;
        for (int i = from; i < to; i++) {
            long word = words[i];
            words[i] = words[end];
            words[end] = word;
            long gap = word - bound;
            // The sign of the difference, corrected for overflow.
            end += (int) ((gap ^ ((word ^ bound) & (gap ^ word))) >>> 63);
        }
        return end;
    }
}
