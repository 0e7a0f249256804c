package dev.windrow.internal.output;

import dev.windrow.internal.bind.RowWriter;
import dev.windrow.internal.flow.TaskScope;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A scratch file that is being written in the output's format. */
final class RowFile implements Closeable {
    /** It lies under a buffer, so it is given only arrays. */
    private static final class Counted extends FilterOutputStream {
        private long bytes;

        Counted(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] array, int offset, int length) throws IOException {
            out.write(array, offset, length);
            bytes += length;
        }
    }

    private final URI location;
    private final int headerBytes;
    private final Counted stored;
    private final OutputStream out;
    private final RowWriter rows;
    private boolean closed;

    RowFile(Encoding encoding, Scratch scratch, TaskScope task, long allowance) throws IOException {
        byte[] header = encoding.header();
        headerBytes = header.length;
        location = scratch.newFile(task.storage());
        stored = new Counted(task.storage().create(location));
        OutputStream stream = new BufferedOutputStream(stored, Encoding.BUFFER_BYTES);
        try {
            stream.write(header);
            stream = encoding.compress(stream);
            rows = new RowWriter(encoding.binder(), encoding.openPiece(stream, task, allowance), allowance);
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
        out = stream;
    }

    /** What has reached the store, which lags behind the rows by the format's buffer. */
    long bytes() {
        return stored.bytes;
    }

    void write(@Nullable Object row) throws IOException {
        rows.write(row);
    }

    RowWriter rows() {
        return rows;
    }

    /** Ends and closes the file. */
    Piece finish(int group) throws IOException {
        rows.finish();
        close();
        return new Piece(group, location, headerBytes, bytes());
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            out.close();
        }
    }
}
