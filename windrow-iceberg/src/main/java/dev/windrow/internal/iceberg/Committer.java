package dev.windrow.internal.iceberg;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.iceberg.catalog.TableHandle;
import dev.windrow.internal.iceberg.catalog.WatchedOperations;
import dev.windrow.internal.iceberg.write.NewFiles;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/** Commits one write, which ends as done, refused or unknown. Only a refusal lets its files be deleted. */
record Committer(TableHandle table, NewFiles files) {
    static final int MOST_ATTEMPTS = 20;

    /** In a snapshot's summary, so that a commit whose reply was lost can be recognized. */
    private static final String COMMIT_ID = "windrow.commit-id";

    /**
     * @param change makes the update afresh for each attempt
     * @param runId null unless a snapshot with this id makes the commit needless
     * @throws ValidationException if it conflicts with another
     */
    void commit(Function<Table, SnapshotUpdate<?>> change, @Nullable String runId) {
        String id = UUID.randomUUID().toString();
        for (int attempt = 1; ; attempt++) {
            Queue<String> unused = new ConcurrentLinkedQueue<>();
            WatchedOperations operations = new WatchedOperations(table.live().operations());
            SnapshotUpdate<?> update =
                    change.apply(new BaseTable(operations, table.live().name()));
            update.set(COMMIT_ID, id);
            // The library would delete its manifests on failures that leave the outcome open.
            update.deleteWith(unused::add);
            update.validateWith(ancestors -> !has(ancestors, COMMIT_ID, id) && !has(ancestors, RunIds.KEY, runId));
            files.keep(true);
            try {
                update.commit();
                delete(unused);
                return;
            } catch (RuntimeException e) {
                if (hasLanded(id, e, operations.mayHaveCommitted())) {
                    return;
                }
                files.keep(false);
                delete(unused);
                if (runId != null && RunIds.isDone(table.now(), runId)) {
                    return;
                } else if (e instanceof IllegalArgumentException
                        && String.valueOf(e.getMessage()).contains("is not an ancestor")) {
                    // The snapshot that was read has expired or been rolled back, so what has changed since is not
                    // known.
                    throw new ValidationException(e, "%s", e.getMessage());
                } else if (!(e instanceof CommitFailedException || e instanceof NotFoundException)) {
                    throw e;
                } else if (attempt == MOST_ATTEMPTS) {
                    throw e instanceof NotFoundException ? e : conflict("kept committing first", e);
                }
                // Another writer came first, or expired the snapshot whose manifests this attempt was reading.
            }
        }
    }

    /** False only if the commit was certainly refused. */
    private boolean hasLanded(String id, RuntimeException failure, boolean unrefused) {
        try {
            if (has(table.now().table().snapshots(), COMMIT_ID, id)) {
                return true;
            } else if (!unrefused) {
                return false;
            }
        } catch (RuntimeException e) {
            failure.addSuppressed(e);
        }
        Throwable cause = failure instanceof CommitStateUnknownException ? failure.getCause() : failure;
        throw new Failure(
                "It is unknown whether the commit to the " + table + " was made: "
                        + Secrets.scrub(String.valueOf(cause)) + ". Its files were kept."
                        + " Before you write again, look for a snapshot whose " + COMMIT_ID + " is " + id
                        + ". An append with a run id can simply be repeated.",
                failure);
    }

    static boolean has(Iterable<Snapshot> snapshots, String key, @Nullable String value) {
        for (Snapshot snapshot : value == null ? List.<Snapshot>of() : snapshots) {
            if (snapshot.summary() != null
                    && Objects.equals(value, snapshot.summary().get(key))) {
                return true;
            }
        }
        return false;
    }

    private void delete(Queue<String> unused) {
        org.apache.iceberg.util.Tasks.foreach(unused)
                .suppressFailureWhenFinished()
                .run(table.live().io()::deleteFile);
    }

    /** Commits an update that has no second way. */
    void commit(Function<Table, SnapshotUpdate<?>> change) {
        try {
            commit(change, null);
        } catch (ValidationException e) {
            throw conflict("changed the same rows", e);
        }
    }

    Failure conflict(String how, @Nullable RuntimeException cause) {
        return new Failure(
                "This write conflicts with another writer of the " + table + ", which " + how
                        + " while it ran. Nothing was changed. Run it again.",
                cause);
    }
}
