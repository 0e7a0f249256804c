package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.iceberg.catalog.StorageIO;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.storage.Storage;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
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

    /** The files whose rows delete those with equal values in the same columns. */
    public record EqualityDeletes(TableProjection columns, List<TableFile> files) implements Serializable {}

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
        Map<List<Integer>, TableProjection> projections = new HashMap<>();
        for (FileScanTask task : tasks) {
            Map<Integer, @Nullable Object> constants = new HashMap<>(PartitionUtil.constantsMap(
                    task, (type, value) -> value instanceof ByteBuffer bytes ? ByteBuffers.toByteArray(bytes) : value));
            constants.put(INDEX.fieldId(), files.size());
            List<PositionDeletes> positions = new ArrayList<>();
            Map<List<Integer>, EqualityDeletes> equalities = new HashMap<>();
            for (DeleteFile deletes : task.deletes()) {
                if (deletes.content() == FileContent.POSITION_DELETES) {
                    positions.add(new PositionDeletes(deletes, plain(storage, deletes)));
                } else {
                    equalities
                            .computeIfAbsent(
                                    deletes.equalityFieldIds(),
                                    ids -> new EqualityDeletes(
                                            projections.computeIfAbsent(ids, unused -> compared(state, ids)),
                                            new ArrayList<>()))
                            .files()
                            .add(plain(storage, deletes));
                }
            }
            TableFile file = plain(storage, task.file());
            files.add(new TableFile(
                    file.location, file.place, file.size, constants, positions, List.copyOf(equalities.values())));
        }
        return files;
    }

    /** The columns may have been dropped since, so they come from the latest schema that has them all. */
    private static TableProjection compared(TableState state, List<Integer> ids) {
        Schema schema = state.table().schemas().values().stream()
                .filter(each -> ids.stream().allMatch(id -> each.findField(id) != null))
                .max(Comparator.comparingInt(Schema::schemaId))
                .orElseThrow(() -> new Failure(
                        "An equality delete compares the field ids " + ids + ", which no schema of the table has."));
        return TableProjection.of(Row.class, TypeUtil.select(schema, Set.copyOf(ids)), state.nameMapping());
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
