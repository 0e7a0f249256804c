package dev.windrow.internal.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Whole words in byte arrays. */
public final class Bytes {
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    /** Reads eight bytes, least significant first. */
    public static long getLong(byte[] bytes, int offset) {
        return (long) LONG.get(bytes, offset);
    }

    public static void setLong(byte[] bytes, int offset, long value) {
        LONG.set(bytes, offset, value);
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INT.get(bytes, offset);
    }

    public static void setInt(byte[] bytes, int offset, int value) {
        INT.set(bytes, offset, value);
    }

    /** Compares two ranges. For the few bytes of a key it is quicker than the JDK's call. */
    public static boolean equal(byte[] left, int leftAt, byte[] right, int rightAt, int length) {
        if (length < Long.BYTES) {
            return word(left, leftAt, length) == word(right, rightAt, length);
        }
        int last = length - Long.BYTES;
        long difference = getLong(left, leftAt + last) ^ getLong(right, rightAt + last);
        for (int i = 0; i < last && difference == 0; i += Long.BYTES) {
            difference = getLong(left, leftAt + i) ^ getLong(right, rightAt + i);
        }
        return difference == 0;
    }

    /** Up to eight bytes, least significant first, with zeros beyond {@code available}. */
    public static long word(byte[] source, int offset, int available) {
        int count = Math.max(0, Math.min(Long.BYTES, available));
        if (offset + Long.BYTES <= source.length) {
            return getLong(source, offset) & ~(-1L << (count * 4) << (count * 4));
        }
        long word = 0;
        for (int i = 0; i < count; i++) {
            word |= (source[offset + i] & 0xFFL) << (i * 8);
        }
        return word;
    }
}
