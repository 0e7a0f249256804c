package dev.windrow.internal.base;

import java.math.BigDecimal;

/** Decimals whose digits fit a long. {@link BigDecimal#unscaledValue} would make two objects to give them. */
public final class SmallDecimals {
    private static final int MOST_DIGITS = 18;

    private SmallDecimals() {}

    public static boolean isSmall(BigDecimal decimal) {
        return decimal.precision() <= MOST_DIGITS;
    }

    /** The unscaled value of a small decimal. */
    public static long digits(BigDecimal decimal) {
        return decimal.scaleByPowerOfTen(decimal.scale()).longValue();
    }
}
