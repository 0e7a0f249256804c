package dev.windrow.table;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type of a column. It decides a value's hash: Spark puts 1 in different buckets as an int and as a long.
 *
 * @param precision the digits of a decimal or the characters of a varchar, and else 0
 * @param scale the digits after the point of a decimal, and else 0
 */
public record ColumnType(Kind kind, int precision, int scale) implements Serializable {
    private static final int MOST_DIGITS = 38;
    private static final Pattern NAME =
            Pattern.compile("\\s*(\\w+)\\s*(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\)\\s*)?");
    private static final Map<String, Kind> SQL_NAMES = Map.of(
            "tinyint", Kind.BYTE, "smallint", Kind.SHORT, "integer", Kind.INT, "bigint", Kind.LONG, "real", Kind.FLOAT);

    /** The families of types, each with the Java class of its values. */
    public enum Kind {
        BOOLEAN(Boolean.class),
        BYTE(Byte.class),
        SHORT(Short.class),
        INT(Integer.class),
        LONG(Long.class),
        FLOAT(Float.class),
        DOUBLE(Double.class),
        DECIMAL(BigDecimal.class),
        STRING(String.class),
        VARCHAR(String.class),
        BINARY(byte[].class),
        DATE(LocalDate.class),
        TIME(LocalTime.class),
        TIMESTAMP(Instant.class),
        TIMESTAMP_NTZ(LocalDateTime.class),
        UUID(UUID.class);

        private final Class<?> javaClass;

        Kind(Class<?> javaClass) {
            this.javaClass = javaClass;
        }

        public Class<?> javaClass() {
            return javaClass;
        }

        private String typeName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ColumnType {
        if (kind == Kind.DECIMAL) {
            if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
                throw new IllegalArgumentException("A decimal needs 1 to " + MOST_DIGITS + " digits and a scale of at"
                        + " most that many, as in decimal(10,2), but has (" + precision + "," + scale + ").");
            }
        } else if (kind == Kind.VARCHAR) {
            if (precision < 1 || scale != 0) {
                throw new IllegalArgumentException("A varchar needs one positive length, as in varchar(20).");
            }
        } else if (precision != 0 || scale != 0) {
            throw new IllegalArgumentException("The type " + kind.typeName() + " takes no size.");
        }
    }

    /**
     * Reads a name in either case: that of a {@link Kind}, as in {@code long}, {@code varchar(20)} or
     * {@code decimal(10,2)}, or one of SQL's {@code tinyint}, {@code smallint}, {@code integer}, {@code bigint} and
     * {@code real}.
     */
    public static ColumnType parse(String name) {
        Matcher matcher = NAME.matcher(name.toLowerCase(Locale.ROOT));
        if (matcher.matches()) {
            for (Kind kind : Kind.values()) {
                if (kind.typeName().equals(matcher.group(1)) || kind == SQL_NAMES.get(matcher.group(1))) {
                    return new ColumnType(kind, size(matcher.group(2)), size(matcher.group(3)));
                }
            }
        }
        throw new IllegalArgumentException(
                "\"" + name + "\" is not a column type. Use boolean, byte, short, int, long,"
                        + " float, double, decimal(p,s), string, varchar(n), binary, date, time, timestamp, timestamp_ntz or uuid.");
    }

    private static int size(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    /** The name that {@link #parse} reads. */
    @Override
    public String toString() {
        if (kind == Kind.DECIMAL) {
            return "decimal(" + precision + "," + scale + ")";
        }
        return kind == Kind.VARCHAR ? "varchar(" + precision + ")" : kind.typeName();
    }
}
