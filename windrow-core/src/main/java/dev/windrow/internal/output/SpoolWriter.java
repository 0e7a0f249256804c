package dev.windrow.internal.output;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers encoded rows by directory, and when memory is full appends each directory's rows to one file as a piece. */
final class SpoolWriter implements PendingOutput.TaskWriter {
    private static final int MOST_BUFFERED_BYTES = 32 << 20;
    private static final int FIRST_BUFFER_BYTES = 64;
    private static final int ENTRY_OVERHEAD_BYTES = 128;

    private final List<PartitionColumn> columns;
    private final Scratch scratch;
    private final TaskScope task;
    private final Coder coder;
    private final long limit;
    private final List<Map<Object, String>> spelled = new ArrayList<>();
    private final Map<String, ByteWriter> buffers = new HashMap<>();
    private final List<Piece> pieces = new ArrayList<>();
    private int partition;
    private long bufferedBytes;
    private long spooledBytes;
    private @Nullable URI spool;
    private @Nullable OutputStream out;

    SpoolWriter(List<PartitionColumn> columns, Scratch scratch, TaskScope task) {
        this.columns = columns;
        this.scratch = scratch;
        this.task = task;
        this.coder = task.newCoder();
        this.limit = Math.min(MOST_BUFFERED_BYTES, task.allowance() / 2);
        columns.forEach(column -> spelled.add(new HashMap<>()));
    }

    @Override
    public void partition(int next) throws IOException {
        if (next != partition) {
            flush();
            partition = next;
        }
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            ByteWriter buffer = bufferFor(value);
            int capacity = buffer.array().length;
            coder.write(value, buffer);
            bufferedBytes += buffer.array().length - capacity;
            if (bufferedBytes > limit) {
                flush();
            }
        } catch (IOException | RuntimeException e) {
            throw WriteFailures.of(e);
        }
    }

    @Override
    public Serializable finish() throws IOException {
        flush();
        if (out != null) {
            out.close();
        }
        return new Piece.Receipt(pieces);
    }

    @Override
    public void abort() {
        WriteFailures.discard(out);
    }

    private ByteWriter bufferFor(@Nullable Object row) {
        String name = directory(0, row);
        for (int column = 1; column < columns.size(); column++) {
            name += directory(column, row);
        }
        ByteWriter buffer = buffers.get(name);
        if (buffer == null) {
            buffer = new ByteWriter(FIRST_BUFFER_BYTES);
            buffers.put(name, buffer);
            bufferedBytes += ENTRY_OVERHEAD_BYTES + FIRST_BUFFER_BYTES + 2L * name.length();
        }
        return buffer;
    }

    /** Remembers the directories of the usual values, which cannot change and are equal only if spelled alike. */
    private String directory(int index, @Nullable Object row) {
        PartitionColumn column = columns.get(index);
        Object value = column.valueOf(row);
        if (!(value instanceof String
                || value instanceof LocalDate
                || value instanceof Integer
                || value instanceof Long)) {
            return column.directory(value);
        }
        String directory = spelled.get(index).get(value);
        if (directory == null) {
            directory = column.directory(value);
            spelled.get(index).put(value, directory);
            bufferedBytes += ENTRY_OVERHEAD_BYTES + 4L * directory.length();
        }
        return directory;
    }

    private void flush() throws IOException {
        for (Map.Entry<String, ByteWriter> entry : buffers.entrySet()) {
            if (spool == null || out == null) {
                spool = scratch.newFile(task.storage());
                out = new BufferedOutputStream(task.storage().create(spool), Encoding.BUFFER_BYTES);
            }
            ByteWriter buffer = entry.getValue();
            out.write(buffer.array(), 0, buffer.position());
            pieces.add(new Piece(entry.getKey(), partition, spool, spooledBytes, spooledBytes + buffer.position()));
            spooledBytes += buffer.position();
        }
        buffers.clear();
        spelled.forEach(Map::clear);
        bufferedBytes = 0;
    }
}
