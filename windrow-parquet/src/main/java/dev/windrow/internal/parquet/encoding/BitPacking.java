package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import java.util.Arrays;

/** Numbers of a fixed number of bits, back to back, low bits first. */
public final class BitPacking {
    private BitPacking() {}

    /** The bits needed for the numbers from 0 to {@code largest}. */
    public static int width(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Unpacks from a bit offset into a padded array. */
    static void unpack(byte[] bytes, long firstBit, int width, long[] out, int start, int end) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long bit = firstBit;
        int i = start;
        // A word that starts in the middle of a byte has at least 57 bits.
        if (width <= 14) {
            for (; i < end - 3; i += 4, bit += 4L * width) {
                long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
                out[i] = word & mask;
                out[i + 1] = (word >>> width) & mask;
                out[i + 2] = (word >>> (2 * width)) & mask;
                out[i + 3] = (word >>> (3 * width)) & mask;
            }
        }
        for (; i < end; i++, bit += width) {
            int offset = (int) (bit >>> 3);
            long word = Bytes.getLong(bytes, offset) >>> (bit & 7);
            if (width > 57) {
                word |= (bytes[offset + Long.BYTES] & 0xFFL) << 1 << (63 - (bit & 7));
            }
            out[i] = word & mask;
        }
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
