package dev.windrow.internal.input;

import dev.windrow.internal.base.Failure;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a decompressor gives. It may be a user's, so it is not trusted to close the file or to throw as a stream does. */
final class DecompressedBytes extends FilterInputStream {
    private final InputStream stored;

    DecompressedBytes(InputStream content, InputStream stored) {
        super(content);
        this.stored = stored;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            return in.read(into, offset, length);
        } catch (RuntimeException e) {
            throw Failure.of(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (stored) {
            in.close();
        }
    }
}
