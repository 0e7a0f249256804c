package dev.windrow.internal.format.csv;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.format.cell.CellText;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.cell.Notation.DecimalMark;
import dev.windrow.internal.format.text.Utf8;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the cells of rows. Each cell is followed by the separator, and {@link #endCells} takes back the last. */
final class CellWriter {
    private static final String FORMULA_STARTS = "=+-@\t\r\n\uFF1D\uFF0B\uFF0D\uFF20";
    private static final long FIRST_SECOND = LocalDate.of(0, 1, 1).toEpochDay() * 86_400;
    private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * 86_400;

    private final ByteWriter bytes;
    private final char separator;
    private final byte[] separatorBytes;
    private final boolean spreadsheet;
    private final boolean decimalComma;

    /** Whether a reader will have nothing but the rows to tell it the separator. */
    private final boolean unmarked;

    private final char escape;
    private final List<String> nullValues;

    /** Whether numbers and dates never need quotes or another decimal mark, and the separator is one byte. */
    private final boolean plain;

    private int rowStart;
    private boolean content;

    CellWriter(CsvSettings settings, ByteWriter bytes) {
        this.bytes = bytes;
        this.separator = settings.delimiter() == null ? ',' : settings.delimiter();
        this.separatorBytes = Utf8.encode(String.valueOf(separator));
        this.spreadsheet = settings.spreadsheet();
        this.decimalComma = settings.notation().decimalMark() == DecimalMark.COMMA;
        this.escape = settings.escape() == Escape.BACKSLASH ? Quoting.BACKSLASH : Quoting.QUOTE;
        this.unmarked = !settings.header() && settings.delimiter() == null;
        this.nullValues = settings.nullValues();
        this.plain = separator < 0x80 && ".:-".indexOf(separator) < 0 && !decimalComma;
    }

    void beginCells() {
        rowStart = bytes.position();
        content = false;
    }

    void endCells() {
        if (!content) {
            // A row without content would be skipped when it is read.
            int separators = (bytes.position() - rowStart) / separatorBytes.length;
            bytes.position(rowStart);
            cell(CsvSettings.NULL, false);
            for (int i = 1; i < separators; i++) {
                separate();
            }
        }
        bytes.position(bytes.position() - separatorBytes.length);
    }

    void whole(long value) {
        if (plain && value != Long.MIN_VALUE) {
            endPlain(Digits.whole(room(), bytes.position(), value));
        } else {
            other(value);
        }
    }

    void real(double value) {
        int end = plain ? Digits.real(room(), bytes.position(), value) : Digits.DECLINED;
        if (end == Digits.DECLINED) {
            other(value);
        } else {
            endPlain(end);
        }
    }

    void value(@Nullable Object value) {
        if (value instanceof String string) {
            text(string);
        } else if (value instanceof LocalDateTime time && plain && Digits.fourDigitYear(time.toLocalDate())) {
            endPlain(Digits.dateTime(room(), bytes.position(), time.toLocalDate(), time.toLocalTime()));
        } else if (value instanceof LocalDate date && plain && Digits.fourDigitYear(date)) {
            endPlain(Digits.date(room(), bytes.position(), date));
        } else if (value instanceof Instant instant && plain) {
            instant(instant);
        } else if (value instanceof Long || value instanceof Integer) {
            whole(((Number) value).longValue());
        } else if (value instanceof Double number) {
            real(number);
        } else if (value == null) {
            separate();
        } else {
            other(value);
        }
    }

    /** Copies ASCII text that needs no quotes, which is most text, and otherwise starts again with care. */
    void text(String text) {
        int length = text.length();
        if (!plain || spreadsheet || length == 0 || guardedStart(text.charAt(0)) || text.charAt(length - 1) == ' ') {
            carefulText(text);
            return;
        }
        byte[] out = bytes.reserve(length + 1);
        int start = bytes.position();
        for (int i = 0; i < length; i++) {
            char next = text.charAt(i);
            if (next < ' ' || next >= 0x80 || next == Quoting.QUOTE || next == separator) {
                carefulText(text);
                return;
            }
            out[start + i] = (byte) next;
        }
        if (nullValues.isEmpty() && !(unmarked && holdsOtherSeparator(text))) {
            endPlain(start + length);
        } else {
            carefulText(text);
        }
    }

    private void instant(Instant instant) {
        if (instant.getEpochSecond() < FIRST_SECOND || instant.getEpochSecond() >= END_SECOND) {
            other(instant);
            return;
        }
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
        int end = Digits.dateTime(room(), bytes.position(), time.toLocalDate(), time.toLocalTime());
        bytes.array()[end] = 'Z';
        endPlain(end + 1);
    }

    private void other(Object value) {
        Object inside = CellType.unwrap(value);
        if (!value.equals(inside)) {
            value(inside);
        } else if (value instanceof Character || value instanceof Enum || value instanceof byte[]) {
            text(CellText.of(value));
        } else {
            boolean fractional = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
            String text = decimalComma && fractional ? CellText.of(value).replace('.', ',') : CellText.of(value);
            cell(text, text.indexOf(separator) >= 0);
        }
    }

    private void carefulText(String original) {
        String text = spreadsheet && looksLikeFormula(original) ? "'" + original : original;
        boolean quoted = text.isEmpty()
                || guardedStart(text.charAt(0))
                || text.charAt(text.length() - 1) <= ' '
                || nullValues.contains(text)
                || (unmarked && holdsOtherSeparator(text));
        for (int i = 0; i < text.length() && !quoted; i++) {
            char next = text.charAt(i);
            // A spreadsheet may cut at a separator of its own choosing, and find a formula after it.
            quoted = next == separator
                    || next == Quoting.QUOTE
                    || Quoting.isLineEnd(next)
                    || (spreadsheet && (next == ',' || next == ';' || next == '\t'));
        }
        cell(text, quoted);
    }

    private static boolean holdsOtherSeparator(String text) {
        return text.indexOf(';') >= 0 || text.indexOf('\t') >= 0 || text.indexOf('|') >= 0;
    }

    /** Whether a reader might take text that starts so for padding, a null, a comment or a byte-order mark. */
    private static boolean guardedStart(char first) {
        return first <= ' ' || first == '\\' || first == '#' || first == '\uFEFF';
    }

    private static boolean looksLikeFormula(String text) {
        String stripped = text.stripLeading();
        return (!text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0)
                || (!stripped.isEmpty() && FORMULA_STARTS.indexOf(stripped.charAt(0)) >= 0);
    }

    private void cell(String text, boolean quoted) {
        byte[] encoded = Utf8.encode(text);
        if (quoted) {
            bytes.writeByte(Quoting.QUOTE);
            for (byte next : encoded) {
                if (next == Quoting.QUOTE || next == escape) {
                    bytes.writeByte(escape);
                }
                bytes.writeByte(next);
            }
            bytes.writeByte(Quoting.QUOTE);
        } else {
            bytes.writeBytes(encoded, 0, encoded.length);
        }
        separate();
        content = true;
    }

    private byte[] room() {
        return bytes.reserve(Digits.MOST_BYTES);
    }

    private void endPlain(int end) {
        bytes.array()[end] = (byte) separator;
        bytes.position(end + 1);
        content = true;
    }

    private void separate() {
        bytes.writeBytes(separatorBytes, 0, separatorBytes.length);
    }
}
