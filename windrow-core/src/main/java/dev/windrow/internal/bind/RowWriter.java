package dev.windrow.internal.bind;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes rows apart into a batch, which it passes to a format when it is full. It keeps nothing that can change. */
public final class RowWriter {
    /** The most levels of records, lists and maps in a row. */
    public static final int DEEPEST = 500;

    private static final int LEAST_BYTES = 4 << 10;
    private static final int FIRST_ROWS = 64;

    private final Binder binder;
    private final OutputFormat.BatchWriter format;
    private final boolean column;
    private final int mostRows;
    private final IdentityHashMap<RowType, Boolean> suitable = new IdentityHashMap<>();
    private @Nullable RowType lastSuitable;
    private Batch batch;
    private ColumnFiller.Struct filler;

    /** About how many bytes the batch's values take beside their entries. */
    long bytes;

    int depth;
    final int mostBytes;

    /** Holds a small share of the allowance. */
    public RowWriter(Binder binder, OutputFormat.BatchWriter format, long allowance) {
        this.binder = binder;
        this.format = format;
        this.column = binder.isColumn();
        this.mostBytes = (int) Math.max(LEAST_BYTES, Math.min(Batch.BYTES, allowance / 8));
        int fitting = 1
                + mostBytes / Long.BYTES / Math.max(1, binder.schema().fields().size());
        // Objects of no known type may change, and cannot be copied.
        this.mostRows = binder.rowClass() == Object.class ? 1 : Math.min(Batch.ROWS, fitting);
        this.batch = Batch.boxed(binder.schema(), Math.min(FIRST_ROWS, mostRows));
        this.filler = new ColumnFiller.Struct(binder.javaType(), batch, this);
    }

    public void write(@Nullable Object row) throws IOException {
        int index = batch.size();
        if (column) {
            batch.column(0).set(index, row);
            bytes += row instanceof String text ? text.length() : 0;
        } else if (row == null) {
            throw new Failure("A row is null, which a file cannot show. Filter out nulls, or map them to a "
                    + binder.schema().name() + ".");
        } else {
            try {
                filler.put(row instanceof RowImpl given ? conformed(given) : row, index);
            } catch (BadValue e) {
                throw e.toFailure("write", binder.schema());
            }
        }
        batch.setSize(index + 1);
        if (batch.isFull() || bytes >= mostBytes) {
            NoInline.get(this::passOn);
        }
    }

    /** A row with the declared columns and types. */
    @SuppressWarnings("ReferenceEquality")
    private Object conformed(RowImpl row) throws BadValue {
        if (row.type == lastSuitable) {
            return row;
        }
        RowType declared = Objects.requireNonNull(binder.rowType());
        if (suitable.size() > FIRST_ROWS) {
            suitable.clear();
        }
        if (suitable.computeIfAbsent(row.type, declared::holds)) {
            lastSuitable = row.type;
            return row;
        }
        return Objects.requireNonNull(row.type.rule(declared.javaType()).apply(row));
    }

    /** An output may have very many small files, so the first batch is small too. */
    private Batch passOn() throws IOException {
        // Only the last row can have taken the batch past its size.
        LargeRows.meet(bytes - mostBytes);
        try {
            flush(batch);
        } catch (Failure e) {
            throw batch.size() > 1 ? e.late() : e;
        }
        if (batch.isFull() && batch.capacity() < mostRows) {
            batch = Batch.boxed(binder.schema(), mostRows);
            filler = new ColumnFiller.Struct(binder.javaType(), batch, this);
        } else {
            batch.reset();
        }
        bytes = 0;
        return batch;
    }

    private void flush(Batch rows) throws IOException {
        try {
            format.write(rows);
        } catch (BadValue e) {
            throw e.toFailure("write", binder.schema());
        }
    }

    /** Writes rows that are columns already, after those that came as objects. */
    public void writeBatch(Batch rows) throws IOException {
        flushWaiting();
        flush(rows);
    }

    private void flushWaiting() throws IOException {
        if (batch.size() > 0) {
            flush(batch);
            batch.reset();
            bytes = 0;
        }
    }

    public void finish() throws IOException {
        flushWaiting();
        format.finish();
    }
}
