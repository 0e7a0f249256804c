package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes an output's files in its scratch directory.
 *
 * @param output the output's path, for messages
 */
record PartFiles(Encoding encoding, Scratch scratch, String output) implements Serializable {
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
        List<URI> joined = toJoin.isEmpty()
                ? List.of()
                : FileTasks.runAll(job, "join the pieces of the output", toJoin, this::join);
        List<URI> files = new ArrayList<>();
        int next = 0;
        for (List<Piece> pieces : lists) {
            files.add(isWhole(pieces) ? pieces.get(0).file() : joined.get(next++));
        }
        return files;
    }

    /** Moves a piece's rows to the end of an earlier one. Null if the store cannot. */
    @Nullable
    Piece append(Piece earlier, Piece next, Storage storage) {
        try {
            if (!storage.append(new Storage.Tail(next.file(), next.start()), earlier.file())) {
                return null;
            }
            storage.delete(next.file());
            return new Piece(earlier.group(), earlier.file(), earlier.start(), earlier.end() + next.bytes());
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

    private URI join(List<Piece> pieces, TaskScope task) {
        try {
            if (pieces.isEmpty() && !encoding.isSequential()) {
                try (RowFile empty = open(task)) {
                    return empty.finish(0).file();
                }
            }
            URI file = scratch.newFile(task.storage());
            encoding.join(pieces, file, task);
            return file;
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }
}
