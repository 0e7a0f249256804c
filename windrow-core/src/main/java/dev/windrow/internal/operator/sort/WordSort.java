package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.NoInline;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A stable radix sort of unsigned words, each with an int that moves with it. It keeps its scratch arrays.
 *
 * <p>A range is ordered by so many of its leading bits that few words still tie, and one insertion sort ends the work. Each
 * loop is compiled alone: inlined into each other they took the JIT longer than a first job takes to sort.
 */
public final class WordSort {
    private static final int INSERTION_LIMIT = 24;

    /** With more buckets than this gives, the writes of a pass miss the cache. */
    private static final int MOST_DIGIT_BITS = 11;

    /** A range has 2 to the power of this times as many prefixes as words, if its digits can hold those. */
    private static final int SPARE_BITS = 5;

    /** Ranges of up to this size fit the cache, and take two digits. Larger ones are first cut by one. */
    private static final int MOST_CACHED = 1 << 17;

    private long[] words = {};
    private int[] items = {};
    private long[] spareWords = {};
    private int[] spareItems = {};
    private int[] buckets = {};

    /** The starts and ends of the ranges that are yet to be ordered. */
    private int[] crowded = new int[16];

    private int crowdedCount;

    // Of the range in hand: its least word, and how far above that its greatest is.
    private long base;
    private long span;

    public void sort(long[] sortedWords, int[] movedItems, int from, int to) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(sortedWords, movedItems, from, to);
            return;
        }
        NoInline.run(() -> orderByPrefixes(sortedWords, movedItems, from, to));
        NoInline.run(() -> insertionSort(sortedWords, movedItems, from, to));
    }

    private void orderByPrefixes(long[] sortedWords, int[] movedItems, int from, int to) {
        if (spareWords.length < to - from) {
            spareWords = new long[sortedWords.length];
            spareItems = new int[sortedWords.length];
        }
        words = sortedWords;
        items = movedItems;
        orderByPrefix(from, to);
        while (crowdedCount > 0) {
            crowdedCount -= 2;
            NoInline.run(() -> orderByPrefix(crowded[crowdedCount], crowded[crowdedCount + 1]));
        }
        // The caller may let go of its arrays.
        words = spareWords;
        items = spareItems;
    }

    private void orderByPrefix(int from, int to) {
        NoInline.run(() -> measure(from, to));
        if (span == 0) {
            return;
        }
        int size = to - from;
        int spanBits = Long.SIZE - Long.numberOfLeadingZeros(span);
        int wantedBits = Integer.SIZE - Integer.numberOfLeadingZeros(size) + SPARE_BITS;
        int bits = Math.min(MOST_DIGIT_BITS, (wantedBits + 1) / 2);
        boolean twice = spanBits > bits && size <= MOST_CACHED;
        int shift = Math.max(0, spanBits - (twice ? 2 * bits : bits));
        pass(new Pass(words, items, from, size, spareWords, spareItems, 0, shift, (1 << bits) - 1));
        if (twice) {
            pass(new Pass(spareWords, spareItems, 0, size, words, items, from, shift + bits, (1 << bits) - 1));
        } else {
            System.arraycopy(spareWords, 0, words, from, size);
            System.arraycopy(spareItems, 0, items, from, size);
        }
        if (shift > 0) {
            NoInline.run(() -> noteCrowded(from, to, shift));
        }
    }

    private void measure(int from, int to) {
        // Flipping the sign bit makes signed comparison unsigned.
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, words[i] ^ Long.MIN_VALUE);
            most = Math.max(most, words[i] ^ Long.MIN_VALUE);
        }
        base = least ^ Long.MIN_VALUE;
        span = most - least;
    }

    private void pass(Pass pass) {
        buckets = buckets.length > pass.mask ? buckets : new int[pass.mask + 1];
        Arrays.fill(buckets, 0, pass.mask + 1, 0);
        NoInline.run(() -> pass.count(base, buckets));
        NoInline.run(() -> pass.layOut(buckets));
        NoInline.run(() -> pass.move(base, buckets));
    }

    /** A counting sort by one digit, from one pair of arrays to another. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Pass(
            long[] words, int[] items, int from, int size, long[] toWords, int[] toItems, int to, int shift, int mask) {
        void count(long base, int[] buckets) {
            for (int i = from, end = from + size; i < end; i++) {
                buckets[(int) ((words[i] - base) >>> shift) & mask]++;
            }
        }

        void layOut(int[] buckets) {
            for (int bucket = 0, start = to; bucket <= mask; bucket++) {
                int count = buckets[bucket];
                buckets[bucket] = start;
                start += count;
            }
        }

        void move(long base, int[] buckets) {
            for (int i = from, end = from + size; i < end; i++) {
                long word = words[i];
                int target = buckets[(int) ((word - base) >>> shift) & mask]++;
                toWords[target] = word;
                toItems[target] = items[i];
            }
        }
    }

    /** Notes the runs of one prefix that are too long to insert. Such a run has two neighbouring multiples of the step. */
    private void noteCrowded(int from, int to, int shift) {
        int step = INSERTION_LIMIT / 2;
        for (int i = from; i + step < to; ) {
            long prefix = (words[i] - base) >>> shift;
            i = (words[i + step] - base) >>> shift == prefix
                    ? noteRun(Math.max(from, i - step), i, to, shift)
                    : i + step;
        }
    }

    /** Notes the run that a word is in, if it is long and its words differ. Returns its end. */
    private int noteRun(int earliest, int member, int limit, int shift) {
        long word = words[member];
        long prefix = (word - base) >>> shift;
        int start = earliest;
        while ((words[start] - base) >>> shift != prefix) {
            start++;
        }
        int end = start;
        long differences = 0;
        while (end < limit && (words[end] - base) >>> shift == prefix) {
            differences |= words[end++] ^ word;
        }
        if (differences != 0 && end - start > INSERTION_LIMIT) {
            crowded = crowdedCount < crowded.length ? crowded : Arrays.copyOf(crowded, 2 * crowdedCount);
            crowded[crowdedCount++] = start;
            crowded[crowdedCount++] = end;
        }
        return end;
    }

    private static void insertionSort(long[] words, int[] items, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            long signed = word ^ Long.MIN_VALUE;
            if ((words[i - 1] ^ Long.MIN_VALUE) > signed) {
                int item = items[i];
                int hole = i;
                do {
                    words[hole] = words[hole - 1];
                    items[hole] = items[hole - 1];
                    hole--;
                } while (hole > from && (words[hole - 1] ^ Long.MIN_VALUE) > signed);
                words[hole] = word;
                items[hole] = item;
            }
        }
    }

    /** Where the run of words equal to the one at {@code from} ends. */
    public static int endOfTies(long[] words, int from, int limit) {
        int to = from + 1;
        while (to < limit && words[to] == words[from]) {
            to++;
        }
        return to;
    }

    /** Where the next run of two or more equal words starts, or else the limit. */
    static int startOfTies(long[] words, int from, int limit) {
        int next = from + 1;
        while (next < limit && words[next] != words[next - 1]) {
            next++;
        }
        return next < limit ? next - 1 : limit;
    }

    /** A stable sort of items by a comparison, for what words cannot decide. */
    public static void sortItems(int[] items, int from, int to, Comparator<Integer> comparator) {
        Integer[] boxed = new Integer[to - from];
        Arrays.setAll(boxed, i -> items[from + i]);
        Arrays.sort(boxed, comparator);
        for (int i = from; i < to; i++) {
            items[i] = boxed[i - from];
        }
    }
}
