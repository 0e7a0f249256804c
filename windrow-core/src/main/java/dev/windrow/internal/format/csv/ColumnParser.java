package dev.windrow.internal.format.csv;

import static dev.windrow.internal.format.csv.CsvCell.end;
import static dev.windrow.internal.format.csv.CsvCell.quoted;
import static dev.windrow.internal.format.csv.CsvCell.start;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.RepeatedStrings;
import dev.windrow.internal.format.csv.CsvDialect.Escape;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.PlainValues;
import dev.windrow.internal.format.spelling.UsualNumbers;
import dev.windrow.internal.format.spelling.UsualValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the cells of one column into a vector. The commonest kinds have a loop of their own, which leaves any cell
 * that it declines to {@link #value}. Text is not copied: the vector points into the tokenizer's buffer.
 */
final class ColumnParser {
    /** Takes a cell that gives no value. */
    interface BadCells {
        void reject(int row, int column, BadValue bad);
    }

    private final Field field;
    private final Kind kind;
    private final int column;
    private final int width;
    private final Vector vector;
    private final CsvTokenizer tokenizer;
    private final CellParser parser;
    private final UsualValues.Store store;
    private final BadCells badCells;
    private final boolean usualSpellings;
    private final boolean plainOnly;
    private final List<byte[]> nullWords = new ArrayList<>();

    /** Whether a word for null could pass for a usual value, so that each cell must first be compared with them. */
    private final boolean nullsMislead;

    /** In a database's text, null has a spelling of its own. */
    private final boolean emptyIsText;

    private @Nullable RepeatedStrings symbols;

    ColumnParser(
            Field field,
            int column,
            Vector vector,
            CsvSettings settings,
            CsvLayout layout,
            CsvTokenizer tokenizer,
            BadCells badCells) {
        this.field = field;
        this.kind = field.kind();
        this.column = column;
        this.width = layout.columns().size();
        this.vector = vector;
        vector.validText = kind == Kind.STRING;
        this.tokenizer = tokenizer;
        this.parser = new CellParser(layout.notation());
        this.store = UsualValues.store(field.type());
        this.badCells = badCells;
        this.usualSpellings = layout.notation().agreesWithUsual(kind);
        this.plainOnly = settings.has(CsvSettings.Flag.PLAIN_ONLY) && kind != Kind.STRING;
        this.emptyIsText = layout.dialect().escape() == Escape.EVERYWHERE && holdsEmpty(kind);
        boolean misleading = false;
        for (String word : settings.nullValues()) {
            byte[] bytes = word.getBytes(UTF_8);
            nullWords.add(bytes);
            misleading |= bytes.length > 0 && UsualValues.parse(kind, bytes, 0, bytes.length) != null;
        }
        this.nullsMislead = misleading;
        nullWords.add(CsvSettings.NULL_BYTES);
    }

    /** Whether quotes with nothing between them are a value, and not just a way to leave a cell empty. */
    static boolean holdsEmpty(Kind kind) {
        return kind.isText() || kind == Kind.BYTES;
    }

    Kind kind() {
        return kind;
    }

    /** Parses this column of the first rows in the tokenizer. */
    void parse(int rows) {
        for (int first = 0; first < rows; first += Batch.RUN) {
            parse(first, Math.min(rows, first + Batch.RUN));
            if (plainOnly) {
                requirePlain(first, Math.min(rows, first + Batch.RUN));
            }
        }
    }

    private void requirePlain(int first, int bound) {
        byte[] bytes = tokenizer.bytes();
        long[] cells = tokenizer.cells();
        for (int row = first; row < bound; row++) {
            long cell = cells[row * width + column];
            if (!vector.isNull(row) && !PlainValues.isPlain(kind, bytes, start(cell), end(cell))) {
                badCells.reject(row, column, new BadValue("It is not spelled as the values above it are."));
            }
        }
    }

    private void parse(int first, int bound) {
        boolean quick = usualSpellings && !nullsMislead;
        if (kind == Kind.STRING) {
            parseTexts(first, bound);
        } else if (quick && (kind == Kind.LONG || kind == Kind.INT)) {
            parseWholes(first, bound, kind == Kind.LONG ? Long.MAX_VALUE : Integer.MAX_VALUE);
        } else if (quick && kind != Kind.ENUM) {
            parseUsual(first, bound);
        } else {
            for (int row = first; row < bound; row++) {
                parseOne(row, tokenizer.cells()[row * width + column]);
            }
        }
    }

    private void parseTexts(int first, int bound) {
        byte[] bytes = tokenizer.bytes();
        long[] cells = tokenizer.cells();
        int[] starts = vector.starts;
        int[] lengths = vector.lengths;
        boolean otherWords = nullWords.size() > 1;
        vector.bytes = bytes;
        for (int row = first; row < bound; row++) {
            long cell = cells[row * width + column];
            starts[row] = start(cell);
            lengths[row] = end(cell) - start(cell);
            if ((lengths[row] == 0 || CsvCell.escaped(cell) || otherWords) && isNull(cell)) {
                setNull(row);
            }
        }
    }

    private void parseWholes(int first, int bound, long largest) {
        byte[] bytes = tokenizer.bytes();
        long[] cells = tokenizer.cells();
        long[] values = vector.longs;
        for (int row = first, slot = first * width + column; row < bound; row++, slot += width) {
            long cell = cells[slot];
            long value = UsualNumbers.whole(bytes, start(cell), end(cell));
            values[row] = value;
            if (value > largest || value < -largest) {
                parseOne(row, cell);
            }
        }
    }

    private void parseUsual(int first, int bound) {
        byte[] bytes = tokenizer.bytes();
        long[] cells = tokenizer.cells();
        for (int row = first; row < bound; row++) {
            long cell = cells[row * width + column];
            int from = start(cell);
            int to = end(cell);
            if (from == to && !holdsEmpty(kind)) {
                setNull(row);
            } else if (from == to || parser.doubts(bytes, from, to) || !store.set(bytes, from, to, vector, row)) {
                parseOne(row, cell);
            }
        }
    }

    private void parseOne(int row, long cell) {
        try {
            Object value = value(cell);
            if (value == null) {
                setNull(row);
            } else if (value instanceof byte[] bytes) {
                vector.setBytes(row, bytes, 0, bytes.length);
            } else {
                vector.set(row, value);
            }
        } catch (BadValue e) {
            vector.setNull(row);
            badCells.reject(row, column, e);
        }
    }

    private void setNull(int row) {
        vector.setNull(row);
        if (!field.isNullable()) {
            badCells.reject(row, column, BadValue.noValue(kind));
        }
    }

    /** Whether a cell would give its field a value that it can hold. */
    boolean fits(long cell) {
        try {
            return value(cell) != null || field.isNullable();
        } catch (BadValue e) {
            return false;
        }
    }

    /** The value of any cell: in its usual spelling if it has that, and else the thorough way. */
    private @Nullable Object value(long whole) throws BadValue {
        byte[] bytes = tokenizer.bytes();
        int from = start(whole);
        int to = end(whole);
        while (!kind.isText() && from < to && bytes[from] == ' ') {
            from++;
        }
        while (!kind.isText() && to > from && bytes[to - 1] == ' ') {
            to--;
        }
        long cell = CsvCell.cell(from, to, quoted(whole));
        if (isNull(cell)) {
            return null;
        }
        if (kind == Kind.ENUM) {
            symbols = symbols == null ? new RepeatedStrings() : symbols;
            return parser.parse(field.type(), symbols.getUtf8(bytes, from, to - from));
        }
        Object usual = usualSpellings && from < to ? UsualValues.parse(kind, bytes, from, to) : null;
        return usual == null || (kind.isFractional() && parser.doubts(bytes, from, to))
                ? parser.parse(field.type().open(), tokenizer.text(cell))
                : usual;
    }

    private boolean isNull(long cell) {
        if (quoted(cell) && holdsEmpty(kind)) {
            return false;
        }
        for (int i = 0; i < nullWords.size(); i++) {
            if (tokenizer.spells(cell, nullWords.get(i))) {
                return true;
            }
        }
        return start(cell) == end(cell) && !emptyIsText;
    }
}
