package dev.windrow.internal.input;

import dev.windrow.internal.base.BulkInputStream;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.io.InputStream;

/** A file's bytes as stored, which must end where the listing said. Reading stops when the job does. */
final class StoredBytes extends BulkInputStream {
    private final InputStream in;
    private final OpenFile file;
    private final TaskScope task;
    private long position;

    StoredBytes(InputStream in, long offset, OpenFile file, TaskScope task) {
        this.in = in;
        this.position = offset;
        this.file = file;
        this.task = task;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        task.checkCancelled();
        int count = file.compressed() ? readFully(into, offset, length) : in.read(into, offset, length);
        position += Math.max(count, 0);
        if (count < 0 ? position < file.size() : count > 0 && position > file.size()) {
            throw file.changed();
        }
        if (count > 0) {
            file.readUpTo(position, count);
        }
        return count;
    }

    /** How much a decompressor has taken then depends on no store's timing. */
    private int readFully(byte[] into, int offset, int length) throws IOException {
        int count = in.readNBytes(into, offset, length);
        return count == 0 && length > 0 ? -1 : count;
    }

    /** Exact, because a user's {@code GZIPInputStream} asks this to learn whether another member follows. */
    @Override
    public int available() {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, file.size() - position));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
