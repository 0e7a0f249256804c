package dev.windrow.jdbc;

import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a value into the text that its column will store exactly, and that text into a statement's parameter. Equal
 * values have equal texts. What the column would change is an {@code IllegalArgumentException}; what it would refuse
 * is left to the database.
 */
final class Cells {
    private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*");
    private static final int NANO_DIGITS = 9;

    private Cells() {}

    static String text(Object value, SqlColumn column, Dialect dialect) {
        if (!column.array() || value instanceof String) {
            return column.array() ? (String) value : scalar(value, column, dialect);
        }
        if (!(value instanceof List<?> items)) {
            throw refusal(value, "is no list");
        }
        StringJoiner literal = new StringJoiner(",", "{", "}");
        for (Object item : items) {
            literal.add(
                    item == null
                            ? "NULL"
                            : '"'
                                    + scalar(item, column, dialect)
                                            .replace("\\", "\\\\")
                                            .replace("\"", "\\\"")
                                    + '"');
        }
        return literal.toString();
    }

    private static String scalar(Object value, SqlColumn column, Dialect dialect) {
        return switch (column.kind()) {
            case BOOLEAN -> as(Boolean.class, value) ? "1" : "0";
            case INT, LONG ->
                value instanceof Boolean flag
                        ? flag ? "1" : "0"
                        : as(Long.class, value).toString();
            case DECIMAL -> decimal(as(BigDecimal.class, value), column, dialect);
            case FLOAT, DOUBLE -> real(value, column, dialect);
            case BYTES -> bytes(as(byte[].class, value), column, dialect);
            case DATE -> as(LocalDate.class, value).toString();
            case TIME, DATE_TIME, INSTANT, SESSION_TIME -> time(value, column, dialect);
            case UUID -> as(UUID.class, value).toString();
            case TEXT ->
                characters(
                        // Text can keep an offset and a zone.
                        Spelling.isInstant(value.getClass()) ? value.toString() : value,
                        column,
                        dialect == Dialect.MYSQL && column.typeName().equals("char"),
                        dialect);
            case ANY -> tagged(value, column);
        };
    }

    /** By the conversions that files are read with, none of which changes a value. */
    private static <V> V as(Class<V> type, Object value) {
        return type.isInstance(value)
                ? type.cast(value)
                : Objects.requireNonNull(Row.empty().with("value", value).get("value", type));
    }

    private static String decimal(BigDecimal number, SqlColumn column, Dialect dialect) {
        if (dialect == Dialect.SQLITE) {
            BigDecimal least = number.stripTrailingZeros();
            boolean whole = least.scale() <= 0 && least.toBigInteger().bitLength() < Long.SIZE;
            if (!whole
                    && !(Double.isFinite(least.doubleValue())
                            && BigDecimal.valueOf(least.doubleValue()).compareTo(least) == 0)) {
                throw refusal(number, "would be rounded to a double");
            }
            return least.toPlainString();
        } else if (column.scale() == -1 && column.precision() == 0) {
            return number.toPlainString();
        } else if (number.signum() != 0
                && number.scale() > column.scale()
                && number.stripTrailingZeros().scale() > column.scale()) {
            throw refusal(number, "would be rounded");
        }
        return number.setScale(column.scale()).toPlainString();
    }

    private static String real(Object value, SqlColumn column, Dialect dialect) {
        double number = value instanceof Float single ? single : as(Double.class, value);
        if (Double.isNaN(number) && dialect == Dialect.SQLITE) {
            throw refusal(value, "would become null");
        }
        boolean single = column.kind() == SqlColumn.Kind.FLOAT;
        String text = single ? Float.toString((float) number) : Double.toString(number);
        // A float is the same number as the double that is spelt like it.
        boolean kept =
                !single || Double.isNaN(number) || (float) number == number || Double.parseDouble(text) == number;
        if (!kept
                || (column.scale() >= 0
                        && new BigDecimal(text).stripTrailingZeros().scale() > column.scale())) {
            throw refusal(value, "would be rounded");
        }
        return text;
    }

    private static String bytes(byte[] bytes, SqlColumn column, Dialect dialect) {
        if (column.precision() > bytes.length) {
            throw refusal(bytes.length + " bytes", "would be padded");
        }
        return (dialect == Dialect.POSTGRES ? "\\x" : "") + HexFormat.of().formatHex(bytes);
    }

    private static String time(Object value, SqlColumn column, Dialect dialect) {
        boolean instant = Spelling.isInstant(value.getClass());
        if (instant
                ? column.kind() == SqlColumn.Kind.DATE_TIME
                : column.kind() == SqlColumn.Kind.INSTANT && value instanceof LocalDateTime) {
            throw refusal(value, "would need a time zone");
        }
        TemporalAccessor time = (TemporalAccessor)
                (instant && column.kind() != SqlColumn.Kind.TIME ? value : as(column.kind().type, value));
        requireDigits(time, time.get(ChronoField.NANO_OF_SECOND), column);
        return Spelling.of(time, dialect);
    }

    private static void requireDigits(Object value, int nanos, SqlColumn column) {
        if (nanos != 0
                && column.scale() >= 0
                && nanos % (int) Math.pow(10, Math.max(0, NANO_DIGITS - column.scale())) != 0) {
            throw refusal(value, "would be rounded");
        }
    }

    /** Databases that refuse a text that is too long still drop spaces from its end. */
    private static String characters(Object value, SqlColumn column, boolean trims, Dialect dialect) {
        if (value instanceof byte[] || value instanceof Row || value instanceof List<?> || value instanceof Map<?, ?>) {
            throw refusal(value.getClass().getSimpleName(), "is no text");
        } else if (value instanceof Duration duration) {
            requireDigits(duration, duration.toNanosPart(), column);
        }
        String text = value instanceof String given
                ? given
                : Spelling.of(value, dialect == Dialect.MYSQL ? Dialect.OTHER : dialect);
        if ((column.precision() > 0
                        && text.length() > column.precision()
                        && text.codePointCount(0, text.length()) > column.precision())
                || (trims && text.endsWith(" "))) {
            throw refusal("A text of " + text.length() + " characters", "would be cut");
        }
        return text;
    }

    /** For SQLite, a letter for the type comes first. Such a column turns text that spells a number into one. */
    private static String tagged(Object value, SqlColumn column) {
        if (value instanceof byte[] bytes) {
            return "B" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof Double || value instanceof Float) {
            return "D" + real(value, column, Dialect.SQLITE);
        } else if (value instanceof Boolean flag) {
            return flag ? "N1" : "N0";
        } else if (value instanceof Number) {
            return "N" + decimal(as(BigDecimal.class, value), column, Dialect.SQLITE);
        }
        String text = characters(value, column, false, Dialect.SQLITE);
        if (NUMBER.matcher(text).matches()
                && !decimal(new BigDecimal(text.strip()), column, Dialect.SQLITE)
                        .equals(text)) {
            throw refusal(text, "would become a number");
        }
        return "T" + text;
    }

    private static IllegalArgumentException refusal(Object value, String fate) {
        return new IllegalArgumentException(
                value + " " + fate + ". Convert it in the job, or change the column's type.");
    }

    static void bind(PreparedStatement statement, int index, @Nullable String text, SqlColumn column, Dialect dialect)
            throws SQLException {
        if (dialect == Dialect.POSTGRES) {
            statement.setObject(index, text, Types.OTHER);
        } else {
            statement.setObject(index, text == null ? null : parse(text, column.kind(), dialect));
        }
    }

    /** MySQL would compare a long with a text as doubles. */
    private static Object parse(String text, SqlColumn.Kind kind, Dialect dialect) {
        return switch (kind) {
            case BOOLEAN -> text.equals("1");
            case INT, LONG -> Long.valueOf(text);
            case DECIMAL -> {
                BigDecimal number = new BigDecimal(text);
                if (dialect != Dialect.SQLITE) {
                    yield number;
                }
                boolean whole = number.scale() == 0 && number.toBigInteger().bitLength() < Long.SIZE;
                yield whole ? (Object) number.longValue() : (Object) number.doubleValue();
            }
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BYTES -> HexFormat.of().parseHex(text);
            case ANY ->
                parse(
                        text.substring(1),
                        switch (text.charAt(0)) {
                            case 'B' -> SqlColumn.Kind.BYTES;
                            case 'D' -> SqlColumn.Kind.DOUBLE;
                            case 'N' -> SqlColumn.Kind.DECIMAL;
                            default -> SqlColumn.Kind.TEXT;
                        },
                        dialect);
            default -> text;
        };
    }
}
