package dev.windrow.internal.format.csv;

import java.time.LocalDate;
import java.time.LocalTime;

/** Writes numbers and times as ASCII, into an array with room for {@link #MOST_BYTES}. Each gives the new end. */
final class Digits {
    static final int MOST_BYTES = 40;

    /** What {@link #real} gives for a value that it leaves to {@link Double#toString}. */
    static final int DECLINED = -1;

    private static final int FRACTION_DIGITS = 8;
    private static final long FRACTION_SCALE = 100_000_000;
    private static final long[] POWERS_OF_TEN = new long[19];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private Digits() {}

    /** Takes any value but {@link Long#MIN_VALUE}. */
    static int whole(byte[] out, int at, long value) {
        out[at] = '-';
        int first = value < 0 ? at + 1 : at;
        long magnitude = Math.abs(value);
        // 1233 / 4096 is just under the logarithm of 2, so this is the count of digits or one less.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude | 1)) * 1233) >>> 12;
        int count = (magnitude | 1) >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
        return padded(out, first, magnitude, count);
    }

    /**
     * Writes a value that has at most eight decimals and that Java would write without an exponent. Such a decimal
     * has at most 15 digits, so no other as short reads back as the same double.
     */
    static int real(byte[] out, int at, double value) {
        double magnitude = Math.abs(value);
        double scaled = Math.rint(magnitude * FRACTION_SCALE);
        if (!(magnitude < 1e7) || (magnitude < 1e-3 && magnitude != 0) || scaled / FRACTION_SCALE != magnitude) {
            return DECLINED;
        }
        out[at] = '-';
        long digits = (long) scaled;
        int point = whole(out, Double.doubleToRawLongBits(value) < 0 ? at + 1 : at, digits / FRACTION_SCALE);
        out[point] = '.';
        int end = padded(out, point + 1, digits % FRACTION_SCALE, FRACTION_DIGITS);
        while (end > point + 2 && out[end - 1] == '0') {
            end--;
        }
        return end;
    }

    static boolean fourDigitYear(LocalDate date) {
        return date.getYear() >= 0 && date.getYear() <= 9999;
    }

    /** Takes a date with a {@link #fourDigitYear}. */
    static int date(byte[] out, int at, LocalDate date) {
        two(out, at, date.getYear() / 100);
        two(out, at + 2, date.getYear() % 100);
        out[at + 4] = '-';
        two(out, at + 5, date.getMonthValue());
        out[at + 7] = '-';
        two(out, at + 8, date.getDayOfMonth());
        return at + 10;
    }

    static int dateTime(byte[] out, int start, LocalDate date, LocalTime time) {
        int at = date(out, start, date);
        out[at] = 'T';
        two(out, at + 1, time.getHour());
        out[at + 3] = ':';
        two(out, at + 4, time.getMinute());
        out[at + 6] = ':';
        two(out, at + 7, time.getSecond());
        int nano = time.getNano();
        if (nano == 0) {
            return at + 9;
        }
        out[at + 9] = '.';
        int end = padded(out, at + 10, nano, 9);
        return nano % 1_000_000 == 0 ? end - 6 : nano % 1000 == 0 ? end - 3 : end;
    }

    private static int padded(byte[] out, int at, long value, int count) {
        long rest = value;
        int end = at + count;
        for (; end - at >= 2; end -= 2) {
            long higher = rest / 100;
            two(out, end - 2, (int) (rest - higher * 100));
            rest = higher;
        }
        if (end > at) {
            out[at] = (byte) ('0' + rest);
        }
        return at + count;
    }

    private static void two(byte[] out, int at, int value) {
        int tens = (value * 103) >>> 10;
        out[at] = (byte) ('0' + tens);
        out[at + 1] = (byte) ('0' + value - 10 * tens);
    }
}
