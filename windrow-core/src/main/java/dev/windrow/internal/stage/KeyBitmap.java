package dev.windrow.internal.stage;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A set of whole numbers that lie close together, as one bit for each number from the least to the greatest. */
public final class KeyBitmap implements Serializable {
    private static final long serialVersionUID = 1;

    /** A range of this size stays in the cache, however few keys it has. */
    private static final long SMALL_RANGE = 1 << 23;

    private static final long MOST_RANGE = 1 << 30;

    private final long least;
    private final long range;

    /** The last word is empty, and stands for all numbers outside the range. */
    private final long[] words;

    private KeyBitmap(long least, long range, long[] words) {
        this.least = least;
        this.range = range;
        this.words = words;
    }

    /** The first so many keys, or null if they would take more than so many bits each. */
    public static @Nullable KeyBitmap of(long[] keys, int count, int bitsEach) {
        long least = count == 0 ? 0 : keys[0];
        long greatest = least;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, keys[i]);
            greatest = Math.max(greatest, keys[i]);
        }
        long range = greatest - least;
        if (range < 0 || range > Math.min(MOST_RANGE, Math.max(SMALL_RANGE, (long) bitsEach * count))) {
            return null;
        }
        long[] words = new long[(int) (range >>> 6) + 2];
        for (int i = 0; i < count; i++) {
            words[(int) ((keys[i] - least) >>> 6)] |= 1L << (keys[i] - least);
        }
        return new KeyBitmap(least, range + 1, words);
    }

    public long least() {
        return least;
    }

    /** How many numbers there are from its least key to its greatest. */
    public long range() {
        return range;
    }

    private int word(long key) {
        // The JIT of Java 17 would make a branch of Math.min, and keys miss at random.
        long beyond = ((key - least) >>> 6) - (words.length - 1);
        return words.length - 1 + (int) (beyond & (beyond >> 63));
    }

    /** 1 if it has the key, and else 0. */
    public int bit(long key) {
        return (int) (words[word(key)] >>> (key - least)) & 1;
    }

    /** What {@link #rank} needs: how many keys come before each word. */
    public int[] counts() {
        int[] counts = new int[words.length];
        for (int i = 1; i < counts.length; i++) {
            counts[i] = counts[i - 1] + Long.bitCount(words[i - 1]);
        }
        return counts;
    }

    /** How many keys are less than this one, which it has. */
    public int rank(long key, int[] counts) {
        int word = word(key);
        return counts[word] + Long.bitCount(words[word] & ~(-1L << (key - least)));
    }
}
