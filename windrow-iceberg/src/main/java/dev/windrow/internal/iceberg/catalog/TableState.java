package dev.windrow.internal.iceberg.catalog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table's metadata, which does not change.
 *
 * @param asOf the earlier snapshot that is read, with the columns that it had
 */
public record TableState(BaseTable table, @Nullable Long asOf) {
    /** For a snapshot that does not tell its size. */
    private static final long UNKNOWN_BYTES = 1L << 30;

    /** Null if nothing has been written yet. */
    public @Nullable Snapshot snapshot() {
        return asOf == null ? table.currentSnapshot() : table.snapshot(asOf);
    }

    public Schema schema() {
        return asOf == null ? table.schema() : SnapshotUtil.schemaFor(table, asOf);
    }

    public int formatVersion() {
        return table.operations().current().formatVersion();
    }

    public long bytes() {
        return total(SnapshotSummary.TOTAL_FILE_SIZE_PROP, UNKNOWN_BYTES);
    }

    public long dataFiles() {
        return total(SnapshotSummary.TOTAL_DATA_FILES_PROP, 0);
    }

    private long total(String property, long unknown) {
        Snapshot snapshot = snapshot();
        return snapshot == null
                ? 0
                : snapshot.summary() == null
                        ? unknown
                        : PropertyUtil.propertyAsLong(snapshot.summary(), property, unknown);
    }

    public long targetFileBytes() {
        return PropertyUtil.propertyAsLong(
                table.properties(),
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    }

    public @Nullable NameMapping nameMapping() {
        String json = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        return json == null ? null : NameMappingParser.fromJson(json);
    }

    /** The specs by which the snapshot's rows lie, and the one for new rows. */
    public Set<PartitionSpec> specsInUse() {
        Set<PartitionSpec> specs = new HashSet<>(Set.of(table.spec()));
        Snapshot snapshot = snapshot();
        for (ManifestFile manifest : snapshot == null ? List.<ManifestFile>of() : snapshot.dataManifests(table.io())) {
            if (manifest.hasAddedFiles() || manifest.hasExistingFiles()) {
                specs.add(table.specs().get(manifest.partitionSpecId()));
            }
        }
        return specs;
    }

    /**
     * The name of a partition field that files lie by, though its column has been dropped. The library then writes its
     * values as null in any manifest that it rewrites, which parts data files from their deletes.
     */
    public Optional<String> partitionOfDroppedColumn() {
        return specsInUse().stream()
                .flatMap(spec -> spec.fields().stream())
                .filter(field -> !field.transform().isVoid() && table.schema().findField(field.sourceId()) == null)
                .map(PartitionField::name)
                .findAny();
    }

    /** The data files that may have rows which pass a filter, oldest first, with their deletes and the bounds of some columns. */
    public List<FileScanTask> files(Expression filter, Collection<String> bounded) {
        // For the current snapshot the library looks a filter's names up among today's columns, even if it is asked for
        // by id.
        boolean otherNames =
                Objects.equals(snapshot(), table.currentSnapshot()) && !schema().sameSchema(table.schema());
        TableScan scan = (asOf == null ? table.newScan() : table.newScan().useSnapshot(asOf))
                .filter(otherNames ? Expressions.alwaysTrue() : filter)
                .ignoreResiduals();
        List<FileScanTask> files = new ArrayList<>();
        try (CloseableIterable<FileScanTask> planned =
                (bounded.isEmpty() ? scan : scan.includeColumnStats(bounded)).planFiles()) {
            planned.forEach(files::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        files.sort(Comparator.comparing((FileScanTask task) ->
                        Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
                .thenComparing(task -> task.file().location()));
        return files;
    }
}
