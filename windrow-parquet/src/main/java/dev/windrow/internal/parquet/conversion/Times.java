package dev.windrow.internal.parquet.conversion;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.format.tree.BadValue;
import dev.windrow.internal.parquet.mapping.Units;
import dev.windrow.internal.parquet.schema.Annotation.Kind;
import dev.windrow.internal.parquet.schema.Field;
import dev.windrow.internal.parquet.schema.Physical;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** Reads dates and times. Between an instant and a local time, the zone is UTC. */
final class Times {
    private Times() {}

    /** Returns null unless both the column and the type are times, of kinds that suit each other. */
    static @Nullable ToObject to(Class<?> type, Field field, LegacyCalendar calendar) {
        boolean integer = Numbers.isStoredAsInteger(field);
        if (field.kind() == Kind.DATE && field.physical() == Physical.INT32 && type == LocalDate.class) {
            return (in, i) -> LocalDate.ofEpochDay(LegacyCalendar.check(in.numbers[i], calendar.firstDay()));
        } else if (field.kind() == Kind.TIME && integer && type == LocalTime.class) {
            return timeOfDay(field.annotation().scale());
        } else if (field.physical() == Physical.INT96) {
            return fromInstant(type, (in, i) -> int96(in.bytes, in.starts[i], calendar));
        } else if (integer && (field.kind() == Kind.INSTANT || field.kind() == Kind.LOCAL_TIMESTAMP)) {
            // Spark never shifts a local timestamp.
            long first = field.kind() == Kind.INSTANT ? calendar.firstSecond() : Long.MIN_VALUE;
            return fromInstant(type, instant(field.annotation().scale(), first));
        }
        return null;
    }

    private static ToObject timeOfDay(int digits) {
        long ticksInADay = Units.SECONDS_IN_A_DAY * Units.powerOfTen(digits);
        long nanosInATick = Units.powerOfTen(Units.NANO_DIGITS - digits);
        return (in, i) -> {
            if (in.numbers[i] < 0 || in.numbers[i] >= ticksInADay) {
                throw new BadValue("The time is not before 24:00, as a LocalTime must be. Correct it in the source.");
            }
            return LocalTime.ofNanoOfDay(in.numbers[i] * nanosInATick);
        };
    }

    private static ToObject instant(int digits, long firstSecond) {
        long ticksInASecond = Units.powerOfTen(digits);
        long nanosInATick = Units.powerOfTen(Units.NANO_DIGITS - digits);
        return (in, i) -> {
            long seconds = LegacyCalendar.check(Math.floorDiv(in.numbers[i], ticksInASecond), firstSecond);
            return Instant.ofEpochSecond(seconds, (in.numbers[i] - seconds * ticksInASecond) * nanosInATick);
        };
    }

    private static Instant int96(byte[] bytes, int start, LegacyCalendar calendar) throws BadValue {
        long day = (long) Bytes.getInt(bytes, start + Long.BYTES) - Units.JULIAN_EPOCH;
        Instant instant = Instant.ofEpochSecond(day * Units.SECONDS_IN_A_DAY, Bytes.getLong(bytes, start));
        LegacyCalendar.check(instant.getEpochSecond(), calendar.firstInt96Second());
        return instant;
    }

    private static @Nullable ToObject fromInstant(Class<?> type, ToObject instant) {
        if (type == Instant.class) {
            return instant;
        } else if (type == LocalDateTime.class) {
            return (in, i) -> local((Instant) instant.apply(in, i));
        } else if (type == OffsetDateTime.class) {
            return (in, i) -> local((Instant) instant.apply(in, i)).atOffset(ZoneOffset.UTC);
        } else if (type == ZonedDateTime.class) {
            return (in, i) -> local((Instant) instant.apply(in, i)).atZone(ZoneOffset.UTC);
        } else if (type == LocalDate.class) {
            return (in, i) -> date(local((Instant) instant.apply(in, i)));
        }
        return null;
    }

    private static LocalDateTime local(Instant instant) {
        return LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
    }

    private static LocalDate date(LocalDateTime time) throws BadValue {
        if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new BadValue(time + " has a time of day, which a LocalDate would lose. Read it as a LocalDateTime.");
        }
        return time.toLocalDate();
    }
}
