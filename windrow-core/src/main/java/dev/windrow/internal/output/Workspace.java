package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.storage.Locations;
import dev.windrow.internal.storage.StagingArea;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * One writer's share of a staging area. Whoever holds its lock may remove it, so a writer and a later run that finds
 * the writer dead clean up in the same way.
 */
final class Workspace {
    private static final int ATTEMPTS = 20;
    static final String PUBLISHER = "publisher";

    private final StagingArea area;
    private final String writer;
    private final Storage.Lock lock;
    private final CommitRecord record;
    private boolean recovered;
    private boolean kept;
    private boolean closed;

    private Workspace(StagingArea area, String writer, Storage.Lock lock, CommitRecord record) {
        this.area = area;
        this.writer = writer;
        this.lock = lock;
        this.record = record;
    }

    /** Rows that replace others may be as secret as those, so then only their owner can enter the scratch directory. */
    static Workspace open(StagingArea area, CommitRecord record, boolean replaces) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Optional<Workspace> taken = take(area, Scratch.uniqueName(), record);
            if (taken.isPresent()) {
                Workspace workspace = taken.get();
                try {
                    if (replaces) {
                        area.storage()
                                .createPrivateDirectory(workspace.scratch().directory());
                    } else {
                        area.storage().createDirectory(workspace.scratch().directory());
                    }
                    return workspace;
                } catch (IOException e) {
                    workspace.close();
                    throw e;
                }
            }
        }
        throw new Failure("Cannot take a lock in " + Locations.display(area.directory())
                + ". Check that the directory above it can be written.");
    }

    /**
     * Waits to be the only one who publishes, until the result is closed. That takes moments, so once patience
     * has run out the holder has probably died in a store that cannot tell, and there is no result.
     */
    static Optional<Workspace> awaitTurn(StagingArea area, CommitRecord record, long patienceNanos) throws IOException {
        long start = System.nanoTime();
        Optional<Workspace> turn = take(area, PUBLISHER, record);
        while (turn.isEmpty()
                && System.nanoTime() - start < patienceNanos
                && !Thread.currentThread().isInterrupted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
            turn = take(area, PUBLISHER, record);
        }
        return turn;
    }

    /** Cleans up after the writers that have died at an output. */
    static void tidy(Storage storage, CommitRecord record) {
        // A writer works beside the outermost directory that it would create, so any level may hold leftovers.
        if (!record.inPlace() || storage.renamesDirectories(record.location())) {
            for (URI level = record.location(); Locations.parent(level) != null; level = Commit.parent(level)) {
                tidy(StagingArea.beside(storage, level), record);
                if (storage.isObjectStore(level)) {
                    break;
                }
            }
        }
        tidy(record.area(), record);
    }

    static void tidy(StagingArea area, CommitRecord record) {
        Storage storage = area.storage();
        try {
            if (storage.status(area.directory()).isPresent()) {
                for (String writer : area.writers()) {
                    take(area, writer, record).ifPresent(Workspace::close);
                }
                storage.deleteIfEmpty(area.directory());
                if (area.isInside()) {
                    storage.deleteIfEmpty(Commit.parent(area.directory()));
                }
            }
        } catch (IOException e) {
            WriteFailures.warn(area.directory(), e);
        }
    }

    private static Optional<Workspace> take(StagingArea area, String writer, CommitRecord record) throws IOException {
        try {
            return area.storage().tryLock(area.lock(writer)).map(lock -> new Workspace(area, writer, lock, record));
        } catch (NoSuchFileException | FileAlreadyExistsException e) {
            // Another writer found the area empty and removed it.
            return Optional.empty();
        }
    }

    StagingArea area() {
        return area;
    }

    String writer() {
        return writer;
    }

    Scratch scratch() {
        return new Scratch(Locations.child(area.workspace(writer), "scratch"));
    }

    URI fresh() {
        return area.fresh(writer);
    }

    URI displaced() {
        return area.displaced(writer);
    }

    URI directory() {
        return area.workspace(writer);
    }

    boolean isHeld() {
        return lock.held();
    }

    /** Throws if another process may have begun to remove the files that are about to be published. */
    void checkHeld() {
        if (!lock.held()) {
            throw new Failure("The job has lost its lock " + Locations.display(area.lock(writer))
                    + ", so its files may be incomplete. Run it again.");
        }
    }

    /** Leaves all files to a later writer. */
    void keep() {
        kept = true;
    }

    /** Undoes or completes what the writer did outside its workspace, going only by what is stored. It never fails. */
    void recover() {
        try {
            if (!recovered && !kept && !writer.equals(PUBLISHER)) {
                recovered = true;
                if (area.isInside()) {
                    withdrawDraft();
                    sweep();
                } else {
                    area.finishSwap(writer);
                    // This goes first, or a crash could leave a journal that restores half of the old data.
                    withdrawDraft();
                }
            }
        } catch (IOException | Failure e) {
            keep();
            WriteFailures.warn(directory(), e);
        }
    }

    /** Never fails, since the job's outcome is settled by now. What stays is left to the next run. */
    void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            try {
                recover();
                if (!kept) {
                    area.storage().delete(directory());
                }
            } finally {
                lock.release();
            }
            area.storage().deleteIfEmpty(area.directory());
        } catch (IOException e) {
            WriteFailures.warn(directory(), e);
        }
    }

    private void withdrawDraft() throws IOException {
        if (area.storage().status(fresh()).isPresent()) {
            area.storage().delete(fresh());
        }
    }

    /** Deletes the files that the journal names and the record does not: the new after a refusal, or else the old. */
    private void sweep() throws IOException {
        Storage storage = area.storage();
        URI root = Commit.parent(area.directory());
        Set<String> doomed = area.journal(writer).orElseGet(TreeSet::new);
        Optional<? extends Set<String>> committed = record.committed();
        if (doomed.isEmpty() && storage.status(record.file()).isEmpty()) {
            // The first release kept no journal of a new output, whose parts would now be taken for finished.
            doomed.addAll(Contents.of(
                            storage,
                            root,
                            Contents.jobParts("").and(path -> path.contains("-" + writer + ".")),
                            path -> true)
                    .parts());
        }
        if (doomed.remove(StagingArea.HAD_RECORD) && committed.isEmpty()) {
            throw new Failure("Without " + Locations.display(record.file()) + ", old files cannot be told from new.");
        }
        committed.ifPresent(paths -> doomed.removeIf(paths::contains));
        List<URI> files = new ArrayList<>();
        NavigableSet<String> directories = new TreeSet<>();
        for (String path : doomed) {
            if (("/" + path + "/").contains("/../")) {
                throw new Failure("Its journal lists " + path + ", which is outside the output. Delete it yourself.");
            }
            files.add(Locations.child(root, path));
            for (int end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) {
                directories.add(path.substring(0, end));
            }
        }
        storage.deleteAll(files);
        for (String directory : directories.descendingSet()) {
            storage.deleteIfEmpty(Locations.child(root, directory));
        }
    }

    /** Removes the directories that a failed writer made, given from the innermost outward. */
    static void removeIfEmpty(Storage storage, List<URI> directories) {
        for (URI directory : directories) {
            try {
                storage.deleteIfEmpty(directory);
            } catch (IOException e) {
                WriteFailures.warn(directory, e);
            }
        }
    }
}
