package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.storage.Storage;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a table, and what the metadata adds to it.
 *
 * @param location as the metadata spells it
 * @param place the same as the driver resolved it, since a worker may not know the default file system
 * @param constants by field id, as the metadata has them: identity partitions, the start of row lineage and {@link #INDEX}
 * @param positionDeletes deletion vectors and position delete files
 */
public record TableFile(
        String location,
        URI place,
        long size,
        Map<Integer, @Nullable Object> constants,
        List<PositionDeletes> positionDeletes,
        List<EqualityDeletes> equalityDeletes)
        implements Serializable {
    /** A column that every file has: its place in the list of files that is read. The id is in the range for metadata. */
    public static final NestedField INDEX =
            NestedField.optional(Integer.MAX_VALUE - 200, "_file_index", Types.IntegerType.get());

    /** A deletion vector or a position delete file, and the file that holds it. */
    public record PositionDeletes(DeleteFile entry, TableFile file) implements Serializable {}

    /** A file that nothing is added to. */
    public static TableFile plain(Storage storage, String location, long size) {
        return new TableFile(location, StorageIO.locate(storage, location), size, Map.of(), List.of(), List.of());
    }

    /** Refuses what is neither plain Parquet nor a deletion vector. */
    public static TableFile plain(Storage storage, ContentFile<?> file) {
        check(
                file,
                file.format() == FileFormat.PARQUET
                        || (file instanceof DeleteFile deletes && ContentFileUtil.isDV(deletes)));
        return plain(storage, file.location(), file.fileSizeInBytes());
    }

    public static List<TableFile> of(Storage storage, TableState state, List<FileScanTask> tasks) {
        List<TableFile> files = new ArrayList<>();
        EqualityDeletes.Planning equalities = new EqualityDeletes.Planning(storage, state);
        for (FileScanTask task : tasks) {
            Map<Integer, @Nullable Object> constants = new HashMap<>(PartitionUtil.constantsMap(
                    task, (type, value) -> value instanceof ByteBuffer bytes ? ByteBuffers.toByteArray(bytes) : value));
            constants.put(INDEX.fieldId(), files.size());
            List<PositionDeletes> positions = new ArrayList<>();
            for (DeleteFile deletes : task.deletes()) {
                if (deletes.content() == FileContent.POSITION_DELETES) {
                    positions.add(new PositionDeletes(deletes, plain(storage, deletes)));
                }
            }
            TableFile file = plain(storage, task.file());
            files.add(new TableFile(file.location, file.place, file.size, constants, positions, equalities.of(task)));
        }
        return files;
    }

    private static void check(ContentFile<?> file, boolean known) {
        if (!known || file.keyMetadata() != null) {
            throw new Failure("The table has "
                            + (known ? "encrypted" : file.format().name()) + " files, which Windrow does not support."
                            + " Rewrite them as plain Parquet with the engine that wrote them.")
                    .reading(Secrets.hide(file.location()));
        }
    }
}
