package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Makes an output's files in its scratch directory.
 *
 * @param output the output's path, for messages
 */
record PartFiles(Encoding encoding, Scratch scratch, String output) implements Serializable {
    /** A file, which is whole once the copies have been made. */
    private record Joining(URI file, List<PieceCopy> copies) implements Serializable {}

    RowFile open(TaskScope task) throws IOException {
        return open(task, task.allowance());
    }

    RowFile open(TaskScope task, long allowance) throws IOException {
        return new RowFile(encoding, scratch, task, allowance);
    }

    /** Gives one file for each list of pieces, each of which is a whole file. A lone piece is taken as it is. */
    List<URI> join(JobScope job, List<List<Piece>> lists) {
        List<List<Piece>> toJoin = new ArrayList<>();
        for (List<Piece> pieces : lists) {
            if (!isWhole(pieces)) {
                toJoin.add(pieces);
            }
        }
        List<Joining> joined = toJoin.isEmpty() ? List.of() : joinAll(job, toJoin);
        List<URI> files = new ArrayList<>();
        int next = 0;
        for (List<Piece> pieces : lists) {
            files.add(
                    isWhole(pieces) ? pieces.get(0).file() : joined.get(next++).file());
        }
        return files;
    }

    /** One task lays out each file. The copying is shared among all threads, unless a task might run again. */
    private List<Joining> joinAll(JobScope job, List<List<Piece>> lists) {
        boolean shared = job.runsTasksOnce();
        List<Joining> joined = FileTasks.runAll(
                job, "join the pieces of the output", lists, (pieces, task) -> join(pieces, shared, task));
        List<PieceCopy> copies = new ArrayList<>();
        joined.forEach(file -> copies.addAll(file.copies()));
        // Some file systems let one thread at a time write to a file, so the files take turns.
        copies.sort(Comparator.comparingLong(copy -> copy.spans().get(0).offset()));
        if (!copies.isEmpty()) {
            FileTasks.runAll(job, "copy the pieces of the output", copies, this::move);
        }
        return joined;
    }

    /** Makes a copy and deletes its source. */
    URI move(PieceCopy copy, TaskScope task) {
        try {
            copy.run(task.storage());
            task.storage().delete(copy.source());
            return copy.target();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private boolean isWhole(List<Piece> pieces) {
        return pieces.size() == 1 && !encoding.isSequential();
    }

    Failure failure(Exception cause) {
        return WriteFailures.of(cause, output);
    }

    private Joining join(List<Piece> pieces, boolean shared, TaskScope task) {
        try {
            if (encoding.isSequential()) {
                URI file = scratch.newFile(task.storage());
                encoding.writeInSequence(pieces, file, task);
                return new Joining(file, List.of());
            } else if (pieces.isEmpty()) {
                try (RowFile empty = open(task)) {
                    return new Joining(empty.finish(0).file(), List.of());
                }
            } else if (encoding.format() instanceof OutputFormat.Container container) {
                URI own = scratch.newFile(task.storage());
                JoinedFile layout = JoinedFile.of(container, pieces, own, task);
                return layout.isOwn() ? new Joining(own, List.of()) : inNewFile(layout, shared, task.storage());
            }
            JoinedFile layout = JoinedFile.concatenating(pieces);
            URI first = pieces.get(0).file();
            return shared && task.storage().writesAtOffsets(first)
                    ? new Joining(first, layout.copiesTo(first))
                    : inNewFile(layout, shared, task.storage());
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    private Joining inNewFile(JoinedFile layout, boolean shared, Storage storage) throws IOException {
        URI file = scratch.newFile(storage);
        if (!storage.writesAtOffsets(file)) {
            layout.stream(file, storage);
            return new Joining(file, List.of());
        }
        storage.create(file).close();
        if (shared) {
            return new Joining(file, layout.copiesTo(file));
        }
        for (PieceCopy copy : layout.copiesTo(file)) {
            copy.run(storage);
        }
        return new Joining(file, List.of());
    }
}
