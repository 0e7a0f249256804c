package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.text.Lines;

/**
 * Judges a long row, whole or not, so that an open quote or a file without line ends does not fill the heap.
 *
 * @param keepsText whether a row may have to be written out as a reject
 */
record RowLimits(int width, boolean keepsText) {
    /** The most characters in a cell that we promise. A few more are read, since files have been written so. */
    static final int LONGEST_CELL = 16_000_000;

    /** The most bytes in a row, which must fit an array while that doubles. */
    static final int LONGEST_ROW = 1_000_000_000;

    /** A row of fewer bytes is within every limit. */
    static final int TOO_LONG = 1 << 24;

    static boolean refusesCell(byte[] text, long cell) {
        return characters(text, CsvCell.start(cell), CsvCell.end(cell)) > TOO_LONG;
    }

    boolean refusesRow(byte[] text, int from, int to, int cells) {
        return to - from > LONGEST_ROW || characters(text, from, to) > longestRow(cells);
    }

    /** The most characters that a row may have. One with far too many cells is a file without line ends. */
    private int longestRow(int cells) {
        return keepsText ? Lines.LONGEST : cells > 2 * width + 2 ? LONGEST_CELL : LONGEST_ROW;
    }

    /** The limit for a row of so many cells, in words. */
    String describe(int cells) {
        return keepsText
                ? Lines.LONGEST + " characters for one that may be rejected"
                : longestRow(cells) == LONGEST_ROW
                        ? LONGEST_ROW + " bytes"
                        : LONGEST_CELL + " characters for one with too many cells";
    }

    private static int characters(byte[] text, int from, int to) {
        int characters = 0;
        for (int i = from; i < to; i++) {
            characters += (text[i] & 0xC0) == 0x80 ? 0 : (text[i] & 0xF8) == 0xF0 ? 2 : 1;
        }
        return characters;
    }
}
