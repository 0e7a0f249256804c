package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.bind.RowReader;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.parquet.read.ReadBudget;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.stage.KeyHash;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of equality deletes, each with the latest sequence number that deleted it. Once loaded, threads may share it. */
final class DeletedKeys {
    static final int LEAST_BYTES_EACH = 96;

    private final TableProjection columns;
    private final KeyTable keys = new KeyTable(KeyHash.FULL);
    private long[] sequences = new long[16];

    @FunctionalInterface
    interface Use {
        void run() throws IOException;
    }

    @FunctionalInterface
    private interface Visitor {
        void accept(@Nullable Object key, long position) throws IOException;
    }

    DeletedKeys(TableProjection columns) {
        this.columns = columns;
    }

    /** Adds a file's keys. Whenever they fill the room, they are used and then forgotten. */
    void load(EqualityDeletes.KeyFile deletes, TaskScope task, long room, Use whenFull) throws IOException {
        KeyEncoder encoder = new KeyEncoder(task.newCoder(), KeyHash.FULL);
        visit(new ProjectedFile(deletes.file(), columns), 0, Long.MAX_VALUE, task, (key, position) -> {
            encoder.set(key);
            int slot = keys.find(encoder);
            if (slot >= 0) {
                sequences[slot] = Math.max(sequences[slot], deletes.sequence());
                return;
            }
            slot = keys.insert(slot, encoder, key);
            sequences = slot < sequences.length ? sequences : Arrays.copyOf(sequences, 2 * slot);
            sequences[slot] = deletes.sequence();
            if (keys.heapBytes() > room) {
                whenFull.run();
                keys.clear();
            }
        });
    }

    /** Sets the bits of the rows in a range of a data file that were deleted after its sequence number. */
    void mark(ProjectedFile data, long start, long end, long sequence, TaskScope task, BitSet deleted)
            throws IOException {
        KeyEncoder encoder = new KeyEncoder(task.newCoder(), KeyHash.FULL);
        if (keys.size() > 0) {
            visit(data, start, end, task, (key, position) -> {
                encoder.set(key);
                int slot = keys.find(encoder);
                if (slot >= 0 && sequences[slot] > sequence) {
                    DeletedRows.set(deleted, position);
                }
            });
        }
    }

    private void visit(ProjectedFile file, long start, long end, TaskScope task, Visitor visitor) throws IOException {
        ReadBudget budget = ReadBudget.of(ProjectedFile.BUFFER_BYTES, task.allowance(), 2, task.spills());
        TableBatches batches =
                file.open(task.storage(), budget, start, end, ScanFilter.all(), new Skipped(), new BitSet());
        try (RowReader rows = file.rows(batches, task)) {
            for (Batch batch = rows.peek(); batch != null; batch = rows.peek()) {
                task.checkCancelled();
                Vector only = isOneColumnAsItIs(batch) ? batch.column(0) : null;
                for (int row = 0, size = batch.size(); row < size; row++) {
                    visitor.accept(
                            only == null ? key((Row) Objects.requireNonNull(rows.next())) : exact(only.get(row)),
                            batches.position(row));
                }
                rows.skipBatch();
            }
        } catch (BadValue e) {
            throw Failure.of(e).reading(file.name());
        }
    }

    /** Whether the key needs no row to be built, which would also convert it. */
    private boolean isOneColumnAsItIs(Batch batch) {
        Kind kind = columns.wanted.field(0).kind();
        return columns.wanted.fields().size() == 1
                && !kind.isNested()
                && batch.column(0).type().kind() == kind;
    }

    private @Nullable Object key(Row row) {
        List<@Nullable Object> key = new ArrayList<>();
        flatten(row, columns.wanted, key);
        return key.size() == 1 ? key.get(0) : key;
    }

    /** Null equals null here, and the fields of a null struct are null. */
    private static void flatten(@Nullable Row row, DataType type, List<@Nullable Object> key) {
        for (int i = 0; i < type.fields().size(); i++) {
            Object value = row == null ? null : row.values().get(i);
            if (type.field(i).kind() == Kind.STRUCT) {
                flatten((Row) value, type.field(i).type(), key);
            } else {
                key.add(exact(value));
            }
        }
    }

    /** Iceberg tells the two zeros apart. */
    private static @Nullable Object exact(@Nullable Object value) {
        return value instanceof Double || value instanceof Float
                ? Long.valueOf(Double.doubleToLongBits(((Number) value).doubleValue()))
                : value;
    }
}
