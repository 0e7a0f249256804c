package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Strings;
import dev.windrow.internal.codec.record.Place;
import java.nio.charset.StandardCharsets;

/**
 * Reads a column of encoded texts as a dictionary, for as long as they are few and short, so that later steps look at each
 * once. A text is known by its encoded bytes, as two words. An entry is filled when a row first has it.
 */
final class FewTexts {
    private static final int MOST_ENTRIES = 256;
    private static final int MOST_BYTES = 2 * Long.BYTES;
    private static final int CELL_BITS = 11;
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final Place place;
    private final int prefixBytes;
    private final int nullByte;
    private final JavaVector entries = new JavaVector(String.class);
    private final long[] words = new long[2 * MOST_ENTRIES];

    /** An id plus one, or 0 where a cell is free; linear probing. */
    private final short[] cells = new short[1 << CELL_BITS];

    private final byte[] lengths = new byte[MOST_ENTRIES];
    private int size;

    /** Takes how many bytes come before a text's size, and the one byte of a null. */
    FewTexts(Place place, int prefixBytes, int nullByte) {
        this.place = place;
        this.prefixBytes = prefixBytes;
        this.nullByte = nullByte;
        entries.form = Form.BYTES;
        entries.size = MOST_ENTRIES;
        entries.bytes = new byte[2 * MOST_BYTES * MOST_ENTRIES];
        entries.starts = new int[MOST_ENTRIES];
        entries.lengths = new int[MOST_ENTRIES];
    }

    /** Fills a vector and moves the cursors on. It returns false, with the cursors as they were, if the texts do not suit. */
    boolean read(byte[] bytes, int[] at, int count, JavaVector out) {
        long[] ids = out.startLongs(count, 0);
        for (int row = findKnown(bytes, at, 0, count, ids); row < count; row = findKnown(bytes, at, row, count, ids)) {
            int position = at[row];
            if (!NoInline.get(() -> learn(bytes, position))) {
                return false;
            }
        }
        out.form = Form.DICTIONARY;
        out.dictionary = entries;
        advance(at, count, out);
        return true;
    }

    /** Returns the first row whose text is new, or the count. */
    private int findKnown(byte[] bytes, int[] at, int from, int count, long[] ids) {
        for (int row = from; row < count; row++) {
            int id = cells[cellAt(bytes, at[row])] - 1;
            if (id < 0) {
                return row;
            }
            ids[row] = id;
        }
        return count;
    }

    /**
     * The encoded length, if it is a null or a short Latin-1 text. Bytes of any other value cannot be taken for a known
     * text, since no encoding starts with another.
     */
    private int length(byte[] bytes, int position) {
        return bytes[position] == nullByte
                ? 1
                : prefixBytes + 1 + ((bytes[Math.min(bytes.length - 1, position + prefixBytes)] & 0xFF) >>> 1);
    }

    private int cellAt(byte[] bytes, int position) {
        int length = Math.min(length(bytes, position), bytes.length - position);
        return cell(Bytes.word(bytes, position, length), Bytes.word(bytes, position + Long.BYTES, length - Long.BYTES));
    }

    private int cell(long first, long second) {
        int cell = (int) (((first * SPREAD + second) * SPREAD) >>> (Long.SIZE - CELL_BITS));
        for (int id; (id = cells[cell] - 1) >= 0 && (words[2 * id] != first || words[2 * id + 1] != second); ) {
            cell = (cell + 1) & (cells.length - 1);
        }
        return cell;
    }

    private boolean learn(byte[] bytes, int position) {
        int length = length(bytes, position);
        if (size == MOST_ENTRIES || length > MOST_BYTES) {
            return false;
        }
        ByteReader in = new ByteReader().reset(bytes, position);
        Object value = place.read(in);
        if (in.position() != position + length) {
            return false;
        } else if (value == null) {
            entries.setNull(size);
        } else if (value instanceof String text && Strings.skipLatin1(in.reset(bytes, position + prefixBytes)) >= 0) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            entries.starts[size] = 2 * MOST_BYTES * size;
            entries.lengths[size] = utf8.length;
            System.arraycopy(utf8, 0, entries.bytes, entries.starts[size], utf8.length);
        } else {
            return false;
        }
        lengths[size] = (byte) length;
        words[2 * size] = Bytes.word(bytes, position, length);
        words[2 * size + 1] = Bytes.word(bytes, position + Long.BYTES, length - Long.BYTES);
        int cell = cellAt(bytes, position);
        cells[cell] = (short) ++size;
        return true;
    }

    private void advance(int[] at, int count, JavaVector out) {
        long[] ids = out.longs;
        for (int row = 0; row < count; row++) {
            at[row] += lengths[(int) ids[row]];
        }
        boolean[] absent = entries.nulls;
        if (absent != null) {
            boolean[] nulls = new boolean[count];
            for (int row = 0; row < count; row++) {
                nulls[row] = absent[(int) ids[row]];
            }
            out.nulls = nulls;
        }
    }
}
