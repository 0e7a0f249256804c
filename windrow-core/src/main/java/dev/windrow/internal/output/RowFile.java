package dev.windrow.internal.output;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.FormatWriter;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A scratch file that is being written in the output's format. */
final class RowFile implements Closeable {
    private final URI location;
    private final int headerBytes;
    private final OutputStream out;
    private final FormatWriter.RowWriter<@Nullable Object> rows;

    RowFile(Encoding encoding, Scratch scratch, TaskScope task) throws IOException {
        byte[] header = encoding.header();
        headerBytes = header.length;
        location = scratch.newFile(task.storage());
        OutputStream stream = new BufferedOutputStream(task.storage().create(location), Encoding.BUFFER_BYTES);
        try {
            stream.write(header);
            stream = encoding.compress(stream);
            rows = encoding.format().open(stream, task.allowance());
        } catch (IOException | RuntimeException e) {
            stream.close();
            throw e;
        }
        out = stream;
    }

    URI location() {
        return location;
    }

    int headerBytes() {
        return headerBytes;
    }

    void write(@Nullable Object row) throws IOException {
        rows.write(Casts.as(row));
    }

    /** Ends the format's content. The file is whole once it is also closed. */
    void finish() throws IOException {
        rows.finish();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
