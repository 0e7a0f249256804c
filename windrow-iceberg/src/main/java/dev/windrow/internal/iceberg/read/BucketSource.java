package dev.windrow.internal.iceberg.read;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.BatchSplit;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.iceberg.catalog.TableHandle;
import dev.windrow.internal.iceberg.catalog.TableState;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.lift.Lifter;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.ByteRange;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** A table's rows with their keys, a bucket at a time, where a bucket transform is of one of the key's columns. */
public record BucketSource(
        TableHandle table, Class<?> type, RowKeys keys, TransformBuckets buckets, ScanRequest request)
        implements BucketedSource {
    private static final Pattern BUCKET = Pattern.compile("bucket\\[(\\d+)]");

    /** Null unless all the table's files are bucketed by one of the key's columns. */
    public static @Nullable BucketSource of(TableHandle table, TableState state, Class<?> type, RowKeys keys) {
        Set<PartitionSpec> specs = state.specsInUse();
        for (int part = 0; part < keys.columns.size(); part++) {
            NestedField column = keys.columns.get(part);
            int common = 0;
            for (PartitionSpec spec : specs) {
                int count = spec.getFieldsBySourceId(column.fieldId()).stream()
                        .mapToInt(BucketSource::count)
                        .max()
                        .orElse(1);
                common = BigInteger.valueOf(common)
                        .gcd(BigInteger.valueOf(count))
                        .intValue();
            }
            if (common > 1
                    && TableTypes.areAlike(
                            keys.fields.get(part).kind(), TableTypes.of(column).kind())) {
                // An int is hashed as a long is.
                Type hashed = column.type() instanceof Types.IntegerType ? Types.LongType.get() : column.type();
                return new BucketSource(
                        table,
                        type,
                        keys,
                        new TransformBuckets(common, hashed, part, keys.isComposite()),
                        ScanRequest.ALL);
            }
        }
        return null;
    }

    /** 1 for any other transform. */
    private static int count(PartitionField field) {
        Matcher bucket = BUCKET.matcher(field.transform().toString());
        return bucket.matches() ? Integer.parseInt(bucket.group(1)) : 1;
    }

    @Override
    public String describe() {
        return table.toString();
    }

    @Override
    public Extent extent(Storage storage) {
        return new Extent(buckets.numPartitions(), table.now().bytes());
    }

    @Override
    public Class<?> keyClass() {
        return keys.keyClass;
    }

    @Override
    public int sortedRuns(Storage storage) {
        return 0;
    }

    /** A record that holds the key may have code of its own, which must see every row. */
    @Override
    public @Nullable Class<?> rowClass() {
        return RecordShape.has(keys.keyClass) && !Lifter.isPlain(keys.keyClass) ? null : type;
    }

    @Override
    public KeyFunction keyFunction() {
        RowKeys maker = keys;
        Fn<Object, Object> key = row -> Casts.as(maker.apply(row));
        return new KeyFunction(key, keys.lifted(type));
    }

    @Override
    public Scannable withFields(Collection<List<String>> paths) {
        List<List<String>> needed = new ArrayList<>(paths);
        keys.fields.forEach(field -> needed.add(List.of(field.component())));
        return new BucketSource(table, type, keys, buckets, request.withFields(needed));
    }

    @Override
    public Scan open(int partitions, JobScope job) {
        TableState state = table.in(job);
        TableProjection projection =
                TableProjection.of(type, state.schema(), state.nameMapping()).needing(request.fields());
        NestedField column = keys.columns.get(buckets.part());
        if (!column.name().equals(state.schema().findColumnName(column.fieldId()))) {
            throw new Failure("The key's column " + column.name() + " of the " + table
                    + " was dropped or renamed after keyed(...) was called. Call it again.");
        }
        List<FileScanTask> tasks = state.files(Expressions.alwaysTrue(), List.of());
        List<TableFile> files = TableFile.of(job.storage(), state, tasks);
        Map<Integer, BucketSplit> splits = new TreeMap<>();
        for (int i = 0; i < files.size(); i++) {
            RangeSplit rows = new RangeSplit(
                    new ProjectedFile(files.get(i), projection), 0, files.get(i).size(), ScanFilter.all());
            int own = bucketOf(tasks.get(i), column);
            for (int bucket = Math.max(0, own); bucket < (own < 0 ? partitions : own + 1); bucket++) {
                BucketSplit split = splits.computeIfAbsent(
                        bucket, number -> new BucketSplit(number, keys, buckets, new ArrayList<>(), new ArrayList<>()));
                (own < 0 ? split.mixed : split.files).add(rows);
            }
        }
        List<Scan.Placed> placed = splits.values().stream()
                .map(split -> new Scan.Placed(split.bucket, split))
                .toList();
        return () -> placed;
    }

    /** Negative for a file of a spec that was added since, whose rows may be of any bucket. */
    private int bucketOf(FileScanTask task, NestedField column) {
        List<PartitionField> fields = task.spec().fields();
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).sourceId() == column.fieldId() && count(fields.get(i)) % buckets.numPartitions() == 0) {
                return Objects.requireNonNullElse(task.file().partition().get(i, Integer.class), 0)
                        % buckets.numPartitions();
            }
        }
        return -1;
    }

    private record BucketSplit(
            int bucket, RowKeys keys, TransformBuckets buckets, List<RangeSplit> files, List<RangeSplit> mixed)
            implements BucketedSource.Bucket, BatchSplit {
        @Override
        public long weight() {
            return Stream.concat(files.stream(), mixed.stream())
                    .mapToLong(RangeSplit::weight)
                    .sum();
        }

        @Override
        public List<ByteRange> byteRanges() {
            return Stream.concat(files.stream(), mixed.stream())
                    .flatMap(file -> file.byteRanges().stream())
                    .toList();
        }

        @Override
        public long scan(Scanner scanner, TaskScope task, Consumer<Serializable> receipts) {
            long count = 0;
            for (RangeSplit file : files) {
                count += file.scan(scanner, task, receipts);
            }
            for (RangeSplit file : mixed) {
                count += file.scan(row -> buckets.getPartition(keys.apply(row)) == bucket, scanner, task, receipts);
            }
            return count;
        }

        @Override
        public List<BucketedSource.KeyedRows> runs(TaskScope task) {
            throw new IllegalStateException("The files are not sorted.");
        }
    }
}
