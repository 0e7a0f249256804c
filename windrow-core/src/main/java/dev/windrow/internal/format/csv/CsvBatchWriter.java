package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.format.csv.CsvDialect.Escape;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.format.spelling.Digits;
import dev.windrow.internal.format.spelling.MarkSurvey;
import dev.windrow.internal.format.spelling.Notation.DecimalMark;
import dev.windrow.internal.format.text.Utf8;
import dev.windrow.internal.format.text.Utf8Text;
import dev.windrow.internal.format.text.Words;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Writes rows as UTF-8 that reads back the same. Each cell is followed by the separator, and {@link #endRow} takes back the last. */
final class CsvBatchWriter implements OutputFormat.BatchWriter {
    private static final int FIRST_BYTES = 1 << 10;
    private static final int MOST_BYTES = 1 << 16;
    private static final String FORMULA_STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";

    private final ByteWriter bytes = new ByteWriter(FIRST_BYTES);
    private final Utf8Text utf8 = new Utf8Text();
    private final OutputStream out;
    private final int flushAt;
    private final boolean keepsHeaders;
    private final char separator;
    private final byte[] separatorBytes;
    private final boolean spreadsheet;
    private final boolean decimalComma;

    private final char escape;
    private final List<String> nullValues;
    private final List<byte[]> nullWords = new ArrayList<>();

    /** What calls for quotes beside the separator, quotes and line ends. */
    private final String misleading;

    /** Whether numbers and dates never need quotes or another decimal mark, and the separator is one byte. */
    private final boolean plain;

    /** Whether 1.234 would leave a reader in doubt, as it does between semicolons. */
    private final boolean pointInDoubt;

    /** The header's cells, each with its separator, or nothing if there is no header. */
    private final byte[] header;

    private final List<String> names;
    private final Kind[] kinds;

    /** The first column in which every reader takes {@code ""} for null, or -1 if all hold text. */
    private final int nullMarker;

    private int rowStart;
    private boolean content;

    CsvBatchWriter(CsvSettings settings, DataType schema, OutputStream out, long allowance) {
        this.out = out;
        this.flushAt = (int) Math.min(MOST_BYTES, allowance / 2);
        this.keepsHeaders = settings.has(CsvSettings.Flag.REPEATED_HEADERS_KEPT);
        this.separator = settings.delimiter() == null ? ',' : settings.delimiter();
        this.separatorBytes = Utf8.encode(String.valueOf(separator));
        this.spreadsheet = settings.has(CsvSettings.Flag.SPREADSHEET);
        this.decimalComma = settings.notation().decimalMark() == DecimalMark.COMMA;
        this.escape = settings.escape() == Escape.BACKSLASH ? CsvDialect.BACKSLASH : CsvDialect.QUOTE;
        // Without a header, only the rows tell a reader the separator. Between tabs, a backslash suggests a database.
        boolean unmarked = !settings.header() && settings.delimiter() == null;
        // A spreadsheet may cut at a separator of its own choosing, and find a formula after it.
        this.misleading = (unmarked ? ";\t|" : separator < ' ' ? "\\" : "").concat(spreadsheet ? ",;\t" : "");
        this.nullValues = settings.nullValues();
        this.pointInDoubt = separator == ';' && settings.notation().decimalMark() == null;
        boolean numberIsNull = false;
        for (String word : nullValues) {
            numberIsNull |= !word.isEmpty() && Character.isDigit(word.charAt(word.length() - 1));
            numberIsNull |= word.equals("true") || word.equals("false") || word.endsWith("Z");
            nullWords.add(word.getBytes(StandardCharsets.UTF_8));
        }
        this.plain = separator < 0x80
                && ".:-".indexOf(separator) < 0
                && !Character.isLetterOrDigit(separator)
                && !decimalComma
                && !numberIsNull;
        this.names = schema.fieldNames();
        this.kinds = new Kind[names.size()];
        int marker = -1;
        for (int i = names.size() - 1; i >= 0; i--) {
            kinds[i] = schema.field(i).kind();
            marker = ColumnParser.holdsEmpty(kinds[i]) ? marker : i;
        }
        this.nullMarker = marker;
        int start = bytes.position();
        for (String name : settings.header() ? names : List.<String>of()) {
            text(name);
        }
        this.header = Arrays.copyOfRange(bytes.array(), start, bytes.position());
        bytes.position(start);
    }

    void writeHeader() throws IOException {
        out.write(header, 0, header.length - separatorBytes.length);
        out.write('\n');
    }

    @Override
    public void write(Batch batch) throws IOException, BadValue {
        Vector[] columns = new Vector[kinds.length];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = batch.column(column);
        }
        for (int row = 0; row < batch.size(); row++) {
            writeRow(columns, row);
            if (bytes.position() >= flushAt) {
                finish();
            }
        }
        utf8.release();
    }

    @Override
    public void finish() throws IOException {
        out.write(bytes.array(), 0, bytes.position());
        bytes.position(0);
    }

    private void writeRow(Vector[] columns, int row) throws BadValue {
        rowStart = bytes.position();
        content = false;
        for (int column = 0; column < columns.length; column++) {
            Vector vector = columns[column];
            if (vector.isNull(row)) {
                separate();
            } else if (kinds[column] == Kind.STRING) {
                text(utf8.of(vector, row));
            } else {
                value(kinds[column], vector, row);
            }
        }
        endRow();
    }

    private void value(Kind kind, Vector vector, int row) throws BadValue {
        byte[] into = bytes.reserve(Digits.MOST_BYTES);
        int start = bytes.position();
        int end = !plain
                ? Digits.DECLINED
                : kind.isWhole()
                        ? Digits.whole(into, start, vector.longs[row])
                        : Digits.print(vector, row, into, start);
        if (end == Digits.DECLINED || (pointInDoubt && end - start > 4 && into[end - 4] == '.')) {
            other(Objects.requireNonNull(vector.get(row)));
        } else {
            into[end] = (byte) separator;
            bytes.position(end + 1);
            content = true;
        }
    }

    private void endRow() {
        if (!content) {
            // A row without content would be skipped when it is read.
            bytes.position(rowStart);
            for (int i = 0; i < names.size(); i++) {
                cell(nullMarker < 0 && i == 0 ? CsvSettings.NULL : "", i == nullMarker);
            }
        } else if (bytes.position() - rowStart == header.length
                && Arrays.equals(bytes.array(), rowStart, bytes.position(), header, 0, header.length)) {
            distinguishFromHeader();
        }
        bytes.position(bytes.position() - separatorBytes.length);
        bytes.writeByte('\n');
    }

    /** Quotes around the first cell alone tell a row of the header's own words from the header again. */
    private void distinguishFromHeader() {
        if (!Words.contains(header, 0, header.length, CsvDialect.QUOTE)) {
            bytes.position(rowStart);
            for (int i = 0; i < names.size(); i++) {
                cell(names.get(i), i == 0);
            }
        } else if (!keepsHeaders) {
            throw new Failure("A row has the same words as the header, and could not be told from it. Call"
                    + " repeatedHeadersAreRows() on the format, for writing and reading, or choose another delimiter.");
        }
    }

    private void other(Object value) {
        String text = CellText.of(value);
        if (CellText.tooLarge(value, text)) {
            throw new Failure("The number " + BadValue.show(text) + " has too many digits to be read back. Round it, or"
                    + " write it as a String.");
        }
        boolean fractional = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
        if (fractional && decimalComma) {
            text = text.replace('.', ',');
        } else if (fractional && pointInDoubt && MarkSurvey.dependsOnMark(text)) {
            // The exponent keeps a decimal's scale.
            text += value instanceof BigDecimal ? "E0" : "0";
        }
        if (value instanceof String symbol) {
            refuseNullWord(symbol);
            text(symbol);
        } else if (value instanceof Character || value instanceof byte[]) {
            text(text);
        } else {
            refuseNullWord(text);
            cell(text, text.indexOf(separator) >= 0);
        }
    }

    private void refuseNullWord(String text) {
        if (nullValues.contains(text)) {
            throw new Failure("The value " + BadValue.show(text) + " would be read back as null, since nullValues(...)"
                    + " names it. Write with a format that does not.");
        }
    }

    private void text(String text) {
        text(utf8.of(text));
    }

    private void text(Utf8Text text) {
        if (spreadsheet && looksLikeFormula(text.toString())) {
            text.of("'" + text);
        }
        int length = text.length;
        boolean quoted = length == 0
                || guardedStart((char) (text.bytes[text.start] & 0xFF))
                || (text.bytes[text.start + length - 1] & 0xFF) <= ' '
                || text.startsWithMark()
                || ((!misleading.isEmpty() || !nullWords.isEmpty() || separator >= 0x80) && misleads(text));
        cell(text, quoted, true);
    }

    private boolean misleads(Utf8Text text) {
        boolean found = separator >= 0x80 && text.toString().indexOf(separator) >= 0;
        for (int i = 0; i < misleading.length(); i++) {
            found |= text.contains(misleading.charAt(i));
        }
        for (byte[] word : nullWords) {
            found |= Arrays.equals(text.bytes, text.start, text.start + text.length, word, 0, word.length);
        }
        return found;
    }

    /** Whether a reader might take text that starts so for padding, a null, a comment or a byte-order mark. */
    static boolean guardedStart(char first) {
        return first <= ' ' || first == '\\' || first == '#' || first == '\uFEFF';
    }

    private static boolean looksLikeFormula(String text) {
        String stripped = text.stripLeading();
        return (!text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0)
                || (!stripped.isEmpty() && FORMULA_STARTS.indexOf(stripped.charAt(0)) >= 0);
    }

    private void cell(String text, boolean quoted) {
        cell(utf8.of(text), quoted, false);
    }

    /** Copies a word at a time, and starts again if that shows that the text needs quotes and may have them. */
    private void cell(Utf8Text text, boolean quoted, boolean ifNeeded) {
        int length = text.length;
        if (length > RowLimits.LONGEST_CELL / 2) {
            checkLength(text.toString());
        }
        byte[] into = bytes.reserve(length + Long.BYTES);
        int at = bytes.position();
        char parting = separator < 0x80 ? separator : '\n';
        long special = 0;
        for (int done = 0; !quoted && special == 0 && done < length; done += Long.BYTES) {
            long word = Bytes.word(text.bytes, text.start + done, length - done);
            Bytes.setLong(into, at + done, word);
            special = ifNeeded ? Words.matches(word, parting, CsvDialect.QUOTE, '\n', '\r') : 0;
        }
        if (quoted || special != 0) {
            quote(text);
        } else {
            bytes.position(at + length);
        }
        separate();
        content = true;
    }

    private void quote(Utf8Text text) {
        bytes.writeByte(CsvDialect.QUOTE);
        int end = text.start + text.length;
        for (int from = text.start; from < end; ) {
            long word = Bytes.word(text.bytes, from, end - from);
            long escaped = Words.matches(word, CsvDialect.QUOTE) | Words.matches(word, escape);
            int count = Math.min(Long.numberOfTrailingZeros(escaped) >>> 3, end - from);
            Bytes.setLong(bytes.reserve(Long.BYTES), bytes.position(), word);
            bytes.position(bytes.position() + count);
            from += count;
            if (escaped != 0) {
                bytes.writeByte(escape);
                bytes.writeByte(text.bytes[from++]);
            }
        }
        bytes.writeByte(CsvDialect.QUOTE);
    }

    private static void checkLength(String text) {
        if (text.length()
                        + text.chars().filter(next -> next == CsvDialect.QUOTE).count()
                > RowLimits.LONGEST_CELL) {
            throw new Failure("The text " + BadValue.show(text) + " is longer than the limit of "
                    + RowLimits.LONGEST_CELL
                    + " characters for a CSV cell, so it could not be read back. Shorten it,"
                    + " or write Parquet.");
        }
    }

    private void separate() {
        if (separator < 0x80) {
            bytes.writeByte(separator);
        } else {
            bytes.writeBytes(separatorBytes, 0, separatorBytes.length);
        }
    }
}
