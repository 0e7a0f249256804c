package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import java.util.Arrays;

/** Numbers of a fixed number of bits, back to back, low bits first. */
public final class BitPacking {
    /** For each byte, whether each of its bits is 0. A test of each bit would be compiled as a branch. */
    private static final boolean[] ZEROS = new boolean[256 * Byte.SIZE];

    static {
        for (int i = 0; i < ZEROS.length; i++) {
            ZEROS[i] = (i >>> 3 >>> (i & 7) & 1) == 0;
        }
    }

    private BitPacking() {}

    /** The bits needed for the numbers from 0 to {@code largest}. */
    public static int width(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Unpacks from a bit offset into a padded array. A word that starts in the middle of a byte has at least 57 bits. */
    static void unpack(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        int done = start;
        if (width <= 7) {
            done = byEights(bytes, firstBit, width, out, start, end);
        } else if (width <= 14) {
            done = byFours(bytes, firstBit, width, out, start, end);
        } else if (width <= 28) {
            done = byTwos(bytes, firstBit, width, out, start, end);
        }
        singly(bytes, firstBit + (long) (done - start) * width, width, out, done, end);
    }

    /** Returns the index of the first number that it leaves. */
    private static int byEights(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        long mask = (1L << width) - 1;
        int i = start;
        for (long bit = firstBit; i < end - 7; i += 8, bit += 8L * width) {
            long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = word & mask;
            out[i + 1] = (word >>> width) & mask;
            out[i + 2] = (word >>> (2 * width)) & mask;
            out[i + 3] = (word >>> (3 * width)) & mask;
            out[i + 4] = (word >>> (4 * width)) & mask;
            out[i + 5] = (word >>> (5 * width)) & mask;
            out[i + 6] = (word >>> (6 * width)) & mask;
            out[i + 7] = (word >>> (7 * width)) & mask;
        }
        return i;
    }

    private static int byFours(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        long mask = (1L << width) - 1;
        int i = start;
        for (long bit = firstBit; i < end - 3; i += 4, bit += 4L * width) {
            long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = word & mask;
            out[i + 1] = (word >>> width) & mask;
            out[i + 2] = (word >>> (2 * width)) & mask;
            out[i + 3] = (word >>> (3 * width)) & mask;
        }
        return i;
    }

    private static int byTwos(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        long mask = (1L << width) - 1;
        int i = start;
        for (long bit = firstBit; i < end - 1; i += 2, bit += 2L * width) {
            long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            out[i] = word & mask;
            out[i + 1] = (word >>> width) & mask;
        }
        return i;
    }

    private static void singly(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long bit = firstBit;
        for (int i = start; i < end; i++, bit += width) {
            int offset = (int) (bit >>> 3);
            long word = Bytes.getLong(bytes, offset) >>> (bit & 7);
            if (width > 57) {
                word |= (bytes[offset + Long.BYTES] & 0xFFL) << 1 << (63 - (bit & 7));
            }
            out[i] = word & mask;
        }
    }

    /** Unpacks single bits as whether each is 0, and returns how many are not. */
    static int unpackZeros(byte[] bytes, long firstBit, boolean[] zeros, int start, int end) {
        int ones = 0;
        int offset = (int) (firstBit >>> 3);
        int shift = (int) firstBit & 7;
        int done = start;
        for (; done < end - 7; done += Byte.SIZE, offset++) {
            int bits = eightBits(bytes, offset, shift);
            System.arraycopy(ZEROS, Byte.SIZE * bits, zeros, done, Byte.SIZE);
            ones += Integer.bitCount(bits);
        }
        int rest = eightBits(bytes, offset, shift) & ~(-1 << (end - done));
        System.arraycopy(ZEROS, Byte.SIZE * rest, zeros, done, end - done);
        return ones + Integer.bitCount(rest);
    }

    private static int eightBits(byte[] bytes, int offset, int shift) {
        return ((bytes[offset] & 0xFF) | bytes[offset + 1] << Byte.SIZE) >>> shift & 0xFF;
    }

    /** Unpacks levels, and returns how many are 0, or a negative number if one is too high. */
    static int unpackLevels(byte[] bytes, long firstBit, int width, int highest, short[] out, int start, int end) {
        int mask = (1 << width) - 1;
        int inWord = 56 / width;
        int zeros = 0;
        int room = 0;
        long bit = firstBit;
        for (int done = start; done < end; done += inWord, bit += (long) inWord * width) {
            long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            for (int i = done, last = Math.min(end, done + inWord); i < last; i++, word >>>= width) {
                int level = (int) word & mask;
                out[i] = (short) level;
                zeros += (level - 1) >>> 31;
                room |= highest - level;
            }
        }
        return room < 0 ? -1 : zeros;
    }

    /** Packs the numbers, and zeros after them up to a multiple of eight numbers. */
    public static void pack(int[] numbers, int start, int end, int width, ByteWriter out) {
        int size = (end - start + 7) / 8 * width;
        byte[] bytes = out.reserve(size + Long.BYTES);
        int offset = out.position();
        int limit = offset + size;
        long word = 0;
        int bits = 0;
        for (int i = start; i < end; i++) {
            word |= (long) numbers[i] << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                Bytes.setInt(bytes, offset, (int) word);
                offset += Integer.BYTES;
                word >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        Arrays.fill(bytes, offset, limit, (byte) 0);
        Bytes.setInt(bytes, offset, (int) word);
        out.position(limit);
    }
}
