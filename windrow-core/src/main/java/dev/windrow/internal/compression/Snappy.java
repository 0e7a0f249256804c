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
    private static final int HASH_BITS = 14;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    /** The bytes that one call searches, so few that the JIT compiles it early. */
    private static final int STRETCH = 1 << 10;

    /** No match is sought so close to the end. */
    private static final int END_MARGIN = 24;

    /** More than one turn of the loop for short elements reads or writes. */
    private static final int SHORT_MARGIN = 80;

    /** The bytes that it takes in one call. The JIT compiles a short loop sooner, and only once. */
    private static final int RUN = 512;

    /** The bytes that calls of the loop for numbers must take on average, for it to be the quicker one. */
    private static final int WORTHWHILE = RUN / 4;

    private static final int MOST_CREDIT = 8 * WORTHWHILE;

    /**
     * For each tag, so that no branch decides: its length, and the bits to set and to keep in the tag and the next two
     * bytes to leave a copy's distance above the tag. They are one array, since the loops are short of registers.
     */
    private static final int[] TAGS = new int[3 * 256];

    private static final int SET = 256;
    private static final int KEEP = 2 * 256;

    static {
        for (int tag = 0; tag < 256; tag++) {
            boolean near = (tag & 3) == 1;
            TAGS[tag] = near ? (tag >>> 2 & 7) + 4 : (tag >>> 2) + 1;
            TAGS[SET + tag] = near ? (tag >>> 5) << Short.SIZE : 0;
            TAGS[KEEP + tag] = near ? TAGS[SET + tag] | 0xFF00 : (tag & 3) == 2 ? 0xFF_FF00 : 0;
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
        // How well the loop for numbers has lately done. Once that is used up, it is tried again now and then.
        int credit = MOST_CREDIT;
        while (true) {
            int stop = from + Math.min(RUN, end - from - SHORT_MARGIN);
            long reached = credit > 0
                    ? expandNumbers(source, from, stop, target, to, size - SHORT_MARGIN)
                    : expandShort(source, from, stop, target, to, size - SHORT_MARGIN);
            int taken = (int) (reached >>> Integer.SIZE) - from;
            credit = credit > 0 ? Math.min(MOST_CREDIT, credit + taken - WORTHWHILE) : credit + 1;
            from += taken;
            to = (int) reached;
            if (taken >= RUN) {
                continue;
            } else if (from >= end) {
                return from == end && to == size;
            }
            long word = Bytes.getLong(source, from);
            int kind = (int) word & 3;
            int operand = (int) (word >>> Byte.SIZE);
            int length = TAGS[(int) word & 0xFF];
            if (kind == 0) {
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
                int distance = kind == 3 ? operand : distance((int) word);
                if (distance <= 0 || distance > to || length > size - to) {
                    return false;
                }
                Copies.match(target, to, distance, length);
                from += 1 + (kind == 3 ? Integer.BYTES : kind);
            }
            to += length;
        }
    }

    /** It is 0 unless the element is a copy with a distance of one or two bytes. */
    private static int distance(int element) {
        return ((element | TAGS[SET + (element & 0xFF)]) & TAGS[KEEP + (element & 0xFF)]) >>> Byte.SIZE;
    }

    /**
     * As {@link #expandShort}, for a column of numbers. Each is a tiny literal and a copy that together fill a word, which
     * is stored at once, so that the processor can forward it to the next number's load.
     */
    private static long expandNumbers(byte[] source, int start, int fromLimit, byte[] target, int filled, int toLimit) {
        int from = start;
        int to = filled;
        // No two bytes give more than eight.
        for (int limit = from + Math.min(fromLimit - from, (toLimit - to) / 4); from < limit; ) {
            long word = Bytes.getLong(source, from);
            int element = (int) word;
            int literal = 0;
            int next = from + 1;
            if ((element & 0xF3) == 0) {
                literal = (element >>> 2 & 3) + 1;
                next += 1 + literal;
                element = (int) (word >>> Short.SIZE >>> ((element & 0xC) << 1));
            }
            int length = literal + TAGS[element & 0xFF];
            int distance = distance(element);
            if (length > Long.BYTES || distance < length || distance > to) {
                break;
            }
            long copied = -1L << (literal << 3);
            Bytes.setLong(target, to, (Bytes.getLong(target, to - distance) & copied) | (word >>> Byte.SIZE & ~copied));
            to += length;
            from = next + (element & 3);
        }
        return (long) from << Integer.SIZE | to;
    }

    /**
     * Expands short elements until it meets another kind or passes a limit, and gives the two positions as the halves of
     * a word. Finding where an element starts is what takes the time, so a tiny literal and the copy after it come from
     * one load. With over 325 bytes of code, it is not inlined and compiled again.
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
            int length = TAGS[element & 0xFF];
            int distance = distance(element);
            if (length <= Copies.PADDING && distance >= length && distance <= to) {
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
            } else if (distance >= Long.BYTES && distance <= to) {
                // A long copy, or one that runs into itself, as a repeated number does.
                for (int at = to; at < to + length; at += 4 * Long.BYTES) {
                    Bytes.setLong(target, at, Bytes.getLong(target, at - distance));
                    Bytes.setLong(target, at + 8, Bytes.getLong(target, at + 8 - distance));
                    Bytes.setLong(target, at + 16, Bytes.getLong(target, at + 16 - distance));
                    Bytes.setLong(target, at + 24, Bytes.getLong(target, at + 24 - distance));
                }
                from += 1 + kind;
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
        compressPiece(source, size, out);
    }

    /**
     * The same for values of one width. Numbers that are too many for a dictionary mostly share some bytes with the one
     * before, and little else. If a sample shows that, no other repeats are sought, which takes a fraction of the time.
     */
    public static void compress(byte[] source, int size, int width, ByteWriter out) {
        out.writeSize(size);
        if (width < Long.BYTES
                || width > LONGEST_COPY
                || size < 4 * STRETCH
                || !sharesBytes(source, size, width, out)) {
            compressPiece(source, size, out);
            return;
        }
        int emitted = 0;
        for (int start = width; start < size - LONGEST_COPY; start += STRETCH) {
            emitted = findShared(source, emitted, start, size, width, out);
        }
        out.position(literal(source, emitted, size, out.reserve(size - emitted + END_MARGIN), out.position()));
    }

    /** Whether a stretch in the middle shrinks by an eighth. It leaves the output as it was. */
    private static boolean sharesBytes(byte[] source, int size, int width, ByteWriter out) {
        int before = out.position();
        int covered = findShared(source, size / 2, size / 2, size, width, out) - size / 2;
        int saved = covered - (out.position() - before);
        out.position(before);
        return saved >= STRETCH / 8;
    }

    /** Copies the runs of bytes that equal those one value back and start in a stretch, and gives the end of the last. */
    private static int findShared(byte[] source, int done, int start, int size, int width, ByteWriter out) {
        int bound = Math.min(size - LONGEST_COPY, start + STRETCH);
        int emitted = done;
        for (int position = Math.max(start, done); position < bound; ) {
            long same = sameBytes(source, position, width);
            long runs = same & same >>> 1 & same >>> 2 & same >>> 3;
            int next = position + Long.SIZE - 3;
            byte[] target = out.reserve(runs == 0 ? 0 : position - emitted + 2 * LONGEST_COPY);
            int at = out.position();
            while (runs != 0) {
                int first = Long.numberOfTrailingZeros(runs);
                int length = Long.numberOfTrailingZeros(~(same >>> first));
                if (first + length == Long.SIZE && first > 0) {
                    // It may go on.
                    next = position + first;
                    break;
                }
                at = copy(width, length, target, literal(source, emitted, position + first, target, at));
                emitted = position + first + length;
                runs &= -2L << (first + length - 1);
            }
            out.position(at);
            position = Math.max(next, emitted);
        }
        return emitted;
    }

    /** A bit for each of 64 bytes, set if it equals the one so far back. */
    private static long sameBytes(byte[] source, int start, int distance) {
        long same = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            long difference = Bytes.getLong(source, start + i) ^ Bytes.getLong(source, start + i - distance);
            long zeros = ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
            // The product gathers the high bits in its top byte.
            same |= (zeros * 0x0002040810204081L) >>> 56 << i;
        }
        return same;
    }

    /** Writes a piece as it is, for one that compressing would make larger. */
    public static void storePiece(byte[] source, int size, ByteWriter out) {
        out.position(literal(source, 0, size, out.reserve(size + END_MARGIN), out.position()));
    }

    /** As {@link #compress}, without the size in front. Pieces can be put end to end after the sum of their sizes. */
    public static void compressPiece(byte[] source, int size, ByteWriter out) {
        char[] lastSeen = new char[1 << HASH_BITS];
        int emitted = 0;
        for (int start = 0; start < size - END_MARGIN; start += STRETCH) {
            emitted = findMatches(source, emitted, start, size, lastSeen, out);
        }
        out.position(literal(source, emitted, size, out.reserve(size - emitted + END_MARGIN), out.position()));
    }

    /**
     * A greedy search for repeats that start in one stretch, which gives the end of the last. The table has the low bits
     * of a position for each hash of five bytes. Shorter repeats cost as much time and save next to nothing.
     */
    private static int findMatches(byte[] source, int done, int start, int size, char[] lastSeen, ByteWriter out) {
        int bound = Math.min(size - END_MARGIN, start + STRETCH);
        int emitted = done;
        for (int position = Math.max(start, done); position < bound; ) {
            long word = Bytes.getLong(source, position);
            int slot = (int) (((word << 24) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - HASH_BITS));
            int distance = (char) (position - lastSeen[slot]);
            lastSeen[slot] = (char) position;
            long difference = Bytes.getLong(source, position - distance) ^ word;
            if ((int) difference != 0 || distance == 0) {
                // The longer nothing has matched, the longer the steps.
                position += 1 + Math.min(STRETCH, position - emitted) / 32;
                continue;
            }
            // Repeats in text end on either side of the first word, so no branch asks for the second.
            int first = Long.numberOfTrailingZeros(difference);
            int second = Long.numberOfTrailingZeros(Bytes.getLong(source, position - distance + Long.BYTES)
                    ^ Bytes.getLong(source, position + Long.BYTES));
            int length = (first + (second & -(first >>> 6))) >>> 3;
            length = length == 2 * Long.BYTES ? matchLength(source, position - distance, position, size) : length;
            byte[] target = out.reserve(position - emitted + (length >>> 4) + 2 * END_MARGIN);
            out.position(copy(distance, length, target, literal(source, emitted, position, target, out.position())));
            position += length;
            emitted = position;
        }
        return emitted;
    }

    private static int matchLength(byte[] source, int earlier, int position, int limit) {
        int length = 2 * Long.BYTES;
        while (position + length + Long.BYTES <= limit) {
            long difference = Bytes.getLong(source, earlier + length) ^ Bytes.getLong(source, position + length);
            if (difference != 0) {
                return length + (Long.numberOfTrailingZeros(difference) >>> 3);
            }
            length += Long.BYTES;
        }
        return length;
    }

    /** Writes bytes as they are, if there are any, and gives the new end. */
    private static int literal(byte[] source, int from, int to, byte[] target, int at) {
        int count = to - from;
        if (count <= 2 * Long.BYTES && from <= source.length - 2 * Long.BYTES) {
            target[at] = (byte) ((count - 1) << 2);
            Bytes.setLong(target, at + 1, Bytes.getLong(source, from));
            Bytes.setLong(target, at + 1 + Long.BYTES, Bytes.getLong(source, from + Long.BYTES));
            return at + count + (-count >>> 31);
        }
        int width = count <= LONG_LITERAL ? 0 : (39 - Integer.numberOfLeadingZeros(count - 1)) / Byte.SIZE;
        Bytes.setLong(target, at, (count - 1L) << Byte.SIZE);
        target[at] = (byte) ((width == 0 ? count - 1 : LONG_LITERAL + width - 1) << 2);
        System.arraycopy(source, from, target, at + 1 + width, count);
        return count == 0 ? at : at + 1 + width + count;
    }

    private static int copy(int distance, int length, byte[] target, int start) {
        int at = start;
        int left = length;
        for (; left > LONGEST_COPY; left -= LONGEST_COPY, at += 3) {
            Bytes.setInt(target, at, distance << Byte.SIZE | (LONGEST_COPY - 1) << 2 | 2);
        }
        // All ones if the short form serves, which a branch could not predict.
        int near = ((3 - left) & (left - 12) & (distance - (1 << 11))) >> 31;
        int tag = (near & ((distance >>> Byte.SIZE) << 5 | (left - 4) << 2 | 1)) | (~near & ((left - 1) << 2 | 2));
        Bytes.setInt(target, at, distance << Byte.SIZE | tag);
        return at + 3 + near;
    }
}
