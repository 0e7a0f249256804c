package dev.windrow.internal.compression;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;

/**
 * Raw Snappy: the size, then elements. The low two bits of an element's tag mark a literal (0), or a copy whose
 * distance takes one, two or four more bytes.
 */
public final class Snappy {
    /** No data expands by more than this. */
    public static final int BEST_RATIO = 22;

    /** From here on, a literal's tag tells how many bytes its length takes. */
    private static final int LONG_LITERAL = 60;

    private static final int LONGEST_COPY = 64;
    private static final int HASH_BITS = 13;
    private static final int FARTHEST = 0xFFFF;

    /** No match is sought so close to the end. */
    private static final int END_MARGIN = 12;

    /** More than one turn of the loop for short elements reads or writes. */
    private static final int SHORT_MARGIN = 40;

    /** The bytes that it takes in one call. The JIT compiles a short loop sooner, and only once. */
    private static final int RUN = 256;

    /** For each tag of a copy, the distance's high bits with the length in the low byte, so that no branch decides. */
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = (tag & 3) == 1 ? (tag >>> 5) << Byte.SIZE | ((tag >>> 2 & 7) + 4) : (tag >>> 2) + 1;
        }
    }

    private Snappy() {}

    /** The size that the data says it expands to, or -1 if it is damaged and cannot. */
    public static int size(byte[] source, int start, int end) {
        long size = 0;
        for (int i = 0; i < 5 && start + i < end; i++) {
            size |= (source[start + i] & 0x7FL) << (7 * i);
            if (source[start + i] >= 0) {
                return size <= Math.min((long) BEST_RATIO * (end - start), Integer.MAX_VALUE) ? (int) size : -1;
            }
        }
        return -1;
    }

    /** Fills exactly {@code size} bytes, or returns false if the data is damaged. See {@link Copies#PADDING}. */
    public static boolean decompress(byte[] source, int start, int end, byte[] target, int size) {
        if (size < 0 || size(source, start, end) != size) {
            return false;
        }
        int from = start + 1;
        while (source[from - 1] < 0) {
            from++;
        }
        int to = 0;
        while (true) {
            int stop = from + Math.min(RUN, end - from - SHORT_MARGIN);
            long reached = expandShort(source, from, stop, target, to, size - SHORT_MARGIN);
            from = (int) (reached >>> Integer.SIZE);
            to = (int) reached;
            if (from >= end) {
                return from == end && to == size;
            }
            long word = Bytes.getLong(source, from);
            int kind = (int) word & 3;
            int operand = (int) (word >>> Byte.SIZE);
            int entry = COPIES[(int) word & 0xFF];
            int length = entry & 0xFF;
            if (kind == 0) {
                length = ((int) word >>> 2 & 0x3F) + 1;
                from++;
                if (length > LONG_LITERAL) {
                    from += length - LONG_LITERAL;
                    length = low(operand, length - LONG_LITERAL) + 1;
                }
                if (length <= 0 || length > end - from || length > size - to) {
                    return false;
                }
                Copies.literal(source, from, target, to, length);
                from += length;
            } else {
                int width = kind == 3 ? Integer.BYTES : kind;
                int distance = low(operand, width) | (entry & ~0xFF);
                if (distance <= 0 || distance > to || length > size - to) {
                    return false;
                }
                Copies.match(target, to, distance, length);
                from += 1 + width;
            }
            to += length;
        }
    }

    /**
     * Expands short elements until it meets another kind or passes a limit, and gives the two positions as the halves of
     * a word. Finding where an element starts is what takes the time, so a tiny literal and the copy after it, which
     * is how a column of numbers compresses, come from one load. With over 325 bytes of code, it is not inlined and compiled again.
     */
    private static long expandShort(byte[] source, int start, int fromLimit, byte[] target, int filled, int toLimit) {
        int from = start;
        int to = filled;
        while (from < fromLimit && to < toLimit) {
            long word = Bytes.getLong(source, from);
            int element = (int) word;
            if ((element & 0xF3) == 0) {
                int length = (element >>> 2 & 3) + 1;
                Bytes.setInt(target, to, (int) (word >>> Byte.SIZE));
                element = (int) (word >>> Short.SIZE >>> ((element & 0xC) << 1));
                from += 1 + length;
                to += length;
            }
            int kind = element & 3;
            int entry = COPIES[element & 0xFF];
            int length = entry & 0xFF;
            // It is 0 unless the element is a copy with a distance of one or two bytes.
            int distance =
                    (element >>> Byte.SIZE & (int) (0xFFFF_00FF_0000L >>> (kind << 4)) & 0xFFFF) | (entry & ~0xFF);
            if (((distance - length) | (Copies.PADDING - length) | (to - distance)) >= 0) {
                long second = Bytes.getLong(target, to - distance + Long.BYTES);
                Bytes.setLong(target, to, Bytes.getLong(target, to - distance));
                Bytes.setLong(target, to + Long.BYTES, second);
                from += 1 + kind;
            } else if (kind == 0 && length <= 2 * Copies.PADDING) {
                Bytes.setLong(target, to, Bytes.getLong(source, from + 1));
                Bytes.setLong(target, to + 8, Bytes.getLong(source, from + 9));
                Bytes.setLong(target, to + 16, Bytes.getLong(source, from + 17));
                Bytes.setLong(target, to + 24, Bytes.getLong(source, from + 25));
                from += 1 + length;
            } else {
                break;
            }
            to += length;
        }
        return (long) from << Integer.SIZE | to;
    }

    private static int low(int word, int bytes) {
        return word & (-1 >>> (Integer.SIZE - Byte.SIZE * bytes));
    }

    public static void compress(byte[] source, int size, ByteWriter out) {
        out.writeSize(size);
        findMatches(source, size, out);
    }

    /** A greedy search for repeats. */
    private static void findMatches(byte[] source, int size, ByteWriter out) {
        int[] lastSeen = new int[1 << HASH_BITS];
        int emitted = 0;
        int position = 1;
        while (position < size - END_MARGIN) {
            int word = Bytes.getInt(source, position);
            int slot = (word * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
            int candidate = lastSeen[slot];
            lastSeen[slot] = position;
            if (position - candidate <= FARTHEST && Bytes.getInt(source, candidate) == word) {
                int length = matchLength(source, candidate, position, size);
                emit(source, emitted, position - emitted, position - candidate, length, out);
                position += length;
                emitted = position;
            } else {
                // The longer nothing has matched, the longer the steps.
                position += 1 + ((position - emitted) >>> 6);
            }
        }
        emit(source, emitted, size - emitted, 0, 0, out);
    }

    private static int matchLength(byte[] source, int earlier, int position, int limit) {
        int length = Integer.BYTES;
        while (position + length + Long.BYTES <= limit) {
            long difference = Bytes.getLong(source, earlier + length) ^ Bytes.getLong(source, position + length);
            if (difference != 0) {
                return length + Long.numberOfTrailingZeros(difference) / Byte.SIZE;
            }
            length += Long.BYTES;
        }
        return length;
    }

    /** Writes bytes as they are, and then a match unless its length is 0. */
    private static void emit(byte[] source, int start, int literals, int distance, int length, ByteWriter out) {
        if (literals > LONG_LITERAL) {
            int width = (39 - Integer.numberOfLeadingZeros(literals - 1)) / Byte.SIZE;
            writeTag((LONG_LITERAL + width - 1) << 2, literals - 1, width, out);
        } else if (literals > 0) {
            out.writeByte((literals - 1) << 2);
        }
        out.writeBytes(source, start, literals);
        if (length >= 4 && length < 12 && distance < 1 << 11) {
            writeTag((distance >>> Byte.SIZE) << 5 | (length - 4) << 2 | 1, distance, 1, out);
        } else {
            for (int left = length; left > 0; left -= LONGEST_COPY) {
                writeTag((Math.min(left, LONGEST_COPY) - 1) << 2 | 2, distance, 2, out);
            }
        }
    }

    private static void writeTag(int tag, int operand, int width, ByteWriter out) {
        int start = out.position();
        out.writeLong((long) operand << Byte.SIZE | tag);
        out.position(start + 1 + width);
    }
}
