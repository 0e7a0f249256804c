package dev.windrow.internal.kernel;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows of a batch, in ascending order. Once it is filled it only narrows, so what was computed for it stays good. */
public final class Selection {
    /** It has room for one more than the batch has. */
    public int[] rows = {};

    public int count;

    /** The rows in the batch. */
    int size;

    /** How often it has been filled. */
    long version;

    /** How many values have been computed one by one for it and its subsets, in this batch. */
    long slowCalls;

    private @Nullable Selection parent;

    private int[] ascending = {};

    Selection() {}

    void selectAll(int batchSize) {
        start(batchSize, null);
        if (ascending.length < batchSize) {
            ascending = new int[rows.length];
            Arrays.setAll(ascending, row -> row);
        }
        System.arraycopy(ascending, 0, rows, 0, batchSize);
        count = batchSize;
    }

    /** Starts an empty subset of another, which must not narrow while this is in use. */
    void startWithin(Selection whole) {
        start(whole.size, whole);
    }

    Selection copyOf(Selection whole) {
        startWithin(whole);
        System.arraycopy(whole.rows, 0, rows, 0, whole.count);
        count = whole.count;
        return this;
    }

    private void start(int batchSize, @Nullable Selection whole) {
        if (rows.length <= batchSize) {
            rows = new int[Math.max(batchSize + 1, 2 * rows.length)];
        }
        size = batchSize;
        parent = whole;
        count = 0;
        version++;
    }

    void countSlowCalls() {
        Selection whole = this;
        while (whole.parent != null) {
            whole = whole.parent;
        }
        whole.slowCalls += count;
    }

    /** Keeps the rows whose words are no greater than a bound. */
    public void keepAtMost(long[] words, long bound) {
        Comparison.bound(words, bound, Comparison.LESS | Comparison.EQUAL, this);
    }

    /** Drops the rows of a subset. */
    void remove(Selection subset) {
        if (subset.count == 0 || subset.count == count) {
            count -= subset.count;
            return;
        }
        int[] mine = rows;
        int[] dropped = subset.rows;
        dropped[subset.count] = Integer.MAX_VALUE;
        int kept = 0;
        for (int i = 0, n = count; i < n; i++) {
            int row = mine[i];
            mine[kept] = row;
            kept += (row - dropped[i - kept]) >>> 31;
        }
        count = kept;
    }

    /** Whether it is a subset of the rows that another had after it was filled for that time. */
    boolean isWithin(@Nullable Selection other, long otherVersion) {
        for (Selection each = this; each != null; each = each.parent) {
            if (each == other) {
                return each.version == otherVersion;
            }
        }
        return false;
    }
}
