package dev.windrow.internal.memory;

import dev.windrow.internal.base.Failure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file that several threads append to and read. It uses {@link RandomAccessFile}, because interrupting
 * one job would close a shared channel under the others.
 */
public final class SpillFile implements AutoCloseable {
    private static final long LEAST_BYTES_FREED_ASIDE = 32L << 20;

    /** On other file systems a file that is open may keep a name, which would keep its directory. */
    private static final Set<String> FREED_ON_LAST_CLOSE =
            Set.of("ext4", "xfs", "btrfs", "zfs", "tmpfs", "overlay", "apfs");

    private final Path path;
    private final SpillDirectory directory;
    private final AtomicLong size = new AtomicLong();
    private final Deque<RandomAccessFile> idle = new ArrayDeque<>();
    private boolean closed;

    SpillFile(Path path, SpillDirectory directory) {
        this.path = path;
        this.directory = directory;
    }

    /** For a library that writes the file by itself. */
    public Path path() {
        return path;
    }

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, offset, length);
        return (int) checksum.getValue();
    }

    /** Returns where the bytes were put. */
    long append(byte[] bytes, int offset, int length) {
        long position = size.getAndAdd(length);
        try {
            RandomAccessFile file = borrow();
            try {
                file.seek(position);
                file.write(bytes, offset, length);
            } finally {
                giveBack(file);
            }
        } catch (IOException e) {
            throw directory.cannotWrite(e);
        }
        return position;
    }

    void read(long position, byte[] target, int length, int expectedChecksum) {
        try {
            RandomAccessFile file = borrow();
            try {
                file.seek(position);
                file.readFully(target, 0, length);
            } finally {
                giveBack(file);
            }
        } catch (IOException e) {
            throw damaged(position, e.toString(), e);
        }
        if (checksum(target, 0, length) != expectedChecksum) {
            throw damaged(position, "its checksum does not match", null);
        }
    }

    private Failure damaged(long position, String how, @Nullable IOException cause) {
        return new Failure(
                "The spill file " + path + " is damaged at byte " + position + ": " + how
                        + ". Check the disk and that nothing else changes that directory, then run the job again.",
                cause);
    }

    private synchronized RandomAccessFile borrow() throws IOException {
        RandomAccessFile file = idle.pollLast();
        if (file != null) {
            return file;
        }
        if (!Files.exists(path)) {
            throw new java.nio.file.NoSuchFileException(path.toString());
        }
        return new RandomAccessFile(path.toFile(), "rw");
    }

    private synchronized void giveBack(RandomAccessFile file) throws IOException {
        if (closed) {
            file.close();
        } else {
            idle.addLast(file);
        }
    }

    /** Lets go of the handles, so that a job with thousands of finished stages does not run out of them. */
    synchronized void rest() {
        for (RandomAccessFile file = idle.poll(); file != null; file = idle.poll()) {
            try {
                file.close();
            } catch (IOException e) {
                // Bytes that did not reach the disk fail their checksum if they are ever read.
            }
        }
    }

    /** Deletes the file. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            rest();
            try {
                if (size.get() < LEAST_BYTES_FREED_ASIDE || !deleteAndFreeAside()) {
                    Files.deleteIfExists(path);
                }
            } catch (IOException e) {
                // It goes with the directory.
            }
            directory.deleted();
        }
    }

    /** Freeing a gigabyte takes up to a second. That falls to whoever closes a deleted file last, so nobody need wait. */
    private boolean deleteAndFreeAside() throws IOException {
        RandomAccessFile last;
        try {
            if (!FREED_ON_LAST_CLOSE.contains(Files.getFileStore(path).type())) {
                return false;
            }
            last = new RandomAccessFile(path.toFile(), "r");
        } catch (IOException e) {
            return false;
        }
        try {
            return Files.deleteIfExists(path);
        } finally {
            Thread closer = new Thread(null, () -> IOUtils.closeQuietly(last), "windrow-free", 0, false);
            closer.setDaemon(true);
            closer.start();
        }
    }
}
