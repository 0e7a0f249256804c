package dev.windrow.internal.output;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.util.List;

/**
 * Parts in {@code name=value} directories. Tasks spool encoded rows, and each part is then written in one go. So two
 * files are open at a time, and a part is as well compressed however its rows were scattered.
 *
 * <p>Directories are dealt into a few shares by their hash, so that the number of pieces does not grow with theirs. A
 * piece is a series of runs in order of directory, each an int and the directory's name, then an int and its rows.
 */
record HiveLayout(Encoding encoding, Scratch scratch, List<PartitionColumn> columns) implements Layout {
    /** A prime, since names that differ by a digit or two have related hashes. */
    static final int SHARES = 17;

    private static final int MOST_BUFFERED_BYTES = 32 << 20;

    static long bufferBytes(TaskScope task) {
        return Math.min(MOST_BUFFERED_BYTES, task.allowance() / 2);
    }

    @Override
    public PendingOutput.TaskWriter open(TaskScope task) {
        return new SpoolWriter(columns, scratch, task);
    }

    @Override
    public boolean flat() {
        return false;
    }

    @Override
    public List<Part> assemble(List<Piece> pieces, TaskScope task) throws IOException {
        return new SpoolMerger(this, pieces, task).merge();
    }
}
