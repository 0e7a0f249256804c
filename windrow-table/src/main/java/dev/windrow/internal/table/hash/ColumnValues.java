package dev.windrow.internal.table.hash;

import dev.windrow.table.ColumnType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Brings values to the form that their column stores. What would have to be rounded or cut is refused. */
final class ColumnValues {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1000;

    private ColumnValues() {}

    /** Gives a whole number as a {@code Long}, a decimal at the column's scale, and others as their kind's class. */
    static @Nullable Object conform(ColumnType type, @Nullable Object given) {
        Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case BYTE -> whole(type, value, Byte.SIZE);
            case SHORT -> whole(type, value, Short.SIZE);
            case INT -> whole(type, value, Integer.SIZE);
            case LONG -> whole(type, value, Long.SIZE);
            case FLOAT -> value instanceof Double wide ? narrow(type, wide) : exactly(type, value);
            case DOUBLE -> value instanceof Float narrow ? Double.valueOf(narrow) : exactly(type, value);
            case DECIMAL -> decimal(type, value);
            case STRING, VARCHAR -> text(type, value);
            case DATE -> date(type, (LocalDate) exactly(type, value));
            case BOOLEAN, BINARY, TIME, TIMESTAMP, TIMESTAMP_NTZ, UUID -> exactly(type, value);
        };
    }

    private static Object exactly(ColumnType type, Object value) {
        if (!type.kind().javaClass().isInstance(value)) {
            throw new IllegalArgumentException("A column of type " + type + " takes a "
                    + type.kind().javaClass().getSimpleName() + ", not the "
                    + value.getClass().getSimpleName() + " "
                    + value + ". Convert the value, or declare the column's real type.");
        }
        return value;
    }

    private static boolean isWhole(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static Long whole(ColumnType type, Object value, int bits) {
        if (bits == Long.SIZE && value instanceof Long same) {
            return same;
        } else if (value instanceof BigInteger big) {
            check(big.bitLength() < bits, type, value);
            return big.longValue();
        }
        long number = ((Number) (isWhole(value) ? value : exactly(type, value))).longValue();
        check(number << (Long.SIZE - bits) >> (Long.SIZE - bits) == number, type, value);
        return number;
    }

    private static Float narrow(ColumnType type, Double wide) {
        check(Double.compare(wide.floatValue(), wide) == 0, type, wide);
        return wide.floatValue();
    }

    private static BigDecimal decimal(ColumnType type, Object value) {
        BigDecimal number;
        if (value instanceof BigInteger big) {
            number = new BigDecimal(big);
        } else {
            number = isWhole(value)
                    ? BigDecimal.valueOf(((Number) value).longValue())
                    : (BigDecimal) exactly(type, value);
        }
        if (number.signum() != 0) {
            check((long) number.precision() - number.scale() <= type.precision() - type.scale(), type, value);
            check(number.scale() <= type.scale() || number.stripTrailingZeros().scale() <= type.scale(), type, value);
        }
        return number.setScale(type.scale(), RoundingMode.UNNECESSARY);
    }

    private static String text(ColumnType type, Object value) {
        String text;
        if (value instanceof Enum<?> constant) {
            text = constant.name();
        } else {
            text = (value instanceof Character || value instanceof UUID ? value : exactly(type, value)).toString();
        }
        check(type.precision() == 0 || text.codePointCount(0, text.length()) <= type.precision(), type, value);
        return text;
    }

    private static LocalDate date(ColumnType type, LocalDate date) {
        check(date.toEpochDay() == (int) date.toEpochDay(), type, date);
        return date;
    }

    /** A timestamp without a zone is hashed as if it were in UTC. */
    static Instant instant(Object timestamp) {
        return timestamp instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) timestamp;
    }

    /** The microseconds of a time since midnight, or of a timestamp since 1970. */
    static long micros(ColumnType type, Object value) {
        Instant instant =
                value instanceof LocalTime time ? Instant.ofEpochSecond(0, time.toNanoOfDay()) : instant(value);
        if (instant.getNano() % NANOS_PER_MICRO != 0) {
            throw new IllegalArgumentException(value + " does not fit a column of type " + type
                    + ", which holds microseconds. Use truncatedTo(ChronoUnit.MICROS).");
        }
        // Wrapping arithmetic gives the exact result whenever there is one.
        long micros = instant.getEpochSecond() * MICROS_PER_SECOND + instant.getNano() / NANOS_PER_MICRO;
        check(Math.floorDiv(micros, MICROS_PER_SECOND) == instant.getEpochSecond(), type, value);
        return micros;
    }

    static byte[] utf8(Object text) {
        return ((String) text).getBytes(StandardCharsets.UTF_8);
    }

    private static void check(boolean fits, ColumnType type, Object value) {
        if (!fits) {
            throw new IllegalArgumentException(
                    value + " does not fit a column of type " + type + ". Declare a wider type, or change the value.");
        }
    }
}
