package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.parquet.read.ReadBudget;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.util.ContentFileUtil;

/** Turns the position deletes that apply to a data file into one bit for each of its rows. */
public final class DeletedRows {
    private static final TableProjection POSITIONS = TableProjection.of(
            Row.class, new Schema(MetadataColumns.DELETE_FILE_PATH, MetadataColumns.DELETE_FILE_POS), null);

    private DeletedRows() {}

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
}
