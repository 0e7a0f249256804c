package dev.windrow.internal.input;

/** How finely input is cut, and how much is read at a time. Only tests use other than {@link #DEFAULT}. */
record Sizes(long leastSplit, long mostSplit, int buffer) {
    static final Sizes DEFAULT = new Sizes(1 << 20, 64 << 20, 1 << 16);

    private static final int SPLITS = 64;

    long split(long totalBytes) {
        return Math.max(leastSplit, Math.min(mostSplit, (totalBytes + SPLITS - 1) / SPLITS));
    }
}
