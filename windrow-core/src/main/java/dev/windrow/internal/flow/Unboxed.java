package dev.windrow.internal.flow;

/**
 * The kinds of number that travel as one word. The JIT removes a function's box only if it is opened at once, before
 * any check that could fail. The kinds are above 8, the largest first byte of a compact long, so that they can tag one.
 */
public final class Unboxed {
    public static final int LONG = 9;
    public static final int INTEGER = 10;
    public static final int DOUBLE = 11;

    private Unboxed() {}

    public static Object box(int kind, long word) {
        if (kind == LONG) {
            return word;
        }
        if (kind == DOUBLE) {
            return Double.longBitsToDouble(word);
        }
        return (int) word;
    }
}
