package dev.windrow.internal.kernel;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.bind.BatchColumns;
import dev.windrow.internal.bind.PartView;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.bind.RowViews;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.schema.DataType;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The batch that a program is at: its selected rows, the file's columns, and those that steps have added. A batch whose
 * rows multiply is taken in slices, each of which runs all the steps.
 */
public final class LiveBatch {
    private static final int LEAST_SPAN = 256;

    private final Selection selection = new Selection();
    private final int stored;

    /** The columns that some kernel reads. */
    final BitSet used = new BitSet();

    private final Map<Integer, RowKernels.Loader> getters = new HashMap<>();
    private @Nullable JavaVector[] columns;
    private final @Nullable PartView[] parts;
    private @Nullable BatchColumns file;
    private @Nullable Batch batch;

    /** What gives the columns of rows that come from no file. */
    private @Nullable IntFunction<@Nullable JavaVector> decoded;

    /** For each row the one of the file's batch that it came from, once it has been expanded. */
    private int @Nullable [] origins;

    /** The slice, as rows of the file's batch. */
    private int first;

    private int end;

    /** How many rows a slice starts with, so that earlier steps do not work on many that are then cut off. */
    private int span = 1 << 30;

    /** The latest type of batch whose unread columns have been found to suit. */
    private @Nullable DataType suitable;

    LiveBatch(int stored) {
        this.stored = stored;
        this.columns = new JavaVector[stored];
        this.parts = new PartView[stored];
    }

    Parameter newColumn(Class<?> type) {
        columns = Arrays.copyOf(columns, columns.length + 1);
        return new Parameter(columns.length - 1, type);
    }

    /** A column that a getter asks the file's {@code Row}s for. */
    Parameter newColumn(String name, Class<?> type) {
        Parameter column = newColumn(type);
        getters.put(column.index(), new RowKernels.Loader(this, name, type));
        return column;
    }

    /** The type of the file's {@code Row}s. */
    RowType rowType() {
        return rows().type();
    }

    RowViews rows() {
        return Objects.requireNonNull(Objects.requireNonNull(file).rows());
    }

    Batch stored() {
        return Objects.requireNonNull(batch);
    }

    void start(BatchColumns from, Batch next, int firstRow) {
        if (firstRow == 0) {
            if (from.rows() != null) {
                from.rows().startBatch();
            }
            file = from;
            batch = next;
            Arrays.fill(parts, null);
        }
        start(null, next.size(), firstRow);
    }

    void start(@Nullable IntFunction<@Nullable JavaVector> from, int size, int firstRow) {
        decoded = from;
        origins = null;
        selection.slowCalls = 0;
        Arrays.fill(columns, null);
        first = firstRow;
        end = Math.min(size, first + span);
        span += end < size ? span / 8 : 0;
        selection.selectRange(first, end, size);
    }

    /** The row of the file's batch with which the next slice starts, or the size of that batch. */
    public int end() {
        return end;
    }

    /** Keeps so many of the selected rows, and leaves the others to the next slice. They must part between two origins. */
    public void cut(int kept) {
        end = origin(selection.rows[kept]);
        span = Math.max(LEAST_SPAN, end - first);
        selection.count = kept;
    }

    public Selection selection() {
        return selection;
    }

    /** How many rows it has, selected or not. */
    public int size() {
        return selection.size;
    }

    /** How many values have been computed by a call for each, for want of a kernel. */
    public long slowCalls() {
        return selection.slowCalls;
    }

    /** The row of the file's batch that a row came from. */
    public int origin(int row) {
        return origins == null ? row : origins[row];
    }

    /** Fills a {@linkplain BatchProgram#newColumn new column}, at least at the selected rows. */
    public void set(Parameter column, JavaVector values) {
        columns[column.index()] = values;
    }

    /** Null while the rows are those of the file's batch. */
    int @Nullable [] origins() {
        return origins;
    }

    /** One of the file's columns, as it is stored. */
    PartView part(int index) {
        PartView part = parts[index];
        if (part == null) {
            part = Objects.requireNonNull(file).get(index, stored());
            parts[index] = part;
        }
        return part;
    }

    JavaVector column(int index) {
        JavaVector values = columns[index];
        if (values == null) {
            values = index >= stored
                    ? Objects.requireNonNull(getters.get(index)).get()
                    : decoded != null ? decoded.apply(index) : part(index).values();
            if (values == null) {
                throw Replay.INSTANCE;
            }
            values = origins == null ? values : pick(values, origins, size());
            columns[index] = values;
        }
        return values;
    }

    /**
     * Looks for bad values in the columns that no kernel has read, or only in those that the reader has decoded. A column
     * of the wrong type is refused whichever rows pass.
     */
    void checkColumns(boolean all) {
        Batch read = stored();
        if (Objects.requireNonNull(file).rows() != null && !rows().isSound(read, all)) {
            throw Replay.INSTANCE;
        }
        DataType type = read.type();
        for (int i = 0; i < stored; i++) {
            if (type.field(i).needed() && (all || read.isLoaded(i))) {
                if (!part(i).isSound()) {
                    throw Replay.INSTANCE;
                }
            } else if (type != suitable && !Objects.requireNonNull(file).suits(i, read)) {
                throw Replay.INSTANCE;
            }
        }
        suitable = type;
    }

    private static JavaVector pick(JavaVector values, int[] from, int count) {
        return NoInline.get(() -> Vectors.pick(values, from, count));
    }

    /** Replaces the rows by copies of selected ones, and selects them all. Row {@code i} was {@code from[i]}. */
    public void expand(int[] from, int count) {
        for (int i = 0; i < columns.length; i++) {
            JavaVector values = columns[i];
            // The file's own are picked again if a later step reads them.
            columns[i] = values == null || i < stored ? null : pick(values, from, count);
        }
        origins = origins == null ? Arrays.copyOf(from, count) : Vectors.pick(origins, from, count);
        selection.selectAll(count);
    }
}
