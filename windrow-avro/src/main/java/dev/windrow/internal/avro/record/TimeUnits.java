package dev.windrow.internal.avro.record;

import dev.windrow.internal.avro.schema.Schema;
import dev.windrow.internal.format.cell.CellKind;
import dev.windrow.internal.format.tree.BadValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** The logical types that count days or parts of a second. */
final class TimeUnits {
    private static final long NANOS_IN_SECOND = 1_000_000_000;
    private static final long MICROS_IN_SECOND = 1_000_000;
    private static final long SECONDS_IN_DAY = 86_400;

    // From these on, Spark's two calendars agree.
    private static final LocalDate FIRST_SURE_DATE = LocalDate.of(1582, 10, 15);
    private static final long FIRST_SURE_SECOND = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_IN_DAY;

    private TimeUnits() {}

    static boolean isTime(Schema schema) {
        return schema.logicalType().matches("date|(time|timestamp|local-timestamp)-(millis|micros|nanos)");
    }

    static @Nullable ValueReader reader(Schema schema, CellKind kind, boolean julian) {
        String logical = schema.logicalType();
        long perSecond =
                logical.endsWith("millis") ? 1000 : logical.endsWith("micros") ? MICROS_IN_SECOND : NANOS_IN_SECOND;
        if (logical.equals("date")) {
            return kind == CellKind.DATE ? in -> date(in.readInt(), julian) : null;
        } else if (logical.startsWith("time-")) {
            return kind == CellKind.TIME ? in -> time(in.readLong(), perSecond) : null;
        } else if (logical.startsWith("local-")) {
            return kind == CellKind.DATE_TIME
                    ? in -> LocalDateTime.ofInstant(instant(in.readLong(), perSecond, false), ZoneOffset.UTC)
                    : null;
        }
        return switch (kind) {
            case INSTANT -> in -> instant(in.readLong(), perSecond, julian);
            case OFFSET_DATE_TIME ->
                in -> instant(in.readLong(), perSecond, julian).atOffset(ZoneOffset.UTC);
            case ZONED_DATE_TIME ->
                in -> instant(in.readLong(), perSecond, julian).atZone(ZoneOffset.UTC);
            default -> null;
        };
    }

    static int days(LocalDate date) throws BadValue {
        long days = date.toEpochDay();
        if (days != (int) days) {
            throw outOfRange(date);
        }
        return (int) days;
    }

    /** Counts a time of day from midnight, and a local time or an instant from 1970. */
    static long micros(Temporal value) throws BadValue {
        int nanos = value.get(ChronoField.NANO_OF_SECOND);
        long seconds = value instanceof LocalDateTime local
                ? local.toEpochSecond(ZoneOffset.UTC)
                : value.getLong(value instanceof LocalTime ? ChronoField.SECOND_OF_DAY : ChronoField.INSTANT_SECONDS);
        if (nanos % 1000 != 0) {
            throw new BadValue(value + " is finer than the microseconds that are written."
                    + " Cut it with truncatedTo(ChronoUnit.MICROS).");
        }
        try {
            return Math.addExact(Math.multiplyExact(seconds, MICROS_IN_SECOND), nanos / 1000);
        } catch (ArithmeticException e) {
            throw outOfRange(value);
        }
    }

    private static LocalDate date(int days, boolean julian) throws BadValue {
        LocalDate date = LocalDate.ofEpochDay(days);
        if (julian && date.isBefore(FIRST_SURE_DATE)) {
            throw legacy();
        }
        return date;
    }

    private static LocalTime time(long count, long perSecond) throws BadValue {
        if (count < 0 || count >= SECONDS_IN_DAY * perSecond) {
            throw new BadValue("The time of day " + count + " lies outside a day. Correct it.");
        }
        return LocalTime.ofNanoOfDay(count * (NANOS_IN_SECOND / perSecond));
    }

    private static Instant instant(long count, long perSecond, boolean julian) throws BadValue {
        long seconds = Math.floorDiv(count, perSecond);
        if (julian && seconds < FIRST_SURE_SECOND) {
            throw legacy();
        }
        return Instant.ofEpochSecond(seconds, Math.floorMod(count, perSecond) * (NANOS_IN_SECOND / perSecond));
    }

    private static BadValue legacy() {
        return new BadValue("Spark wrote this early date in its legacy calendar, where it is another day."
                + " Write the file again with spark.sql.avro.datetimeRebaseModeInWrite=CORRECTED.");
    }

    private static BadValue outOfRange(Object value) {
        return new BadValue(value + " is beyond the range of Avro's type for it. Write it as a String.");
    }
}
