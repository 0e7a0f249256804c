package dev.windrow.internal.format.spelling;

import static dev.windrow.internal.format.spelling.UsualNumbers.DECLINED;

import dev.windrow.internal.batch.Vector;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 dates and times without making a string. What it declines is left to {@link CellParser}. */
final class UsualTimes {
    static final int MICRO_DIGITS = 6;

    private static final long NANOS_IN_A_SECOND = 1_000_000_000;
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int SHORTEST_TIME = "23:59".length();
    private static final int WHOLE_SECONDS = "23:59:59".length();
    private static final int NANO_DIGITS = 9;

    private UsualTimes() {}

    static long epochDay(byte[] text, int from, int to) {
        if (to - from != DATE_LENGTH || text[from + 4] != '-' || text[from + 7] != '-') {
            return DECLINED;
        }
        int century = twoDigits(text, from);
        int years = twoDigits(text, from + 2);
        int month = twoDigits(text, from + 5);
        int day = twoDigits(text, from + 8);
        int year = century * 100 + years;
        if ((century | years | month - 1 | 12 - month | day - 1) < 0
                || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return DECLINED;
        }
        // In years that start in March, counted from 400 years before the year 0.
        int early = (month - 3) >>> 31;
        int march = year + 400 - early;
        int inYear = ((979 * (month + 12 * early) - 2919) >>> 5) + day - 1;
        return ((1461 * march) >>> 2) - march / 100 + march / 400 + inYear - 865_565L;
    }

    /** Negative to decline. */
    static long nanoOfDay(byte[] text, int from, int to) {
        int length = to - from;
        boolean seconds = length >= WHOLE_SECONDS && text[from + 5] == ':';
        if ((!seconds && length != SHORTEST_TIME) || text[from + 2] != ':') {
            return -1;
        }
        int hour = twoDigits(text, from);
        int minute = twoDigits(text, from + 3);
        int second = seconds ? twoDigits(text, from + 6) : 0;
        int nano = length > WHOLE_SECONDS ? nanos(text, from + WHOLE_SECONDS, to) : 0;
        if ((hour | minute | second | nano | 23 - hour | 59 - minute | 59 - second) < 0) {
            return -1;
        }
        return (hour * 3600 + minute * 60 + second) * NANOS_IN_A_SECOND + nano;
    }

    /** The time after a date and a {@code T} or a space. */
    private static long timeAfterDate(byte[] text, int from, int to) {
        int between = from + DATE_LENGTH;
        return between >= to || (text[between] != 'T' && text[between] != ' ') ? -1 : nanoOfDay(text, between + 1, to);
    }

    static @Nullable LocalDateTime dateTime(byte[] text, int from, int to) {
        long nanos = timeAfterDate(text, from, to);
        long day = nanos < 0 ? DECLINED : epochDay(text, from, from + DATE_LENGTH);
        return day == DECLINED ? null : LocalDateTime.of(LocalDate.ofEpochDay(day), LocalTime.ofNanoOfDay(nanos));
    }

    /** The same as microseconds since 1970, if it is no finer. */
    static long micros(byte[] text, int from, int to) {
        long nanos = timeAfterDate(text, from, to);
        long day = nanos < 0 || nanos % 1000 != 0 ? DECLINED : epochDay(text, from, from + DATE_LENGTH);
        return day == DECLINED ? DECLINED : day * 86_400_000_000L + nanos / 1000;
    }

    /** A date and time, then {@code Z}, {@code +01} or {@code +01:00}. */
    static @Nullable OffsetDateTime offsetDateTime(byte[] text, int from, int to) {
        int sign = offsetStart(text, from, to);
        long offset = offset(text, sign, to);
        LocalDateTime local = offset == DECLINED ? null : dateTime(text, from, sign);
        return local == null ? null : OffsetDateTime.of(local, ZoneOffset.ofTotalSeconds((int) offset));
    }

    /** The same as microseconds since 1970, if it is no finer. */
    static long instantMicros(byte[] text, int from, int to) {
        int sign = offsetStart(text, from, to);
        long offset = offset(text, sign, to);
        long local = offset == DECLINED ? DECLINED : micros(text, from, sign);
        return local == DECLINED ? DECLINED : local - offset * 1_000_000;
    }

    /** The end, if the text is too short to have one. */
    private static int offsetStart(byte[] text, int from, int to) {
        if (to - from <= DATE_LENGTH + SHORTEST_TIME) {
            return to;
        }
        return text[to - 1] == 'Z' ? to - 1 : text[to - 3] == ':' ? to - 6 : to - 3;
    }

    /** In seconds. */
    private static long offset(byte[] text, int sign, int to) {
        if (to - sign <= 1) {
            return sign == to ? DECLINED : 0;
        }
        int hours = twoDigits(text, sign + 1);
        int minutes = to - sign > 3 ? twoDigits(text, sign + 4) : 0;
        if ((text[sign] != '+' && text[sign] != '-') || (hours | minutes) < 0 || hours > 17 || minutes > 59) {
            return DECLINED;
        }
        int seconds = hours * 3600 + minutes * 60;
        return text[sign] == '-' ? -seconds : seconds;
    }

    private static int nanos(byte[] text, int point, int to) {
        int digits = to - point - 1;
        if (text[point] != '.' || digits < 1 || digits > NANO_DIGITS || text[point + 1] == '-') {
            return -1;
        }
        long value = UsualNumbers.whole(text, point + 1, to);
        return value == DECLINED ? -1 : (int) (value * Vector.powerOfTen(NANO_DIGITS - digits));
    }

    /** The value, or a negative number if either character is not a digit. */
    private static int twoDigits(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
    }
}
