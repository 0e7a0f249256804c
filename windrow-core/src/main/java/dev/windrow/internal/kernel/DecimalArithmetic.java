package dev.windrow.internal.kernel;

import dev.windrow.internal.base.SmallDecimals;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.expression.Operator;
import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds, subtracts or multiplies decimals, with the scale that Java gives: as longs if all fit, and else as objects. */
final class DecimalArithmetic extends Kernel {
    private final Operator operator;
    private final Kernel left;
    private final Kernel right;
    private final JavaVector out = new JavaVector(BigDecimal.class);

    DecimalArithmetic(Operator operator, Kernel left, Kernel right) {
        this.operator = operator;
        this.left = left;
        this.right = right;
    }

    @Override
    JavaVector compute(Selection selection) {
        JavaVector a = left.presentDecimals(selection);
        JavaVector b = right.presentDecimals(selection);
        if (!a.hasUnscaled() || !b.hasUnscaled() || !longs(a, b, selection)) {
            objects(left.objects(selection), right.objects(selection), selection);
        }
        return out;
    }

    private boolean longs(JavaVector a, JavaVector b, Selection selection) {
        int sign = operator == Operator.ADD ? 1 : -1;
        if (a.form == Form.LONGS && b.form == Form.LONGS) {
            return operator == Operator.MULTIPLY ? multiply(a, b, selection, out) : add(a, b, sign, selection, out);
        }
        out.startLongs(selection.size, 0);
        out.scales = out.scales.length < out.longs.length ? new byte[out.longs.length] : out.scales;
        out.form = Form.UNALIGNED;
        return operator == Operator.MULTIPLY ? multiplyUnaligned(a, b, selection) : addUnaligned(a, b, sign, selection);
    }

    private boolean addUnaligned(JavaVector a, JavaVector b, int sign, Selection selection) {
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int scale = Math.max(a.scaleAt(row), b.scaleAt(row));
            long x = Vector.withZeros(a.longs[row], scale - a.scaleAt(row));
            long y = Vector.withZeros(b.longs[row], scale - b.scaleAt(row));
            if (x == Long.MIN_VALUE || y == Long.MIN_VALUE || !SmallDecimals.canAdd(x, sign * y)) {
                return false;
            }
            out.longs[row] = x + sign * y;
            out.scales[row] = (byte) scale;
        }
        return true;
    }

    private boolean multiplyUnaligned(JavaVector a, JavaVector b, Selection selection) {
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int scale = a.scaleAt(row) + b.scaleAt(row);
            long product = a.longs[row] * b.longs[row];
            if (scale > Vector.LONG_DIGITS || Math.multiplyHigh(a.longs[row], b.longs[row]) != product >> 63) {
                return false;
            }
            out.longs[row] = product;
            out.scales[row] = (byte) scale;
        }
        return true;
    }

    /** Gives {@code a + sign * b} at the larger scale, and says whether no row can have overflowed. */
    static boolean add(JavaVector a, JavaVector b, int sign, Selection selection, JavaVector sums) {
        int scale = Math.max(a.scale, b.scale);
        long leftPower = Vector.powerOfTen(scale - a.scale);
        long rightPower = sign * Vector.powerOfTen(scale - b.scale);
        long[] x = a.longs;
        long[] y = b.longs;
        long[] out = sums.startLongs(selection.size, scale);
        int[] rows = selection.rows;
        long leftBits = 0;
        long rightBits = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            leftBits |= x[row] ^ (x[row] >> 63);
            rightBits |= y[row] ^ (y[row] >> 63);
            out[row] = x[row] * leftPower + y[row] * rightPower;
        }
        return Math.max(width(leftBits) + width(leftPower), width(rightBits) + width(Math.abs(rightPower))) <= 62;
    }

    private static boolean multiply(JavaVector a, JavaVector b, Selection selection, JavaVector products) {
        long[] x = a.longs;
        long[] y = b.longs;
        long[] out = products.startLongs(selection.size, a.scale + b.scale);
        int[] rows = selection.rows;
        long leftBits = 0;
        long rightBits = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            leftBits |= x[row] ^ (x[row] >> 63);
            rightBits |= y[row] ^ (y[row] >> 63);
            out[row] = x[row] * y[row];
        }
        return width(leftBits) + width(rightBits) <= 62 && products.scale <= Vector.LONG_DIGITS;
    }

    /** No value whose bits are among these is further from zero than two to this power. */
    private static int width(long bits) {
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }

    private void objects(@Nullable Object[] a, @Nullable Object[] b, Selection selection) {
        out.start(selection.size);
        try {
            for (int i = 0; i < selection.count; i++) {
                int row = selection.rows[i];
                BigDecimal x = (BigDecimal) Objects.requireNonNull(a[row]);
                BigDecimal y = (BigDecimal) Objects.requireNonNull(b[row]);
                out.objects[row] = operator == Operator.MULTIPLY
                        ? x.multiply(y)
                        : operator == Operator.ADD ? x.add(y) : x.subtract(y);
            }
        } catch (ArithmeticException e) {
            throw Replay.INSTANCE;
        }
    }
}
