package dev.windrow.internal.format.tree;

import dev.windrow.internal.format.cell.CellKind;
import java.math.BigDecimal;
import java.util.Locale;

/** Converts a number from a file to a declared type, unless that would change it. */
public final class ExactNumbers {
    private ExactNumbers() {}

    /** A float or double counts as the number if it is exactly that, or if that is how it is printed. */
    public static Object convert(BigDecimal value, CellKind kind) throws BadValue {
        try {
            return switch (kind) {
                case BYTE -> Byte.valueOf(value.byteValueExact());
                case SHORT -> Short.valueOf(value.shortValueExact());
                case INT -> Integer.valueOf(value.intValueExact());
                case LONG -> Long.valueOf(value.longValueExact());
                case BIG_INTEGER -> value.toBigIntegerExact();
                case FLOAT -> same(value.floatValue(), value);
                case DOUBLE -> same(value.doubleValue(), value);
                default -> value;
            };
        } catch (ArithmeticException e) {
            throw new BadValue(value + " does not fit the type "
                    + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                    + " without loss. Declare a wider type, such as long or BigDecimal.");
        }
    }

    private static Number same(Number real, BigDecimal value) {
        if (!Double.isFinite(real.doubleValue())
                || (new BigDecimal(real.doubleValue()).compareTo(value) != 0
                        && new BigDecimal(real.toString()).compareTo(value) != 0)) {
            throw new ArithmeticException();
        }
        return real;
    }
}
