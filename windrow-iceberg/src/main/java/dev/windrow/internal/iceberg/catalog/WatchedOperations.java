package dev.windrow.internal.iceberg.catalog;

import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Tells a failure that leaves a commit's outcome open from one that came before it was sent. Their classes do not. */
public final class WatchedOperations implements TableOperations {
    private final TableOperations table;
    private boolean unrefused;

    public WatchedOperations(TableOperations table) {
        this.table = table;
    }

    /** Whether a commit was sent and not refused. */
    public boolean mayHaveCommitted() {
        return unrefused;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        unrefused = true;
        try {
            table.commit(base, next);
        } catch (CommitFailedException | ValidationException e) {
            unrefused = false;
            throw e;
        }
    }

    @Override
    public TableMetadata current() {
        return table.current();
    }

    @Override
    public TableMetadata refresh() {
        return table.refresh();
    }

    @Override
    public FileIO io() {
        return table.io();
    }

    @Override
    public String metadataFileLocation(String name) {
        return table.metadataFileLocation(name);
    }

    @Override
    public LocationProvider locationProvider() {
        return table.locationProvider();
    }
}
