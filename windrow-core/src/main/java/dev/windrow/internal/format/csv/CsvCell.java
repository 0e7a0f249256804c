package dev.windrow.internal.format.csv;

/**
 * A cell of the tokenizer's buffer, as a long: its start in bits 0 to 30, whether it was quoted in bit 31, its end in bits
 * 32 to 62, and in bit 63 whether it has a doubled quote or a backslash. The quotes around it are outside these bounds.
 */
final class CsvCell {
    static final long QUOTED = 1L << 31;
    static final long ESCAPED = 1L << 63;

    private CsvCell() {}

    static int start(long cell) {
        return (int) cell & Integer.MAX_VALUE;
    }

    static int end(long cell) {
        return (int) (cell >>> 32) & Integer.MAX_VALUE;
    }

    /** Whether the cell is text as it stands, and no word for null. */
    static boolean quoted(long cell) {
        return (cell & QUOTED) != 0;
    }

    /** Whether the cell had a doubled quote or a backslash. */
    static boolean escaped(long cell) {
        return cell < 0;
    }

    static long cell(int start, int end, boolean quoted) {
        return start | (long) end << 32 | (quoted ? QUOTED : 0);
    }
}
