package dev.windrow.internal.table.read;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.flow.BucketedSource.Buckets;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableBuckets;
import dev.windrow.internal.table.layout.TableLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table's rows with their keys, a bucket at a time. Each sorted file is a run. */
public final class KeyedSource implements BucketedSource {
    /**
     * In stored bytes, which Snappy may have made 21 times fewer. A merge holds a page and a row of each file, and
     * cannot spill them as a sort can.
     */
    private static final long LARGEST_MERGED_ROW = 1 << 16;

    private final StoredTable table;
    private final Class<?> rowType;
    private final Class<?> keyClass;
    private final boolean inKeyOrder;
    private final TableRequest request;

    /** Throws {@link IllegalArgumentException} for a class that cannot hold the key. */
    public KeyedSource(StoredTable table, Class<?> rowType, Class<?> keyClass, Codecs codecs) {
        TableLayout layout = table.layout();
        this.table = table;
        this.rowType = rowType;
        this.keyClass = keyClass;
        this.inKeyOrder =
                new KeyMaker(keyClass, KeyCells.of(rowType, layout), layout).keepsOrder(codecs) && layout.sorted();
        this.request = TableRequest.ALL;
    }

    private KeyedSource(KeyedSource whole, TableRequest request) {
        this.table = whole.table;
        this.rowType = whole.rowType;
        this.keyClass = whole.keyClass;
        this.inKeyOrder = whole.inKeyOrder;
        this.request = request;
    }

    @Override
    public Extent extent(Storage storage) throws IOException {
        return new RowSource(table, rowType).extent(storage);
    }

    /** A record that holds the key may have code of its own, which must see every row. */
    @Override
    public @Nullable Class<?> rowClass() {
        return rowType != Object[].class && !RecordShape.has(keyClass) ? rowType : null;
    }

    @Override
    public Scannable withFields(Collection<List<String>> paths) {
        return new KeyedSource(this, new TableRequest(List.copyOf(paths), request.filter()));
    }

    @Override
    public String describe() {
        return table.toString();
    }

    @Override
    public Class<?> keyClass() {
        return keyClass;
    }

    @Override
    public Buckets buckets() {
        return TableBuckets.of(table.layout());
    }

    @Override
    public int sortedRuns(Storage storage) throws IOException {
        if (!inKeyOrder) {
            return 0;
        }
        // The scan compares the manifest with the directory, which takes much more memory than reading it.
        Optional<Manifest> manifest = Manifest.read(storage, table.location());
        Map<Integer, Integer> runs = new HashMap<>();
        for (DataFile file : (manifest.isPresent() ? manifest.get() : table.current(storage)).files()) {
            if (file.rows() > 0 && file.bytes() / file.rows() > LARGEST_MERGED_ROW) {
                return 0;
            }
            runs.merge(file.bucket(), file.rows() == 0 ? 0 : 1, Integer::sum);
        }
        return runs.values().stream().reduce(1, Math::max);
    }

    @Override
    public Scan open(int partitions, JobScope job) throws IOException {
        List<Scan.Placed> splits = new ArrayList<>();
        Snapshot now = Snapshot.of(table, job.storage());
        now.buckets()
                .forEach((bucket, files) -> splits.add(
                        new Scan.Placed(bucket, new TableSplit(now.table(), rowType, keyClass, files, request))));
        return () -> splits;
    }

    /** Kept rows would lose their order, and reading the files again costs no more. */
    @Override
    public boolean inMemory() {
        return true;
    }
}
