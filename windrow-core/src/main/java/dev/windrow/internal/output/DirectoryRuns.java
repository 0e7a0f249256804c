package dev.windrow.internal.output;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.kernel.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Orders the rows of a batch by directory, and otherwise keeps their order. */
final class DirectoryRuns {
    private static final int RECENT_BITS = 13;

    /** So many values are remembered, which leaves half of their table free. */
    private static final int MOST_RECENT = 1 << (RECENT_BITS - 1);

    /** The {@link #rows} from {@code start} up to {@code end}. */
    static final class Run {
        final String directory;
        int start;
        int end;

        /** Its place among the batch's runs, unless another is there. */
        private int number;

        private Run(String directory) {
            this.directory = directory;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Recent(@Nullable Object[] values, Run run) {}

    private final Function<@Nullable Object[], String> naming;
    private final Map<String, Run> known = new HashMap<>();
    private @Nullable Recent[] recent = new Recent[1 << RECENT_BITS];
    private int recentCount;
    private int[] numbers = {};

    final List<Run> runs = new ArrayList<>();
    int[] rows = {};

    /** Takes what gives the directory for a value of each partition column. */
    DirectoryRuns(Function<@Nullable Object[], String> naming) {
        this.naming = naming;
    }

    /** Takes the values of each partition column, by row. */
    void deal(Selection selection, @Nullable Object[][] values) {
        if (known.size() > MOST_RECENT) {
            known.clear();
            recent = new Recent[recent.length];
            recentCount = 0;
        }
        if (rows.length < selection.count) {
            rows = new int[Math.max(selection.count, 2 * numbers.length)];
            numbers = new int[rows.length];
        }
        runs.clear();
        NoInline.run(() -> count(selection.rows, selection.count, values));
        int start = 0;
        for (Run run : runs) {
            run.start = start;
            start += run.end;
            run.end = run.start;
        }
        NoInline.run(() -> place(selection.rows, selection.count));
    }

    /** Leaves each run's number of rows as its end. */
    private void count(int[] selected, int count, @Nullable Object[][] values) {
        for (int i = 0; i < count; i++) {
            Run run = runOf(values, selected[i]);
            if (run.number >= runs.size() || runs.get(run.number) != run) {
                run.number = runs.size();
                run.end = 0;
                runs.add(run);
            }
            run.end++;
            numbers[i] = run.number;
        }
    }

    private void place(int[] selected, int count) {
        for (int i = 0; i < count; i++) {
            rows[runs.get(numbers[i]).end++] = selected[i];
        }
    }

    private Run runOf(@Nullable Object[][] values, int row) {
        int hash = 0;
        for (@Nullable Object[] column : values) {
            hash = (hash + Objects.hashCode(column[row])) * 0x9E3779B9;
        }
        int slot = hash >>> (Integer.SIZE - RECENT_BITS);
        for (Recent seen = recent[slot]; seen != null; seen = recent[slot]) {
            if (matches(seen.values, values, row)) {
                return seen.run;
            }
            slot = (slot + 1) & (recent.length - 1);
        }
        int free = slot;
        return NoInline.get(() -> lookUp(values, row, free));
    }

    private static boolean matches(@Nullable Object[] seen, @Nullable Object[][] values, int row) {
        for (int column = 0; column < seen.length; column++) {
            if (!Objects.equals(seen[column], values[column][row])) {
                return false;
            }
        }
        return true;
    }

    private Run lookUp(@Nullable Object[][] values, int row, int slot) {
        @Nullable Object[] own = new Object[values.length];
        boolean usual = true;
        for (int column = 0; column < own.length; column++) {
            own[column] = values[column][row];
            usual &= own[column] == null || PartitionColumn.isUsual(own[column]);
        }
        Run run = known.computeIfAbsent(naming.apply(own), Run::new);
        if (usual && recentCount < MOST_RECENT) {
            recentCount++;
            recent[slot] = new Recent(own, run);
        }
        return run;
    }
}
