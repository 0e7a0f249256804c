package dev.windrow.internal.format.spelling;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.Bytes;

/**
 * Reads numbers as programs write them, an optional minus and digits with at most one point, without making a string.
 * Anything else is declined, and is for {@link CellParser}. Only {@link #whole} takes empty text, if a byte follows.
 */
public final class UsualNumbers {
    /** What {@link #whole} gives when it declines. */
    public static final long DECLINED = Long.MIN_VALUE;

    private static final int MOST_DIGITS = 18;

    // From these on, a whole number may be rounded, which is for the thorough parser to judge.
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final long EXACT_IN_FLOAT = 1L << 24;

    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private UsualNumbers() {}

    /** The value of a word's first one to eight bytes, or -1 unless they are digits. */
    private static long digits(long word, int count) {
        long ones = (word ^ 0x3030303030303030L) << (Long.SIZE - Byte.SIZE * count);
        if ((((ones + 0x7676767676767676L) | ones) & 0x8080808080808080L) != 0) {
            return -1;
        }
        long pairs = ((ones * (10 * 0x100 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 * 0x10000 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (10_000 * 0x100000000L + 1)) >>> 32;
    }

    public static long whole(byte[] text, int from, int to) {
        int minus = text[from] == '-' ? 1 : 0;
        int first = from + minus;
        int count = to - first;
        long value;
        if (count <= 0 || count > 2 * Long.BYTES || first > text.length - Long.BYTES) {
            value = digitByDigit(text, first, to);
        } else if (count <= Long.BYTES) {
            value = digits(Bytes.getLong(text, first), count);
        } else {
            long high = digits(Bytes.getLong(text, first), count - Long.BYTES);
            long low = digits(Bytes.getLong(text, to - Long.BYTES), Long.BYTES);
            value = (high | low) < 0 ? -1 : high * 100_000_000 + low;
        }
        return value < 0 ? DECLINED : (value ^ -minus) + minus;
    }

    /** Nineteen digits fit in 64 bits, so a value that is too large is negative, as is what is no number. */
    private static long digitByDigit(byte[] text, int first, int to) {
        if (first >= to || to - first > MOST_DIGITS + 1) {
            return -1;
        }
        long value = 0;
        for (int i = first; i < to; i++) {
            char digit = (char) (text[i] - '0');
            if (digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    /** The nearest double, or NaN to decline. */
    public static double real(byte[] text, int from, int to) {
        boolean negative = text[from] == '-';
        int first = negative ? from + 1 : from;
        int point = -1;
        long digits = 0;
        for (int i = first; i < to; i++) {
            char digit = (char) (text[i] - '0');
            if (digit <= 9) {
                digits = digits * 10 + digit;
            } else if (text[i] == '.' && point < 0) {
                point = i;
            } else {
                return Double.NaN;
            }
        }
        int count = point < 0 ? to - first : to - first - 1;
        if (count == 0 || (count > MOST_DIGITS && !fitsWithoutLeadingZeros(text, first, count))) {
            return Double.NaN;
        }
        double power = POWERS_OF_TEN[point < 0 ? 0 : to - point - 1];
        // Dividing one exact double by another rounds once, and so correctly.
        double value = digits <= EXACT_IN_DOUBLE ? (double) digits / power : divideWide(digits, power);
        return negative ? -value : value;
    }

    /** The nearest float, or NaN to decline. */
    static float single(byte[] text, int from, int to) {
        double value = real(text, from, to);
        if (Math.abs(value) >= EXACT_IN_FLOAT) {
            return Float.NaN;
        }
        // Rounding twice errs only if the double lies halfway between two floats.
        return (Double.doubleToRawLongBits(value) & 0x1FFF_FFFFL) == 0x1000_0000L ? Float.NaN : (float) value;
    }

    /** Where a decimal's point is, or its end. */
    static int point(byte[] text, int from, int to) {
        int point = to - 1;
        while (point >= from && text[point] != '.') {
            point--;
        }
        return point < from ? to : point;
    }

    /** A decimal's digits as a whole number. */
    static long unscaled(byte[] text, int from, int point, int to) {
        if (point == from || to - from > MOST_DIGITS) {
            return DECLINED;
        }
        long whole = whole(text, from, point);
        int scale = Math.max(0, to - point - 1);
        long fraction = scale == 0 ? 0 : text[point + 1] == '-' ? DECLINED : whole(text, point + 1, to);
        if (whole == DECLINED || fraction == DECLINED) {
            return DECLINED;
        }
        long unscaled = Math.abs(whole) * Vector.powerOfTen(scale) + fraction;
        return text[from] == '-' ? -unscaled : unscaled;
    }

    private static boolean fitsWithoutLeadingZeros(byte[] text, int first, int count) {
        if (count >= POWERS_OF_TEN.length) {
            return false;
        }
        int significant = count;
        for (int i = first; significant > MOST_DIGITS && (text[i] == '0' || text[i] == '.'); i++) {
            significant -= text[i] == '0' ? 1 : 0;
        }
        return significant <= MOST_DIGITS;
    }

    /**
     * Divides digits that a double cannot hold: their rounded value first, then the exact remainder. The correction
     * is good to about 2^-51 of itself, so if a far wider margin rounds one way at both ends, that is the answer.
     */
    private static double divideWide(long digits, double power) {
        double high = (double) digits;
        double quotient = high / power;
        double correction = (Math.fma(-quotient, power, high) + (double) (digits - (long) high)) / power;
        double margin = Math.ulp(quotient) * 0x1p-30;
        double value = quotient + (correction + margin);
        return value == quotient + (correction - margin) && value < EXACT_IN_DOUBLE ? value : Double.NaN;
    }
}
