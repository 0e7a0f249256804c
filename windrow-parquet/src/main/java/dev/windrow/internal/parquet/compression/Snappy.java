package dev.windrow.internal.parquet.compression;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Input;

/**
 * Raw Snappy: the size, then elements. The low two bits of an element's tag mark a literal (0), or a copy whose
 * distance takes one, two or four more bytes.
 */
final class Snappy extends MatchFinder {
    /** From here on, a literal's tag tells how many bytes its length takes. */
    private static final int LONG_LITERAL = 60;

    private static final int LONGEST_COPY = 64;

    /** For each tag of a copy, the distance's high bits with the length in the low byte, so that no branch decides. */
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = (tag & 3) == 1 ? (tag >>> 5) << Byte.SIZE | ((tag >>> 2 & 7) + 4) : (tag >>> 2) + 1;
        }
    }

    static void decompress(Input in, byte[] target, int size) {
        Damage.check(in.readVarint() == size, Copies.BAD_DATA);
        byte[] source = in.array();
        int from = in.position();
        int end = from + in.remaining();
        int to = 0;
        while (from < end) {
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
                Damage.check(length > 0 && length <= end - from && length <= size - to, Copies.BAD_DATA);
                Copies.literal(source, from, target, to, length);
                from += length;
            } else {
                int width = kind == 3 ? Integer.BYTES : kind;
                int distance = low(operand, width) | (entry & ~0xFF);
                Damage.check(distance > 0 && distance <= to && length <= size - to, Copies.BAD_DATA);
                Copies.match(target, to, distance, length);
                from += 1 + width;
            }
            to += length;
        }
        Damage.check(from == end && to == size, Copies.BAD_DATA);
    }

    private static int low(int word, int bytes) {
        return word & (-1 >>> (Integer.SIZE - Byte.SIZE * bytes));
    }

    static void compress(byte[] source, int size, ByteWriter out) {
        out.writeSize(size);
        new Snappy().findMatches(source, size, out);
    }

    @Override
    void emit(byte[] source, int start, int literals, int distance, int length, ByteWriter out) {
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
