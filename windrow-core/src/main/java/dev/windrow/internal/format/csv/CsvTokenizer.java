package dev.windrow.internal.format.csv;

import static dev.windrow.internal.format.csv.CsvCell.ESCAPED;
import static dev.windrow.internal.format.csv.CsvCell.QUOTED;
import static dev.windrow.internal.format.csv.CsvCell.cell;
import static dev.windrow.internal.format.csv.CsvCell.end;
import static dev.windrow.internal.format.csv.CsvCell.quoted;
import static dev.windrow.internal.format.csv.CsvCell.start;
import static dev.windrow.internal.format.csv.CsvDialect.BACKSLASH;
import static dev.windrow.internal.format.csv.CsvDialect.QUOTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.format.csv.CsvDialect.Escape;
import dev.windrow.internal.format.text.Utf8Input;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts UTF-8 bytes into rows and cells, a buffer at a time. It steps through the {@link Marks} of the bytes at which
 * a {@link CsvCell} may end. Cells stay in the buffer, and are good until the next fill.
 */
final class CsvTokenizer {
    private static final int SLACK = 32;

    /** What keeps a row from being cut into cells. Reading can go on only after the first. */
    enum Malformed {
        TEXT_AFTER_QUOTE,
        UNCLOSED_QUOTE,
        LONG_CELL,
        LONG_ROW
    }

    private final Utf8Input input;
    private final CsvDialect dialect;
    private final byte[] separatorBytes;

    /** The separator, or a value that no byte has if it takes several. */
    private final int separator;

    private final Marks marks;
    private final RowLimits limits;
    private final boolean padded;
    private final int width;
    private final int usualCapacity;
    private final boolean keepsText;

    /** The text up to the limit, then a line feed that stops every scan, then room to read whole words. */
    private byte[] bytes = new byte[SLACK];

    /** The buffer as it was before cells were unescaped in it, if rows' text is kept. */
    private byte @Nullable [] original;

    /** Each row has {@link #width} of these. One more takes the cells that a row has too many. */
    private final long[] cells;

    private int position;
    private int limit;
    private boolean exhausted;

    /** Where the next bytes that do not decode are, or beyond any row. */
    private int undecodable = Integer.MAX_VALUE;

    private long lines;

    // The rest describes the last row.
    private int cellStart;
    private int rowEnd;
    private int count;
    private int innerLines;
    private boolean escaped;
    private boolean surplus;
    private int quotedSurplus;
    private @Nullable Malformed malformed;
    private @Nullable String decodingProblem;

    CsvTokenizer(Utf8Input input, CsvDialect dialect, int width, int rows, int capacity, boolean keepsText) {
        this.input = input;
        this.dialect = dialect;
        this.separatorBytes = String.valueOf(dialect.separator()).getBytes(UTF_8);
        this.separator = separatorBytes.length == 1 ? separatorBytes[0] : Integer.MAX_VALUE;
        this.marks = new Marks(separatorBytes);
        this.limits = new RowLimits(width, keepsText);
        this.padded = dialect.padded();
        this.width = width;
        this.cells = new long[rows * width + 1];
        this.usualCapacity = capacity;
        this.keepsText = keepsText;
    }

    /** Drops the rows that have been cut and reads on. False if nothing is left. */
    boolean fill() throws IOException {
        int kept = limit - position;
        if (exhausted) {
            return kept > 0;
        }
        int capacity = kept <= usualCapacity / 2
                ? usualCapacity
                : (int) Math.min(2L * kept + SLACK, RowLimits.LONGEST_ROW + 2);
        byte[] old = bytes;
        if (bytes.length != capacity + SLACK) {
            bytes = new byte[capacity + SLACK];
        }
        System.arraycopy(old, position, bytes, 0, kept);
        position = 0;
        original = null;
        limit = kept + input.read(bytes, kept, capacity - kept);
        exhausted = input.exhausted();
        bytes[limit] = '\n';
        undecodable = marks.markAll(bytes, limit) ? Integer.MAX_VALUE : Utf8Input.firstMalformed(bytes, 0, limit);
        return limit > 0 || !exhausted;
    }

    /**
     * Cuts rows into the cells from this index on, for as long as each mark is a separator or line end in its place and
     * the filter passes them. Gives the index after them, at which {@link #next} goes on if it is less than the bound.
     */
    int cutPlain(int firstRow, int bound, RowFilter filter) {
        byte[] text = bytes;
        long[] into = cells;
        // A row that ends before this is all in the buffer, decodes, and is within every limit.
        int sound = Math.min(Math.min(limit - 1, undecodable), position + RowLimits.TOO_LONG);
        int row = firstRow;
        int rowStart = position;
        int from = rowStart;
        int slot = row * width;
        // Before the first fill there are no marks to stop a scan.
        for (int end = padded ? row : Math.min(bound, row + Math.min(limit, bound)); row < end; row++) {
            int last = slot + width - 1;
            int base = from;
            int at;
            for (long ahead = marks.from(base); ; ahead &= ahead - 1, slot++, from = at + 1) {
                if (ahead == 0) {
                    base = marks.next(from);
                    ahead = marks.from(base);
                }
                at = base + Long.numberOfTrailingZeros(ahead);
                into[slot] = from | (long) at << 32;
                if (slot == last || text[at] != separator) {
                    break;
                }
            }
            if (slot < last
                    || at >= sound
                    || !CsvDialect.isLineEnd(text[at])
                    || !filter.isPlainRow(text[rowStart], end(into[last + 1 - width]) - rowStart)) {
                break;
            }
            rowStart = afterLineEnd(at);
            from = rowStart;
            slot++;
        }
        lines += row - firstRow;
        position = rowStart;
        cellStart = from;
        count = slot - row * width;
        return row;
    }

    private int afterLineEnd(int at) {
        return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    /** Finishes the row at which {@link #cutPlain} stopped. False if the buffer does not hold all of it. */
    boolean next(int row) {
        if (position >= limit) {
            return false;
        }
        int first = row * width;
        innerLines = 0;
        escaped = false;
        surplus = false;
        quotedSurplus = 0;
        malformed = null;
        decodingProblem = null;
        int at = cellStart - separatorBytes.length;
        do {
            at = scanCell(at + separatorBytes.length, first + Math.min(count, width));
            if (count >= width) {
                surplus |= !isBlank(cells[first + width]);
                quotedSurplus += quoted(cells[first + width]) ? 1 : 0;
            }
            count++;
        } while (!CsvDialect.isLineEnd(bytes[at]));
        boolean whole = exhausted || at + (bytes[at] == '\r' ? 1 : 0) < limit;
        if (!whole) {
            malformed = null;
        }
        if (at - position >= RowLimits.TOO_LONG && exceedsLimit(first, at)) {
            whole = true;
        }
        if (!whole) {
            return false;
        }
        if (undecodable < at) {
            decodingProblem = input.problem(bytes, undecodable, at);
            undecodable = Utf8Input.firstMalformed(bytes, at, limit);
        }
        lines += innerLines + 1;
        rowEnd = at;
        position = Math.min(afterLineEnd(at), limit);
        return true;
    }

    /** Gives where the separator or line end after the cell is. */
    private int scanCell(int start, int slot) {
        int from = skipPadding(start);
        if (bytes[from] == QUOTE && dialect.quotes()) {
            return scanQuoted(from + 1, slot);
        }
        long flags = 0;
        int at = marks.next(from);
        int shortest = from;
        for (; !endsCell(at); at = marks.next(at + 1)) {
            if (bytes[at] == BACKSLASH) {
                flags = ESCAPED;
                if (dialect.escape() == Escape.EVERYWHERE) {
                    at = skipEscaped(at);
                    shortest = at + 1;
                }
            }
        }
        int end = at;
        while (padded && end > shortest && bytes[end - 1] == ' ') {
            end--;
        }
        cells[slot] = cell(from, end, false) | flags;
        escaped |= flags != 0;
        return at;
    }

    private int scanQuoted(int from, int slot) {
        long flags = 0;
        int at = marks.next(from);
        for (; at < limit && (bytes[at] != QUOTE || bytes[at + 1] == QUOTE); at = marks.next(at + 1)) {
            if (bytes[at] == QUOTE) {
                flags = ESCAPED;
                at++;
            } else if (bytes[at] == BACKSLASH) {
                flags = ESCAPED;
                at = dialect.escape() == Escape.NONE ? at : skipEscaped(at);
            } else {
                countLine(at);
            }
        }
        cells[slot] = cell(from, at, true) | flags;
        escaped |= flags != 0;
        if (at == limit) {
            malformed = Malformed.UNCLOSED_QUOTE;
            return at;
        }
        at = skipPadding(at + 1);
        if (!endsCell(at)) {
            malformed = Malformed.TEXT_AFTER_QUOTE;
            while (!CsvDialect.isLineEnd(bytes[at])) {
                at = marks.next(at + 1);
            }
        }
        return at;
    }

    private int skipPadding(int from) {
        int at = from;
        while (padded && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private int skipEscaped(int backslash) {
        if (backslash + 1 == limit) {
            return backslash;
        }
        countLine(backslash + 1);
        return backslash + 1;
    }

    private void countLine(int at) {
        innerLines += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
    }

    private boolean endsCell(int at) {
        int length = separatorBytes.length;
        return bytes[at] == separator
                || CsvDialect.isLineEnd(bytes[at])
                || (length > 1 && Arrays.equals(bytes, at, at + length, separatorBytes, 0, length));
    }

    private boolean exceedsLimit(int first, int end) {
        for (int column = 0; column < Math.min(count, width + 1); column++) {
            if (RowLimits.refusesCell(bytes, cells[first + column])) {
                malformed = Malformed.LONG_CELL;
                count = column + 1;
                return true;
            }
        }
        boolean refused = limits.refusesRow(bytes, position, end, count);
        malformed = refused ? Malformed.LONG_ROW : malformed;
        return refused;
    }

    /** The limit that a {@link Malformed#LONG_ROW} has passed, in words. */
    String rowLimit() {
        return limits.describe(count);
    }

    /** Undoes the escapes of a cell of the last row, in place. */
    void unescape(int slot) {
        long cell = cells[slot];
        boolean everywhere = dialect.escape() == Escape.EVERYWHERE;
        if (everywhere && spells(cell, CsvSettings.NULL_BYTES)) {
            cells[slot] = cell & ~QUOTED;
        } else if (everywhere || quoted(cell)) {
            if (keepsText && original == null) {
                original = bytes.clone();
            }
            cells[slot] =
                    cell(start(cell), dialect.unescape(bytes, start(cell), end(cell), quoted(cell)), true) | ESCAPED;
        }
    }

    boolean spells(long cell, byte[] word) {
        return end(cell) - start(cell) == word.length
                && Arrays.equals(bytes, start(cell), end(cell), word, 0, word.length);
    }

    boolean isBlank(long cell) {
        for (int i = start(cell); i < end(cell); i++) {
            if (bytes[i] != ' ' && bytes[i] != '\t') {
                return false;
            }
        }
        return true;
    }

    String text(long cell) {
        return new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
    }

    /** Part of the buffer as it stood in the file, if text is kept. */
    String originalText(int from, int to) {
        return keepsText ? new String(original == null ? bytes : original, from, to - from, UTF_8) : "";
    }

    int separatorLength() {
        return separatorBytes.length;
    }

    byte[] bytes() {
        return bytes;
    }

    long[] cells() {
        return cells;
    }

    /** Where the next row starts. */
    int position() {
        return position;
    }

    /** The lines that have been cut. */
    long lines() {
        return lines;
    }

    /** Where the last row's line end is. */
    int rowEnd() {
        return rowEnd;
    }

    /** How many cells the last row has, up to the one that is malformed. */
    int count() {
        return count;
    }

    /** Whether the last row has the width, no escapes and nothing wrong. */
    boolean regular() {
        return count == width && !escaped && malformed == null && decodingProblem == null;
    }

    /** Whether a cell beyond the width is not blank. */
    boolean surplus() {
        return surplus;
    }

    /** How many cells beyond the width are quoted. */
    int quotedSurplus() {
        return quotedSurplus;
    }

    @Nullable
    Malformed malformed() {
        return malformed;
    }

    @Nullable
    String decodingProblem() {
        return decodingProblem;
    }
}
