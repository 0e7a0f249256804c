package dev.windrow.internal.codec;

import java.nio.charset.StandardCharsets;

/** Fast hashes that are the same in every JVM and release. They are not meant to resist an attacker. */
public final class Hashes {
    // The first 64 bits of the fractions of the golden ratio and of the square roots of 3 and 5.
    private static final long FIRST = 0x9E3779B97F4A7C15L;
    private static final long SECOND = 0xBB67AE8584CAA73BL;
    private static final long THIRD = 0x3C6EF372FE94F82BL;

    private Hashes() {}

    /** Folds 128-bit products, as wyhash does. Up to 16 bytes take two overlapping reads and no loop. */
    public static long bytes(byte[] bytes, int offset, int length, long seed) {
        long state = fold(seed ^ FIRST, SECOND);
        int end = offset + length;
        long head = 0;
        long tail = 0;
        if (length >= Long.BYTES) {
            int last = Math.max(offset, end - 16);
            for (int at = offset; at < last; at += 16) {
                state = fold(Bytes.getLong(bytes, at) ^ SECOND, Bytes.getLong(bytes, at + 8) ^ state);
            }
            head = Bytes.getLong(bytes, last);
            tail = Bytes.getLong(bytes, end - Long.BYTES);
        } else if (length >= Integer.BYTES) {
            head = Bytes.getInt(bytes, offset);
            tail = Bytes.getInt(bytes, end - Integer.BYTES);
        } else if (length > 0) {
            head = (bytes[offset] & 0xFFL) << 8 | (bytes[offset + (length >> 1)] & 0xFF);
            tail = bytes[end - 1];
        }
        head ^= SECOND;
        tail ^= state;
        return fold((head * tail) ^ THIRD ^ length, Math.multiplyHigh(head, tail) ^ FIRST);
    }

    /** A bijection in which every input bit affects every output bit: the finalizer of SplitMix64. */
    public static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    public static long ofName(String name) {
        byte[] bytes = name.getBytes(StandardCharsets.UTF_8);
        return bytes(bytes, 0, bytes.length, 0);
    }

    private static long fold(long left, long right) {
        return (left * right) ^ Math.multiplyHigh(left, right);
    }
}
