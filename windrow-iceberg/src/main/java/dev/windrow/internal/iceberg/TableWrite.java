package dev.windrow.internal.iceberg;

import dev.windrow.Grouped;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.internal.api.ContextImpl;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.iceberg.catalog.TableHandle;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.read.PlacedRow;
import dev.windrow.internal.iceberg.read.Pruning;
import dev.windrow.internal.iceberg.read.ScanRequest;
import dev.windrow.internal.iceberg.read.TableFile;
import dev.windrow.internal.iceberg.read.TableProjection;
import dev.windrow.internal.iceberg.read.TableSource;
import dev.windrow.internal.iceberg.write.NewFiles;
import dev.windrow.internal.iceberg.write.Partitioning;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.schema.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** One write, from the version that was current when it began. */
record TableWrite(ContextImpl context, TableHandle table, TableState base, NewFiles files, CallSite site) {
    /** A file of this share of the target size is not worth rewriting. */
    private static final double LARGE_ENOUGH = 0.75;

    void append(Pipe<?> rows, Class<?> type, @Nullable String runId) {
        if (runId != null && RunIds.isDone(base, runId)) {
            return;
        }
        List<DataFile> added = files.write(rows, type);
        if (added.isEmpty() && runId == null) {
            return;
        }
        boolean mergesManifests = base.partitionOfDroppedColumn().isEmpty();
        committer()
                .commit(
                        live -> {
                            AppendFiles append = mergesManifests ? live.newAppend() : live.newFastAppend();
                            added.forEach(append::appendFile);
                            return runId == null ? append : append.set(RunIds.KEY, runId);
                        },
                        runId);
    }

    /** The new rows may have been made from the old, so any change in between is a conflict. */
    void overwrite(Pipe<?> rows, Class<?> type) {
        List<DataFile> added = files.write(rows, type);
        committer().commit(live -> {
            OverwriteFiles overwrite = live.newOverwrite()
                    .overwriteByRowFilter(Expressions.alwaysTrue())
                    .conflictDetectionFilter(Expressions.alwaysTrue())
                    .validateNoConflictingData()
                    .validateNoConflictingDeletes();
            snapshot().ifPresent(read -> overwrite.validateFromSnapshot(read.snapshotId()));
            added.forEach(overwrite::addFile);
            return overwrite;
        });
    }

    void replacePartitions(Pipe<?> rows, Class<?> type) throws IOException, BadValue {
        if (base.table().spec().isUnpartitioned()) {
            throw new IllegalStateException(
                    "The " + table + " is not partitioned. To replace all its rows, call overwrite.");
        }
        List<DataFile> added = files.write(rows, type);
        if (added.isEmpty()) {
            return;
        } else if (base.specsInUse().size() > 1) {
            replaceAcrossSpecs(added);
            return;
        }
        committer().commit(live -> {
            ReplacePartitions replace =
                    live.newReplacePartitions().validateNoConflictingData().validateNoConflictingDeletes();
            snapshot().ifPresent(read -> replace.validateFromSnapshot(read.snapshotId()));
            added.forEach(replace::addFile);
            return replace;
        });
    }

    /** A file of an earlier spec may have rows both inside and outside the partitions, so each row is asked. */
    private void replaceAcrossSpecs(List<DataFile> added) throws IOException, BadValue {
        PartitionSpec spec = base.table().spec();
        Schema columns = placed(TypeUtil.select(
                        base.schema(),
                        spec.fields().stream().map(PartitionField::sourceId).collect(Collectors.toSet()))
                .columns());
        Partitioning partitioning = new Partitioning(spec, columns);
        Set<List<@Nullable Object>> replaced =
                added.stream().map(partitioning::of).collect(Collectors.toSet());
        new RowRemoval(table, files)
                .commit(
                        base,
                        Expressions.alwaysTrue(),
                        (state, all) -> positions(
                                read(state, columns, all).filter(row -> replaced.contains(partitioning.of(row)))),
                        added);
    }

    /** Deletes the rows that pass, and adds the given ones, if any. */
    <T> void replaceWhere(Class<T> type, Pred<? super T> predicate, @Nullable Pipe<?> rows)
            throws IOException, BadValue {
        List<DataFile> added = rows == null ? List.of() : files.write(rows, type);
        ScanRequest request = ScanRequest.of(context, type, predicate);
        Pred<PlacedRow> passes = placed -> predicate.test(type.cast(placed.row()));
        // The new rows are asked as they were stored, since that is how the next run will find them.
        List<TableFile> fresh = added.stream()
                .map(file -> TableFile.plain(files.storage(), file))
                .toList();
        if (!added.isEmpty()
                && placedRows(base, fresh, type, request).filter(passes).count()
                        != added.stream().mapToLong(DataFile::recordCount).sum()) {
            String stray = placedRows(base, fresh, type, ScanRequest.ALL)
                    .filter(placed -> !passes.test(placed))
                    .map(placed -> String.valueOf(placed.row()))
                    .first()
                    .orElse("");
            throw new Failure(
                    "The new row " + stray + " does not pass the predicate, so a second run would not replace it."
                            + " Nothing was changed. Filter the new rows, or widen the predicate.");
        }
        new RowRemoval(table, files)
                .commit(
                        base,
                        new Pruning(TableProjection.of(type, base.schema(), null), request.filter()).expression(),
                        (state, candidates) -> placedRows(state, candidates, type, request)
                                .filter(passes)
                                .groupBy(PlacedRow::file, PlacedRow::position),
                        added);
    }

    private Pipe<PlacedRow> placedRows(TableState state, List<TableFile> from, Class<?> type, ScanRequest request) {
        return context.source(TableSource.placing(state, from, type, request), site.operation());
    }

    /**
     * The new files take the old sequence number, so that equality deletes which come in between still apply. Those
     * would not follow rows into another spec, so there they are a conflict.
     */
    void compact() {
        List<FileScanTask> chosen = worthRewriting();
        if (chosen.isEmpty()) {
            return;
        }
        Snapshot read = snapshot().orElseThrow();
        Schema schema = base.formatVersion() < 3 ? base.schema() : MetadataColumns.schemaWithRowLineage(base.schema());
        List<DataFile> added = files.write(read(base, schema, TableFile.of(files.storage(), base, chosen)), schema);
        committer().commit(live -> {
            RewriteFiles rewrite = live.newRewrite().validateFromSnapshot(read.snapshotId());
            if (chosen.stream().allMatch(task -> task.spec().equals(base.table().spec()))) {
                rewrite.dataSequenceNumber(read.sequenceNumber());
            }
            for (FileScanTask task : chosen) {
                rewrite.deleteFile(task.file());
                // Every file that has deletes is chosen, so none of those is still needed.
                task.deletes().forEach(rewrite::deleteFile);
            }
            added.forEach(rewrite::addFile);
            return rewrite;
        });
    }

    /** Files that have deletes or an earlier spec, and small ones that have another to be joined with. */
    private List<FileScanTask> worthRewriting() {
        Predicate<FileScanTask> stale = task -> !task.deletes().isEmpty()
                || task.spec().specId() != base.table().spec().specId();
        Map<String, List<FileScanTask>> byPartition = base.files(Expressions.alwaysTrue(), List.of()).stream()
                .filter(stale.or(task -> task.file().fileSizeInBytes() < LARGE_ENOUGH * base.targetFileBytes()))
                .collect(Collectors.groupingBy(
                        task -> task.spec().specId() != base.table().spec().specId()
                                ? ""
                                : "/" + task.spec().partitionToPath(task.partition()),
                        TreeMap::new,
                        Collectors.toList()));
        // Rows of an earlier spec may move into any partition.
        boolean moving = byPartition.containsKey("");
        return byPartition.values().stream()
                .filter(tasks -> moving || tasks.size() > 1 || stale.test(tasks.get(0)))
                .flatMap(List::stream)
                .toList();
    }

    Pipe<Row> read(TableState state, Schema columns, List<TableFile> from) {
        return context.source(TableSource.of(state, columns, from), site.operation());
    }

    /** The columns, and after them those that say where a row lies. */
    static Schema placed(List<NestedField> columns) {
        return new Schema(Stream.concat(columns.stream(), Stream.of(TableFile.INDEX, MetadataColumns.ROW_POSITION))
                .toList());
    }

    static Grouped<Integer, Long> positions(Pipe<Row> placed) {
        String file = TableFile.INDEX.name();
        String position = MetadataColumns.ROW_POSITION.name();
        return placed.groupBy(row -> row.getInt(file), row -> row.getLong(position));
    }

    private Optional<Snapshot> snapshot() {
        return Optional.ofNullable(base.snapshot());
    }

    private Committer committer() {
        return new Committer(table, files);
    }
}
