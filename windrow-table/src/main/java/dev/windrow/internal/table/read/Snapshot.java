package dev.windrow.internal.table.read;

import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A table as an action finds it.
 *
 * @param table with the columns that it has gained since it was opened
 * @param buckets the files that have rows
 */
public record Snapshot(StoredTable table, SortedMap<Integer, List<DataFile>> buckets) {
    public static Snapshot of(StoredTable table, Storage storage) throws IOException {
        Manifest manifest = table.current(storage);
        SortedMap<Integer, List<DataFile>> buckets = new TreeMap<>();
        for (DataFile file : Detection.inRange(storage, table, manifest.files())) {
            if (file.rows() != 0) {
                buckets.computeIfAbsent(file.bucket(), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        return new Snapshot(table.plus(manifest.layout().columns()), buckets);
    }
}
