package dev.windrow.internal.format.text;

import dev.windrow.internal.codec.Bytes;

/** Looks for ASCII characters eight bytes at a time. */
public final class Words {
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * ONES;

    private Words() {}

    /** The high bit of each byte that is the character. */
    public static long matches(long word, char character) {
        return ~((((word & LOW_BITS) ^ (character * ONES)) + LOW_BITS) | word) & ~LOW_BITS;
    }

    /** The high bit of each byte that is any of the characters. */
    public static long matches(long word, char first, char second, char third, char fourth) {
        long low = word & LOW_BITS;
        long others = ((low ^ (first * ONES)) + LOW_BITS)
                & ((low ^ (second * ONES)) + LOW_BITS)
                & ((low ^ (third * ONES)) + LOW_BITS)
                & ((low ^ (fourth * ONES)) + LOW_BITS);
        return ~(others | word | LOW_BITS);
    }

    /** The high bit of each byte that is ASCII and less than the character. */
    public static long below(long word, char character) {
        return ~(((word & LOW_BITS) + (0x80 - character) * ONES) | word | LOW_BITS);
    }

    public static boolean contains(byte[] bytes, int from, int to, char character) {
        long found = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            found |= matches(Bytes.getLong(bytes, at), character);
        }
        for (; at < to; at++) {
            found |= bytes[at] == character ? 1 : 0;
        }
        return found != 0;
    }
}
