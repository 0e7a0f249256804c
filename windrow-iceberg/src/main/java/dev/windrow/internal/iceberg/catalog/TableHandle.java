package dev.windrow.internal.iceberg.catalog;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.jspecify.annotations.Nullable;

/** A table that has been found: as it is at each call, or as of one snapshot. */
public final class TableHandle {
    private final TableOperations operations;
    private final String name;
    private final @Nullable Long snapshot;

    /** All the scans of one job see one version. */
    private final Map<JobScope, TableState> byJob = new WeakHashMap<>();

    private TableHandle(TableOperations operations, String name, @Nullable Long snapshot) {
        this.operations = operations;
        this.name = name;
        this.snapshot = snapshot;
    }

    /** Takes a table's directory, or one of its metadata files. */
    public static TableHandle at(Storage storage, URI location) {
        return new TableHandle(
                isMetadataFile(location)
                        ? new StaticTableOperations(StorageIO.text(location), new StorageIO(storage))
                        : new PathOperations(storage, location),
                Locations.display(location),
                null);
    }

    public static boolean isMetadataFile(URI location) {
        return Locations.name(location).matches(".*\\.metadata\\.json(\\.gz)?");
    }

    public static TableHandle of(Table table) {
        if (!(table instanceof BaseTable base)) {
            throw new Failure(table.name()
                    + " is one of Iceberg's metadata tables, which Windrow does not read. Name the table itself.");
        }
        return new TableHandle(base.operations(), table.name(), null);
    }

    public static TableHandle create(
            Storage storage, URI location, Schema schema, PartitionSpec spec, Map<String, String> properties)
            throws IOException {
        PathOperations operations = new PathOperations(storage, location);
        String name = Locations.display(location);
        Failure exists = new Failure("There is an Iceberg table at " + name
                + " already. Call open or openOrCreate, or choose another path.");
        if (operations.exists()) {
            throw exists;
        }
        Optional<Storage.Entry> there = storage.status(location);
        if (there.isPresent()
                && (!there.get().directory()
                        || storage.list(location).stream()
                                .anyMatch(entry -> !entry.name().equals("metadata")
                                        && !entry.name().startsWith(".")))) {
            throw new Failure(name + " holds other data. Create the Iceberg table in a new or empty directory.");
        }
        TableMetadata metadata = TableMetadata.newTableMetadata(
                schema, spec, SortOrder.unsorted(), StorageIO.text(location), properties);
        try {
            operations.commit(null, metadata);
        } catch (CommitFailedException e) {
            throw exists;
        }
        return new TableHandle(operations, name, null);
    }

    /** Whether it was opened by the path of a catalog's table, so that every action will be refused. */
    public boolean lacksItsCatalog() throws IOException {
        return operations instanceof PathOperations path && path.isOwnedByCatalog();
    }

    public TableHandle asOf(long id) {
        TableHandle earlier = new TableHandle(operations, name, id);
        earlier.now();
        return earlier;
    }

    public TableState now() {
        TableMetadata metadata = operations.refresh();
        if (metadata == null) {
            throw new Failure("There is no Iceberg table at " + name
                    + ". Give the directory that holds its metadata folder, or call openOrCreate.");
        }
        Support.checkReadable(metadata, name);
        if (snapshot != null && metadata.snapshot(snapshot) == null) {
            throw new Failure("The " + this + " has no snapshot " + snapshot + ". It may have expired.");
        }
        return new TableState(new BaseTable(new StaticTableOperations(metadata, operations.io()), name), snapshot);
    }

    public synchronized TableState in(JobScope job) {
        return byJob.computeIfAbsent(job, unused -> now());
    }

    /** The version that a write starts from. */
    public TableState forWriting() throws IOException {
        checkLive();
        TableState state = now();
        if (operations instanceof PathOperations path) {
            path.checkWritable(state.table().operations().current());
        }
        Support.checkWritable(state);
        return state;
    }

    /** The table for the user's own calls of the library. */
    public BaseTable unwrap() {
        checkLive();
        now();
        return live();
    }

    private void checkLive() {
        if (snapshot != null || operations instanceof StaticTableOperations) {
            throw new IllegalStateException(
                    "This is one version of the " + this + ", and can only be read. Write to the table itself.");
        }
    }

    /** The table to commit to. */
    public BaseTable live() {
        return new BaseTable(operations, name);
    }

    @Override
    public String toString() {
        return "Iceberg table " + name;
    }
}
