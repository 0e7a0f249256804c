package dev.windrow.internal.parquet.mapping;

/** The arithmetic of decimals and of times, which both count in powers of ten. */
public final class Units {
    /** The most decimal digits that always fit a {@code long}. */
    public static final int LONG_DIGITS = 18;

    public static final int NANO_DIGITS = 9;
    public static final long SECONDS_IN_A_DAY = 86_400;

    /** The Julian day of 1970-01-01. An INT96 is eight bytes of nanoseconds in the day, and four of Julian day. */
    public static final int JULIAN_EPOCH = 2_440_588;

    private static final long[] POWERS = new long[LONG_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = 10 * POWERS[i - 1];
        }
    }

    private Units() {}

    public static long powerOfTen(int exponent) {
        return POWERS[exponent];
    }
}
