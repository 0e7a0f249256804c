package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import org.jspecify.annotations.Nullable;

/** Some rows of a batch, in ascending order. Once it is filled it only narrows, so what was computed for it stays good. */
public final class Selection {
    private static final int MOST_SHARED = 1 << 18;

    private static volatile int[] ascending = {};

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

    /** All zero between calls. */
    private byte[] marks = {};

    Selection() {}

    void selectAll(int batchSize) {
        selectRange(0, batchSize, batchSize);
    }

    void selectRange(int from, int to, int batchSize) {
        start(batchSize, null);
        count = to - from;
        System.arraycopy(ascending(to), from, rows, 0, count);
    }

    /** At least so many numbers, from 0 on. Threads share them, so they must not be changed. */
    public static int[] ascending(int size) {
        int[] known = ascending;
        return known.length >= size ? known : NoInline.get(() -> countTo(size));
    }

    private static int[] countTo(int size) {
        int[] numbers = new int[Math.max(size, Math.min(MOST_SHARED, 2 * size))];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = i;
        }
        ascending = size <= MOST_SHARED ? numbers : ascending;
        return numbers;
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

    /** The batch's own selection, of which this may be a subset. */
    Selection whole() {
        Selection whole = this;
        while (whole.parent != null) {
            whole = whole.parent;
        }
        return whole;
    }

    void countSlowCalls() {
        whole().slowCalls += count;
    }

    /** Keeps the rows whose words are no greater than a bound. */
    public void keepAtMost(long[] words, long bound) {
        Comparison.bound(words, bound, Comparison.LESS | Comparison.EQUAL, this);
    }

    /** Drops the rows of a subset. */
    void remove(Selection subset) {
        if (subset.count == 0 || subset.count == count) {
            count -= subset.count;
        } else {
            NoInline.run(() -> removeSome(subset));
        }
    }

    /** Marks make each row's test independent of the one before, which a merge of the two lists would wait for. */
    private void removeSome(Selection subset) {
        marks = marks.length < size ? new byte[rows.length] : marks;
        byte[] dropped = marks;
        for (int i = 0; i < subset.count; i++) {
            dropped[subset.rows[i]] = 1;
        }
        int[] mine = rows;
        int kept = 0;
        for (int i = 0, n = count; i < n; i++) {
            int row = mine[i];
            mine[kept] = row;
            kept += 1 - dropped[row];
            dropped[row] = 0;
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
