package dev.windrow.internal.kernel;

import dev.windrow.internal.batch.JavaVector;

/**
 * An operation on two whole numbers or two doubles. An int's result is a long's, cut off, and a float's is a double's,
 * rounded, so neither needs loops of its own.
 */
final class WordArithmetic extends Kernel {
    enum Op {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER,
        MIN,
        MAX,
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        SHIFT_LEFT,
        SHIFT_RIGHT,
        SHIFT_RIGHT_UNSIGNED,
        FLOOR_DIV,
        FLOOR_MOD
    }

    /** A loop for one operation over a range takes so many rows in the time that the general one takes one. */
    private static final int DENSE = 8;

    private final Op op;
    private final Kernel left;
    private final Kernel right;
    private final JavaVector out;

    /** The high bits of a long that the type lacks. */
    private final int unused;

    /** The type is int, long or double. */
    WordArithmetic(Op op, Class<?> type, Kernel left, Kernel right) {
        this.op = op;
        this.left = left;
        this.right = right;
        this.out = new JavaVector(type);
        this.unused = type == int.class ? Integer.SIZE : 0;
    }

    @Override
    JavaVector compute(Selection selection) {
        long[] a = left.present(selection).longs;
        long[] b = right.present(selection).longs;
        long[] results = out.startLongs(selection.size, 0);
        if (out.type == Double.class) {
            reals(a, b, selection.rows, selection.count, results);
            return out;
        }
        int from = selection.count == 0 ? 0 : selection.rows[0];
        int to = selection.count == 0 ? 0 : selection.rows[selection.count - 1] + 1;
        // The rows between those of a subset may hold results for another subset, which must stay.
        int widest = selection.whole() == selection ? DENSE * selection.count : selection.count;
        if (to - from <= widest && throughout(a, b, from, to, results)) {
            if (unused > 0) {
                toInts(results, from, to);
            }
            return out;
        }
        try {
            wholes(a, b, selection.rows, selection.count, results);
        } catch (ArithmeticException zeroDivisor) {
            throw Replay.INSTANCE;
        }
        return out;
    }

    /** Computes every row of a range, selected or not, if the operation is a common one that cannot fail. */
    private boolean throughout(long[] a, long[] b, int from, int to, long[] results) {
        if (op == Op.ADD) {
            add(a, b, from, to, results);
        } else if (op == Op.SUBTRACT) {
            subtract(a, b, from, to, results);
        } else if (op == Op.MULTIPLY) {
            multiply(a, b, from, to, results);
        } else if (op == Op.BIT_AND) {
            and(a, b, from, to, results);
        } else {
            return false;
        }
        return true;
    }

    private static void add(long[] a, long[] b, int from, int to, long[] results) {
        for (int row = from; row < to; row++) {
            results[row] = a[row] + b[row];
        }
    }

    private static void subtract(long[] a, long[] b, int from, int to, long[] results) {
        for (int row = from; row < to; row++) {
            results[row] = a[row] - b[row];
        }
    }

    private static void multiply(long[] a, long[] b, int from, int to, long[] results) {
        for (int row = from; row < to; row++) {
            results[row] = a[row] * b[row];
        }
    }

    private static void and(long[] a, long[] b, int from, int to, long[] results) {
        for (int row = from; row < to; row++) {
            results[row] = a[row] & b[row];
        }
    }

    private static void toInts(long[] results, int from, int to) {
        for (int row = from; row < to; row++) {
            results[row] = (int) results[row];
        }
    }

    private void wholes(long[] a, long[] b, int[] rows, int count, long[] results) {
        Op chosen = op;
        int cut = unused;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            results[row] = whole(chosen, a[row], b[row], cut) << cut >> cut;
        }
    }

    private static long whole(Op op, long a, long b, int unused) {
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case BIT_AND -> a & b;
            case BIT_OR -> a | b;
            case BIT_XOR -> a ^ b;
            case SHIFT_LEFT -> a << (b & (63 - unused));
            case SHIFT_RIGHT -> a >> (b & (63 - unused));
            case SHIFT_RIGHT_UNSIGNED -> (a & (-1L >>> unused)) >>> (b & (63 - unused));
            case FLOOR_DIV -> Math.floorDiv(a, b);
            case FLOOR_MOD -> Math.floorMod(a, b);
        };
    }

    private void reals(long[] a, long[] b, int[] rows, int count, long[] results) {
        Op chosen = op;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            double result = real(chosen, Double.longBitsToDouble(a[row]), Double.longBitsToDouble(b[row]));
            results[row] = Double.doubleToRawLongBits(result);
        }
    }

    private static double real(Op op, double a, double b) {
        return switch (op) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case REMAINDER -> a % b;
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            default -> throw new AssertionError(op);
        };
    }
}
