package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.parquet.read.ReadBudget;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/** Turns all the deletes that apply to a data file into one bit for each of its rows. */
public final class DeletedRows {
    private static final TableProjection POSITIONS = TableProjection.of(
            Row.class, new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS), null);

    /** About what a key takes in a set, and each of its values beside its text. */
    private static final int KEY_BYTES = 64;

    private static final int LEAST_HELD_BYTES = 1 << 20;

    private DeletedRows() {}

    static BitSet of(TableFile file, TaskScope task) throws IOException {
        BitSet deleted = byPosition(file, task.storage());
        for (TableFile.EqualityDeletes deletes : file.equalityDeletes()) {
            new Comparer(new ProjectedFile(file, deletes.columns()), task, deleted).run(deletes.files());
        }
        return deleted;
    }

    /** The rows that deletion vectors and position delete files name. */
    public static BitSet byPosition(TableFile file, Storage storage) throws IOException {
        BitSet deleted = new BitSet();
        for (TableFile.PositionDeletes each : file.positionDeletes()) {
            DeleteFile deletes = each.entry();
            try {
                if (ContentFileUtil.isDV(deletes)) {
                    byte[] vector = new byte[Math.toIntExact(deletes.contentSizeInBytes())];
                    try (Storage.Handle in = storage.openHandle(each.file().place())) {
                        in.read(deletes.contentOffset(), vector, 0, vector.length);
                    }
                    PositionDeleteIndex.deserialize(vector, deletes).forEach(position -> set(deleted, position));
                } else {
                    readPositions(each, file.location(), storage, deleted);
                }
            } catch (IOException | BadValue | IllegalArgumentException | Failure e) {
                throw Failure.of(e).reading(Secrets.hide(deletes.location()));
            }
        }
        return deleted;
    }

    private static void readPositions(
            TableFile.PositionDeletes deletes, String dataFile, Storage storage, BitSet deleted)
            throws IOException, BadValue {
        boolean own = dataFile.equals(ContentFileUtil.referencedDataFileLocation(deletes.entry()));
        ScanFilter filter = own
                ? ScanFilter.all()
                : ScanFilter.in(List.of(MetadataColumns.DELETE_FILE_PATH.name()), List.of(dataFile), false);
        try (TableBatches batches = new ProjectedFile(deletes.file(), POSITIONS)
                .open(
                        storage,
                        ReadBudget.unlimited(ProjectedFile.BUFFER_BYTES),
                        0,
                        Long.MAX_VALUE,
                        filter,
                        new Skipped(),
                        new BitSet())) {
            for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
                Vector positions = batch.column(1);
                for (int row = 0; row < batch.size(); row++) {
                    if (own || dataFile.equals(batch.column(0).get(row))) {
                        set(deleted, TableBatches.number(positions, row));
                    }
                }
            }
        }
    }

    public static void set(BitSet deleted, long position) {
        if (position < 0 || position > Integer.MAX_VALUE - (1 << 16)) {
            throw new Failure(
                    "Row " + position
                            + " of a data file is deleted, but Windrow deletes only among a file's first 2 billion. Write smaller files.");
        }
        deleted.set((int) position);
    }

    /** Holds as many deleted keys as fit, reads the data file's keys against them, and goes on with the next. */
    private static final class Comparer {
        private final ProjectedFile data;
        private final TaskScope task;
        private final BitSet deleted;
        private final Set<List<@Nullable Object>> keys = new HashSet<>();
        private long held;

        Comparer(ProjectedFile data, TaskScope task, BitSet deleted) {
            this.data = data;
            this.task = task;
            this.deleted = deleted;
        }

        void run(List<TableFile> files) throws IOException {
            for (TableFile file : files) {
                visit(new ProjectedFile(file, data.projection), (row, position) -> hold(key(row)));
            }
            compare();
        }

        private void hold(List<@Nullable Object> key) throws IOException {
            keys.add(key);
            held += KEY_BYTES;
            for (Object value : key) {
                held += KEY_BYTES
                        + (value instanceof String text
                                ? 2L * text.length()
                                : value instanceof ByteBuffer bytes ? bytes.remaining() : 0);
            }
            if (held > Math.max(LEAST_HELD_BYTES, task.allowance())) {
                compare();
            }
        }

        private void compare() throws IOException {
            if (!keys.isEmpty()) {
                visit(data, (row, position) -> {
                    if (keys.contains(key(row))) {
                        set(deleted, position);
                    }
                });
            }
            keys.clear();
            held = 0;
        }

        private void visit(ProjectedFile file, ProjectedFile.Visitor visitor) throws IOException {
            ReadBudget budget = ReadBudget.of(ProjectedFile.BUFFER_BYTES, task.allowance(), 2, task.spills());
            file.visit(
                    file.open(task.storage(), budget, 0, Long.MAX_VALUE, ScanFilter.all(), new Skipped(), new BitSet()),
                    task,
                    visitor);
        }

        private List<@Nullable Object> key(Object row) {
            List<@Nullable Object> key = new ArrayList<>(1);
            flatten((Row) row, data.projection.wanted, key);
            return key;
        }

        /** Null equals null here, and the fields of a null struct are null. */
        private static void flatten(@Nullable Row row, DataType type, List<@Nullable Object> key) {
            for (int i = 0; i < type.fields().size(); i++) {
                Object value = row == null ? null : row.values().get(i);
                if (type.field(i).kind() == Kind.STRUCT) {
                    flatten((Row) value, type.field(i).type(), key);
                } else {
                    key.add(
                            value instanceof byte[] bytes
                                    ? ByteBuffer.wrap(bytes)
                                    : value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value);
                }
            }
        }
    }
}
