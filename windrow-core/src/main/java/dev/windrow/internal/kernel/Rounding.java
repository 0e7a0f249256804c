package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code BigDecimal.setScale}, to a constant scale that is no larger than that of the values. */
final class Rounding extends Kernel {
    private final Kernel operand;
    private final int scale;
    private final RoundingMode mode;
    private final Kernel onObjects;
    private final JavaVector out = new JavaVector(BigDecimal.class);

    /** The mode is one that rounds. */
    Rounding(Kernel operand, int scale, RoundingMode mode, Kernel onObjects) {
        this.operand = operand;
        this.scale = scale;
        this.mode = mode;
        this.onObjects = onObjects;
    }

    @Override
    JavaVector compute(Selection selection) {
        JavaVector in = operand.present(selection);
        if (in.form != Form.LONGS || scale < 0 || scale > in.scale) {
            return onObjects.values(selection);
        } else if (scale == in.scale) {
            return in;
        }
        round(in.longs, Vector.powerOfTen(in.scale - scale), selection, out.startLongs(selection.size, scale));
        return out;
    }

    private void round(long[] values, long divisor, Selection selection, long[] results) {
        long ifPositive = largestDropped(divisor, RoundingMode.CEILING);
        long ifNegative = largestDropped(divisor, RoundingMode.FLOOR);
        long odd = mode == RoundingMode.HALF_EVEN ? 1 : 0;
        int[] rows = selection.rows;
        for (int i = 0, n = selection.count; i < n; i++) {
            long value = values[rows[i]];
            long quotient = value / divisor;
            long sign = (value >> 63) | 1;
            long dropped = (value < 0 ? ifNegative : ifPositive) - (quotient & odd);
            results[rows[i]] = quotient + (sign & ((dropped - sign * (value - quotient * divisor)) >> 63));
        }
    }

    /** The largest remainder that rounds towards zero, for the sign on which the given mode rounds away from it. */
    private long largestDropped(long divisor, RoundingMode away) {
        return switch (mode) {
            case HALF_UP -> divisor / 2 - 1;
            case HALF_DOWN, HALF_EVEN -> divisor / 2;
            default -> mode == RoundingMode.UP || mode == away ? 0 : divisor;
        };
    }
}
