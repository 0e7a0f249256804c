package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.BatchReader;
import dev.windrow.internal.iceberg.schema.TableValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.MetadataColumns;
import org.jspecify.annotations.Nullable;

/** A file's batches as the table has them: with the values that the metadata gives, and without deleted rows. */
final class TableBatches implements BatchReader, Batch.Loader {
    private final BatchReader stored;
    private final Closeable handle;
    private final TableFile file;
    private final MatchedFile matched;
    private final List<ColumnBinding> columns;
    private final BitSet deleted;
    private final boolean[] filled;
    private final boolean fills;
    private final @Nullable Vector[] vectors;
    private final Gatherer[] gatherers;
    private final Map<Integer, Vector> constants = new HashMap<>();
    private @Nullable Batch whole;
    private @Nullable Batch batch;

    /** The rows of the stored batch that are left, if some are not. */
    private int[] rows = {};

    private boolean thinned;

    TableBatches(
            BatchReader stored,
            Closeable handle,
            TableFile file,
            MatchedFile matched,
            List<ColumnBinding> columns,
            BitSet deleted) {
        this.stored = stored;
        this.handle = handle;
        this.file = file;
        this.matched = matched;
        this.columns = columns;
        this.deleted = deleted;
        this.filled = new boolean[columns.size()];
        this.vectors = new Vector[filled.length];
        this.gatherers = new Gatherer[filled.length];
        boolean any = false;
        for (int i = 0; i < filled.length; i++) {
            filled[i] = matched.isFilled(columns.get(i));
            any |= filled[i];
        }
        this.fills = any;
    }

    @Override
    public @Nullable Batch next() throws IOException {
        Arrays.fill(vectors, null);
        for (Batch next = stored.next(); next != null; next = stored.next()) {
            int left = select(next);
            if (!thinned && !fills) {
                return next;
            }
            if (left > 0) {
                whole = next;
                batch = batch == null ? start(next) : batch;
                batch.setSize(left);
                return batch;
            }
        }
        return null;
    }

    private Batch start(Batch first) {
        Arrays.setAll(gatherers, field -> new Gatherer(first.capacity()));
        Batch own = new Batch(first.type(), vectors, first.capacity());
        own.setLoader(this);
        return own;
    }

    private int select(Batch next) {
        int size = next.size();
        int first = (int) Math.min(stored.rowsBefore(), Integer.MAX_VALUE - size);
        long[] words = deleted.get(first, first + size).toLongArray();
        thinned = words.length > 0;
        if (!thinned) {
            return size;
        }
        rows = rows.length > size ? rows : new int[next.capacity() + 1];
        int left = 0;
        for (int row = 0; row < size; row += Long.SIZE) {
            left = select(
                    row / Long.SIZE < words.length ? words[row / Long.SIZE] : 0,
                    row,
                    Math.min(size, row + Long.SIZE),
                    rows,
                    left);
        }
        return left;
    }

    private static int select(long gone, int from, int to, int[] rows, int before) {
        int left = before;
        for (int row = from; row < to; row++) {
            rows[left] = row;
            left += (int) (~gone >>> row) & 1;
        }
        return left;
    }

    @Override
    public Vector load(int field) {
        Batch from = Objects.requireNonNull(whole);
        Vector all = filled[field]
                ? fill(from.column(field), columns.get(field), from.size(), from.capacity())
                : from.column(field);
        return thinned
                ? gatherers[field].gather(
                        all, rows, Objects.requireNonNull(batch).size())
                : all;
    }

    private Vector fill(Vector in, ColumnBinding binding, int count, int capacity) {
        int id = binding.id();
        if (id == MetadataColumns.ROW_POSITION.fieldId()) {
            return counted(in, stored.rowsBefore(), 1, count, capacity);
        } else if (id == MetadataColumns.ROW_ID.fieldId()
                || id == MetadataColumns.LAST_UPDATED_SEQUENCE_NUMBER.fieldId()) {
            return lineage(in, id, count, capacity);
        } else if (matched.absent.containsKey(id)) {
            return constants.compute(
                    id,
                    (unused, known) -> known != null && known.capacity() >= capacity
                            ? known
                            : TableValues.constant(
                                    Objects.requireNonNull(binding.column()), matched.absent.get(id), capacity));
        } else if (in.form() != Vector.Form.NESTED) {
            return in;
        }
        Vector[] children = new Vector[binding.children().size()];
        Arrays.setAll(children, i -> fill(in.child(i), binding.children().get(i), in.childCount(), in.childCount()));
        Vector nested = Vector.nested(in.type(), in.starts, in.lengths, children, in.childCount());
        nested.nulls = in.nulls;
        return nested;
    }

    /** A row that has no lineage of its own inherits it from its file. */
    private Vector lineage(Vector in, int id, int count, int capacity) {
        if (!(file.constants().get(MetadataColumns.ROW_ID.fieldId()) instanceof Long firstId
                && file.constants().get(id) instanceof Long start)) {
            return in;
        }
        return id == MetadataColumns.ROW_ID.fieldId()
                ? counted(in, firstId + stored.rowsBefore(), 1, count, capacity)
                : counted(in, start, 0, count, capacity);
    }

    /** The stored numbers, and in place of each null one that is counted from the batch's first row. */
    private static Vector counted(Vector in, long first, int step, int count, int capacity) {
        Vector out = Vector.flat(DataType.of(Kind.LONG), capacity);
        for (int row = 0; row < count; row++) {
            out.longs[row] = in.isNull(row) ? first + (long) step * row : number(in, row);
        }
        return out;
    }

    /** Takes a row that is not null. */
    static long number(Vector in, int row) {
        return in.form() == Vector.Form.DICTIONARY
                ? Objects.requireNonNull(in.dictionary).longs[(int) in.longs[row]]
                : in.longs[row];
    }

    private int storedRow(int row) {
        return thinned ? rows[row] : row;
    }

    /** The place in the file of a row of the latest batch, from 0. */
    long position(int row) {
        return stored.rowsBefore() + storedRow(row);
    }

    @Override
    public String place(int row) {
        return stored.place(storedRow(row));
    }

    @Override
    public String place(int row, int column, BadValue bad) {
        return stored.place(storedRow(row), column, bad);
    }

    @Override
    public void close() throws IOException {
        try (handle) {
            stored.close();
        }
    }
}
