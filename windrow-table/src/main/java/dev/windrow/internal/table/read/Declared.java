package dev.windrow.internal.table.read;

import dev.windrow.Partitioner;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import dev.windrow.internal.table.layout.TableBuckets;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.table.BucketSpec;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens a table by a spec that its user declares, and checks that it is true. */
public final class Declared {
    private Declared() {}

    /** The columns of the user's record give their types to the partitions, and to a table that has no files. */
    public static StoredTable open(Storage storage, URI location, BucketSpec spec, List<TableColumn> ofRecord)
            throws IOException {
        Optional<Manifest> manifest = StoredTable.manifest(storage, location);
        if (manifest.isPresent()) {
            TableLayout real = manifest.get().layout();
            TableLayout declared = TableLayout.of(spec, real.columns());
            if (!declared.placesLike(real)) {
                throw new Failure(Locations.display(location) + " is declared as " + declared + ", but its "
                        + Manifest.NAME + " says " + real + ". Open it with no spec.");
            }
            return new StoredTable(location, real);
        }
        List<DataFile> files = StoredTable.filesByName(storage, location);
        if (files.isEmpty() && ofRecord.isEmpty()) {
            throw new Failure(Locations.display(location) + " has no files to take the columns from. Check the path.");
        }
        StoredTable table = new StoredTable(
                location,
                files.isEmpty()
                        ? TableLayout.of(spec, ofRecord)
                        : layout(storage, location, spec, files.get(0), ofRecord));
        Partitioner buckets = TableBuckets.of(table.layout()).strict();
        for (Sample sample : Detection.samples(storage, table, Detection.inRange(storage, table))) {
            Optional<List<@Nullable Object>> key = sample.misplacedBy(buckets);
            if (key.isPresent()) {
                throw Detection.misplaced(storage, table, sample.file(), key.get());
            }
        }
        return table;
    }

    /** The directories show the partition columns, so the spec need not. */
    private static TableLayout layout(
            Storage storage, URI location, BucketSpec spec, DataFile first, List<TableColumn> ofRecord)
            throws IOException {
        List<TableColumn> columns =
                new ArrayList<>(TableColumn.of(first.open(storage, location).schema()));
        Set<String> directories = Locations.directoryValues(first.path()).keySet();
        for (String name : directories) {
            int own = TableColumn.indexOf(ofRecord, name);
            if (TableColumn.indexOf(columns, name) < 0) {
                columns.add(TableColumn.scalar(
                        name, own < 0 ? TableColumn.STRING : ofRecord.get(own).type()));
            }
        }
        TableLayout found = TableLayout.of(spec.partitionedBy(directories.toArray(new String[0])), columns);
        if (!spec.partitionColumns().isEmpty() && !TableLayout.of(spec, columns).equals(found)) {
            throw new Failure(Locations.display(location) + " is partitioned by " + directories + ", not by "
                    + spec.partitionColumns() + ". Declare that.");
        }
        return found;
    }
}
