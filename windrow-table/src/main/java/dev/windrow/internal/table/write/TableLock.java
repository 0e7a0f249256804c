package dev.windrow.internal.table.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.output.WriteFailures;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Held from when a writer names its files until it has committed them, since Hive's names are numbered and another
 * writer would choose the same. It lies beside the table, as an overwrite may replace the directory.
 */
final class TableLock {
    private static final long PATIENCE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Storage storage;
    private final URI table;
    private Storage.@Nullable Lock lock;

    TableLock(Storage storage, URI table) {
        this.storage = storage;
        this.table = table;
    }

    void take() throws IOException {
        UUID name = UUID.nameUUIDFromBytes(Locations.name(table).getBytes(StandardCharsets.UTF_8));
        URI file = Locations.sibling(table, ".windrow-table-" + name + ".lock");
        long start = System.nanoTime();
        Optional<Storage.Lock> taken = storage.tryLock(file);
        while (taken.isEmpty()
                && System.nanoTime() - start < PATIENCE_NANOS
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
            taken = storage.tryLock(file);
        }
        lock = taken.orElseThrow(() -> TableTarget.busy(table));
    }

    void checkHeld() {
        if (lock != null && !lock.held()) {
            throw new Failure("The job has lost its lock on the table " + Locations.display(table)
                    + ". Another writer may be at work there. Nothing was changed. Run it again.");
        }
    }

    void release() {
        try {
            if (lock != null) {
                lock.release();
            }
        } catch (IOException e) {
            WriteFailures.warn(table, e);
        }
    }
}
