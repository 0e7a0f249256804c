package dev.windrow.jdbc;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Chunks of bytes in a private temporary file, each after its length. Threads may add and read at once. */
final class Spool implements Closeable {
    /** About how many characters of rows make a chunk. */
    static final int CHUNK = 1 << 17;

    private final FileChannel file;
    private final AtomicLong size = new AtomicLong();

    /** Takes null for Java's temporary directory. */
    Spool(@Nullable String directory) throws IOException {
        Path parent = Path.of(directory == null ? System.getProperty("java.io.tmpdir") : directory);
        // Where it can, the JDK removes such a file's name at once, so that not even a kill leaves it behind.
        file = FileChannel.open(
                Files.createTempFile(Files.createDirectories(parent), "windrow-rows-", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Gives the number by which to read the chunk. */
    long add(byte[] chunk) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES + chunk.length)
                .putInt(chunk.length)
                .put(chunk)
                .flip();
        long start = size.getAndAdd(bytes.limit());
        while (bytes.hasRemaining()) {
            file.write(bytes, start + bytes.position());
        }
        return start;
    }

    byte[] read(long chunk) throws IOException {
        return read(chunk + Integer.BYTES, read(chunk, Integer.BYTES).getInt(0)).array();
    }

    private ByteBuffer read(long start, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (file.read(bytes, start + bytes.position()) < 0) {
                throw new EOFException("A temporary file of rows was cut short");
            }
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
