package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a constant in text. In UTF-8 no character's bytes lie within another's, so bytes match just where Java's
 * chars do, unless the constant has half of a surrogate pair.
 */
final class TextSearch extends Kernel.Narrowing {
    enum Where {
        START,
        END,
        ANYWHERE
    }

    private static final int AHEAD = 1024;

    private final Kernel text;
    private final String sought;
    private final byte @Nullable [] encoded;
    private final Where where;

    TextSearch(Kernel text, String sought, Where where) {
        this.text = text;
        this.sought = sought;
        this.encoded = encode(sought);
        this.where = where;
    }

    /** Null if the text has half of a surrogate pair, which UTF-8 cannot hold. */
    static byte @Nullable [] encode(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new String(bytes, StandardCharsets.UTF_8).equals(text) ? bytes : null;
    }

    @Override
    void narrow(Selection selection) {
        JavaVector in = text.flat(selection);
        Vectors.requirePresent(in, selection);
        byte[] bytes = in.form == Form.BYTES ? encoded : null;
        if (bytes != null && bytes.length > 0 && where == Where.ANYWHERE) {
            selection.count = keepContaining(bytes, in, selection);
            return;
        }
        int[] rows = selection.rows;
        int kept = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            boolean found = bytes == null
                    ? isIn((String) Objects.requireNonNull(in.get(row)))
                    : isIn(bytes, in.bytes, in.starts[row], in.lengths[row]);
            rows[kept] = row;
            kept += found ? 1 : 0;
        }
        selection.count = kept;
    }

    /** Values are short and mostly follow each other, so a search runs on past its own value and answers for the next. */
    private static int keepContaining(byte[] wanted, JavaVector in, Selection selection) {
        int ahead = selection.count > selection.size / 4 ? AHEAD : 0;
        int[] rows = selection.rows;
        int[] starts = in.starts;
        int[] lengths = in.lengths;
        // No match begins from the one place up to the other. One may begin at the second.
        int clearFrom = 0;
        int clearTo = 0;
        int match = -1;
        int kept = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            int from = starts[row];
            int last = from + lengths[row] - wanted.length;
            if (from < clearFrom || from > clearTo || (match != clearTo && last >= clearTo)) {
                int limit = last + Math.min(ahead, in.bytes.length - wanted.length - last);
                match = find(wanted, in.bytes, from, limit);
                clearFrom = from;
                clearTo = match < 0 ? Math.max(from, limit + 1) : match;
            }
            rows[kept] = row;
            kept += (clearTo - last - 1) >>> 31;
        }
        return kept;
    }

    private boolean isIn(String value) {
        return where == Where.START
                ? value.startsWith(sought)
                : where == Where.END ? value.endsWith(sought) : value.contains(sought);
    }

    private boolean isIn(byte[] wanted, byte[] bytes, int from, int length) {
        int last = from + length - wanted.length;
        if (last < from || wanted.length == 0) {
            return last >= from;
        }
        return isAt(wanted, bytes, where == Where.START ? from : last);
    }

    /** The first place of a match, or -1. It tries eight at a time, by the first and the last byte. */
    private static int find(byte[] wanted, byte[] bytes, int from, int last) {
        long ones = 0x0101_0101_0101_0101L;
        int tail = wanted.length - 1;
        long first = (wanted[0] & 0xFF) * ones;
        long end = (wanted[tail] & 0xFF) * ones;
        int at = from;
        for (; at <= last && at + tail + Long.BYTES <= bytes.length; at += Long.BYTES) {
            long differences = (Bytes.getLong(bytes, at) ^ first) | (Bytes.getLong(bytes, at + tail) ^ end);
            // This marks every zero byte, and perhaps some others.
            for (long marks = (differences - ones) & ~differences & (ones << 7); marks != 0; marks &= marks - 1) {
                int place = at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
                if (place <= last && isAt(wanted, bytes, place)) {
                    return place;
                }
            }
        }
        for (; at <= last; at++) {
            if (isAt(wanted, bytes, at)) {
                return at;
            }
        }
        return -1;
    }

    static boolean isAt(byte[] wanted, byte[] bytes, int at) {
        for (int i = 0; i < wanted.length; i++) {
            if (bytes[at + i] != wanted[i]) {
                return false;
            }
        }
        return true;
    }

    /** {@code String.indexOf} of a constant, from the start or from a given place. */
    static final class Position extends Kernel {
        private final Kernel text;
        private final String sought;
        private final byte @Nullable [] encoded;
        private final @Nullable Kernel start;
        private final JavaVector out = new JavaVector(int.class);

        Position(Kernel text, String sought, @Nullable Kernel start) {
            this.text = text;
            this.sought = sought;
            this.encoded = start == null && !sought.isEmpty() ? encode(sought) : null;
            this.start = start;
        }

        @Override
        JavaVector compute(Selection selection) {
            JavaVector in = text.flat(selection);
            Vectors.requirePresent(in, selection);
            long[] starts = start == null ? null : start.flat(selection).longs;
            long[] places = out.startLongs(selection.size, 0);
            for (int i = 0; i < selection.count; i++) {
                int row = selection.rows[i];
                places[row] = encoded != null && in.form == Form.BYTES
                        ? position(encoded, in.bytes, in.starts[row], in.lengths[row])
                        : ((String) Objects.requireNonNull(in.get(row)))
                                .indexOf(sought, starts == null ? 0 : (int) starts[row]);
            }
            return out;
        }

        private static int position(byte[] wanted, byte[] bytes, int from, int length) {
            int place = find(wanted, bytes, from, from + length - wanted.length);
            return place < 0 ? -1 : Length.chars(bytes, from, place);
        }
    }

    /** {@code String.length}, which counts a character of four bytes twice. */
    static final class Length extends Kernel {
        private final Kernel text;
        private final JavaVector out = new JavaVector(int.class);

        Length(Kernel text) {
            this.text = text;
        }

        @Override
        JavaVector compute(Selection selection) {
            JavaVector in = text.flat(selection);
            Vectors.requirePresent(in, selection);
            long[] lengths = out.startLongs(selection.size, 0);
            for (int i = 0; i < selection.count; i++) {
                int row = selection.rows[i];
                lengths[row] = in.form == Form.BYTES
                        ? chars(in.bytes, in.starts[row], in.starts[row] + in.lengths[row])
                        : ((String) Objects.requireNonNull(in.objects[row])).length();
            }
            return out;
        }

        private static int chars(byte[] bytes, int from, int to) {
            int chars = to - from;
            int at = from;
            for (; at < to - Long.BYTES; at += Long.BYTES) {
                chars -= surplus(Bytes.getLong(bytes, at));
            }
            return chars - surplus(Bytes.word(bytes, at, to - at));
        }

        /** A byte 10xxxxxx goes on with a character, and 1111xxxx starts one that takes two chars. */
        private static int surplus(long word) {
            long high = word & 0x8080808080808080L;
            return Long.bitCount(high & ~(word << 1)) - Long.bitCount(high & word << 1 & word << 2 & word << 3);
        }
    }
}
