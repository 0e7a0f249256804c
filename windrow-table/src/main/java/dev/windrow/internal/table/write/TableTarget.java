package dev.windrow.internal.table.write;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.driver.Actions;
import dev.windrow.internal.driver.Environment;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.Target;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.output.Commit;
import dev.windrow.internal.parquet.read.ParquetFile;
import dev.windrow.internal.storage.CommittedFiles;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.TableFormats;
import dev.windrow.internal.table.layout.Column;
import dev.windrow.internal.table.layout.DataFile;
import dev.windrow.internal.table.layout.Manifest;
import dev.windrow.internal.table.layout.StoredTable;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A table to be created, added to or replaced, and the class of its rows. */
public record TableTarget(StoredTable table, Class<?> rowType, Mode mode) implements Target {
    /** The driver holds a few kilobytes for each file, and this many fit a heap of 128 MB. */
    private static final int MOST_NEW_BUCKETS = 20_000;

    public enum Mode {
        CREATE,
        APPEND,
        OVERWRITE
    }

    /** Runs the job that shuffles, sorts and writes the rows. */
    public void write(Node rows, Environment environment, CallSite site) {
        if (mode == Mode.CREATE && table.layout().buckets() > MOST_NEW_BUCKETS) {
            throw new IllegalArgumentException("A new table has at most " + MOST_NEW_BUCKETS + " buckets, not "
                    + table.layout().buckets() + ". Each is a file, so choose about one for each 256 MB.");
        }
        // This refuses a record that does not suit the table.
        new RowSchema(rowType, table.layout());
        Node arranged = Placement.of(rowType, table.layout()).arrange(rows, site);
        new Actions(environment, site).write(List.of(new Actions.Write(arranged, this, site)));
    }

    @Override
    public String describe() {
        return table.toString();
    }

    @Override
    public boolean showsPartitions() {
        return true;
    }

    @Override
    public URI place(Storage storage) throws IOException {
        return storage.canonical(table.location());
    }

    /** Of two writers that create a table by a rename, the second fails, so they need no lock. */
    @Override
    public PendingOutput begin(JobScope job) throws IOException {
        Storage storage = job.storage();
        new TableFormats(storage).refuse(table.location());
        URI location = place(storage);
        Storage.Lock lock = mode == Mode.CREATE && storage.renamesDirectories(location) ? null : lock(storage);
        try {
            new CommittedFiles(storage).status(location);
            Optional<String> version =
                    mode == Mode.CREATE ? Optional.empty() : storage.version(Locations.child(location, Manifest.NAME));
            Manifest before = mode == Mode.CREATE ? null : before(storage);
            ManifestRecord record = new ManifestRecord(storage, location, mode, before, version, lock);
            return new TableOutput(this, storage, record, Commit.begin(job, record));
        } catch (IOException | RuntimeException e) {
            if (lock != null) {
                lock.release();
            }
            throw e;
        }
    }

    private Manifest before(Storage storage) throws IOException {
        Manifest current = table.current(storage);
        if (!current.layout().plus(table.layout().columns()).equals(table.layout())) {
            throw new Failure(
                    "The columns or the order of the " + table + " have changed since it was opened. Open it again.");
        }
        List<DataFile> files = new ArrayList<>();
        for (DataFile file : current.files()) {
            files.add(file.rows() == DataFile.UNCOUNTED ? adopted(file, storage) : file);
        }
        return new Manifest(current.layout(), current.generation(), files);
    }

    /** Another engine's table took its columns from one file, and a write must not drop those of the others. */
    private DataFile adopted(DataFile file, Storage storage) throws IOException {
        ParquetFile parquet = file.open(storage, table.location());
        for (Column column : Column.of(parquet.schema())) {
            if (Column.indexOf(table.layout().columns(), column.name()) < 0) {
                throw new Failure(Locations.display(file.in(table.location())) + " has the further column " + column
                        + ". To write to the table, give the record a component for it.");
            }
        }
        return file.counted(parquet);
    }

    /** The lock is beside the table, since an overwrite may replace the directory. */
    private Storage.Lock lock(Storage storage) throws IOException {
        URI real = storage.canonical(table.location());
        String name = UUID.nameUUIDFromBytes(Locations.name(real).getBytes(StandardCharsets.UTF_8))
                .toString();
        return storage.tryLock(Locations.sibling(real, ".windrow-table-" + name + ".lock"))
                .orElseThrow(() -> busy(real));
    }

    static Failure busy(URI location) {
        return new Failure("Another writer is at work on " + Locations.display(location)
                + ". Nothing was changed. Try again when it has finished.");
    }
}
