package dev.windrow.internal.operator.sort;

import java.util.Arrays;
import java.util.Comparator;

/** A stable radix sort of unsigned words, each with an int that moves with it. It keeps its scratch arrays. */
public final class WordSort {
    private static final int INSERTION_LIMIT = 24;

    /** Ranges of up to this size fit the cache, and are spread in one pass over about as many buckets. */
    private static final int CACHED_BITS = 16;

    /** Larger ranges take few buckets at a time, so that the writes stay in the cache. */
    private static final int UNCACHED_BITS = 10;

    private long[] spareWords = new long[0];
    private int[] spareItems = new int[0];

    /** Bucket bounds for each level of recursion. A level takes at least four of the 64 bits. */
    private final int[][] bounds = new int[17][0];

    public void sort(long[] words, int[] items, int from, int to) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(words, items, from, to);
            return;
        }
        if (spareWords.length < to - from) {
            spareWords = new long[words.length];
            spareItems = new int[words.length];
        }
        radixSort(words, items, from, to, 0);
    }

    private void radixSort(long[] words, int[] items, int from, int to, int level) {
        // Flipping the sign bit makes signed comparison unsigned.
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, words[i] ^ Long.MIN_VALUE);
            most = Math.max(most, words[i] ^ Long.MIN_VALUE);
        }
        if (least == most) {
            return;
        }
        int sizeBits = 32 - Integer.numberOfLeadingZeros(to - from);
        int bits = sizeBits > CACHED_BITS + 1 ? UNCACHED_BITS : Math.min(CACHED_BITS, sizeBits);
        int shift = Math.max(0, 64 - Long.numberOfLeadingZeros(most - least) - bits);
        int buckets = (int) ((most - least) >>> shift) + 1;
        if (bounds[level].length <= buckets) {
            bounds[level] = new int[(1 << bits) + 1];
        }
        int[] ends = bounds[level];
        int largest = spread(words, items, from, to, least ^ Long.MIN_VALUE, shift, ends, buckets);
        if (shift == 0) {
            return;
        }
        if (largest > INSERTION_LIMIT) {
            for (int bucket = 0, start = 0; bucket < buckets; start = ends[bucket++]) {
                if (ends[bucket] - start > INSERTION_LIMIT) {
                    radixSort(words, items, from + start, from + ends[bucket], level + 1);
                }
            }
        }
        // Only the small buckets are still unsorted, and nothing moves past a bucket's edge.
        insertionSort(words, items, from, to);
    }

    /** Orders the range by bucket, leaves each bucket's end in {@code ends}, and returns the largest size. */
    private int spread(long[] words, int[] items, int from, int to, long base, int shift, int[] ends, int buckets) {
        Arrays.fill(ends, 0, buckets, 0);
        for (int i = from; i < to; i++) {
            ends[(int) ((words[i] - base) >>> shift)]++;
        }
        int largest = 0;
        for (int bucket = 0, start = 0; bucket < buckets; bucket++) {
            int size = ends[bucket];
            largest = Math.max(largest, size);
            ends[bucket] = start;
            start += size;
        }
        for (int i = from; i < to; i++) {
            int target = ends[(int) ((words[i] - base) >>> shift)]++;
            spareWords[target] = words[i];
            spareItems[target] = items[i];
        }
        System.arraycopy(spareWords, 0, words, from, to - from);
        System.arraycopy(spareItems, 0, items, from, to - from);
        return largest;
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
