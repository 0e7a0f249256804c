package dev.windrow.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.TaskScope;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers encoded rows by directory, and when memory is full appends them to one file, as {@link HiveLayout} describes. */
final class SpoolWriter {
    private static final int FIRST_BUFFER_BYTES = 64;
    private static final int ENTRY_OVERHEAD_BYTES = 128;

    private final Scratch scratch;
    private final TaskScope task;
    private final SpooledRows coding;
    private final long limit;
    private final List<Piece> pieces;
    private Map<String, ByteWriter> buffers = new HashMap<>();
    private long bufferedBytes;
    private long spooledBytes;
    private @Nullable URI spool;
    private @Nullable DataOutputStream out;

    /** Adds its pieces to the list. */
    SpoolWriter(Scratch scratch, TaskScope task, SpooledRows coding, List<Piece> pieces) {
        this.scratch = scratch;
        this.task = task;
        this.coding = coding;
        this.pieces = pieces;
        this.limit = HiveLayout.bufferBytes(task);
    }

    void add(String directory, @Nullable Object row) throws IOException {
        ByteWriter buffer = bufferFor(directory);
        int capacity = buffer.array().length;
        coding.write(row, buffer);
        grew(buffer.array().length - capacity);
    }

    /** What takes the rows of these runs, in order, in batches of any size. */
    RowColumns.Batches sinkFor(List<DirectoryRuns.Run> runs) {
        return new RowColumns.Batches() {
            private int run;
            private int taken;

            @Override
            public void take(Batch batch) throws IOException {
                for (int row = 0; row < batch.size(); ) {
                    DirectoryRuns.Run next = runs.get(run);
                    int end = Math.min(batch.size(), next.end - taken);
                    add(next.directory, batch, row, end);
                    run += taken + end == next.end ? 1 : 0;
                    row = end;
                }
                taken += batch.size();
            }
        };
    }

    private void add(String directory, Batch rows, int from, int to) throws IOException {
        ByteWriter buffer = bufferFor(directory);
        int capacity = buffer.array().length;
        NoInline.run(() -> {
            for (int row = from; row < to; row++) {
                coding.write(rows, row, buffer);
            }
        });
        grew(buffer.array().length - capacity);
    }

    private ByteWriter bufferFor(String directory) {
        ByteWriter buffer = buffers.get(directory);
        if (buffer == null) {
            buffer = new ByteWriter(FIRST_BUFFER_BYTES);
            buffers.put(directory, buffer);
            bufferedBytes += ENTRY_OVERHEAD_BYTES + FIRST_BUFFER_BYTES + 2L * directory.length();
        }
        return buffer;
    }

    private void grew(int bytes) throws IOException {
        bufferedBytes += bytes;
        if (bufferedBytes > limit) {
            flush();
        }
    }

    /** How many have rows in memory. */
    int directories() {
        return buffers.size();
    }

    /** Gives up the rows that are in memory. */
    Map<String, ByteWriter> takeBack() {
        Map<String, ByteWriter> taken = buffers;
        buffers = new HashMap<>();
        bufferedBytes = 0;
        return taken;
    }

    void finish() throws IOException {
        flush();
        if (out != null) {
            out.close();
        }
    }

    void abort() {
        WriteFailures.discard(out);
    }

    private void flush() throws IOException {
        Map<Integer, SortedSet<String>> shares = new TreeMap<>();
        for (String directory : buffers.keySet()) {
            shares.computeIfAbsent(HiveLayout.share(directory), share -> new TreeSet<>())
                    .add(directory);
        }
        for (Map.Entry<Integer, SortedSet<String>> share : shares.entrySet()) {
            writePiece(share.getKey(), share.getValue());
        }
        buffers.clear();
        bufferedBytes = 0;
    }

    private void writePiece(int share, SortedSet<String> directories) throws IOException {
        if (spool == null || out == null) {
            spool = scratch.newFile(task.storage());
            out = new DataOutputStream(new BufferedOutputStream(task.storage().create(spool), Encoding.BUFFER_BYTES));
        }
        long start = spooledBytes;
        for (String directory : directories) {
            byte[] name = directory.getBytes(UTF_8);
            ByteWriter rows = Objects.requireNonNull(buffers.get(directory));
            out.writeInt(name.length);
            out.write(name);
            out.writeInt(rows.position());
            out.write(rows.array(), 0, rows.position());
            spooledBytes += 2L * Integer.BYTES + name.length + rows.position();
        }
        pieces.add(new Piece(share, spool, start, spooledBytes));
    }
}
