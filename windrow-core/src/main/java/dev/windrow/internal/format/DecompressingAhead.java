package dev.windrow.internal.format;

import dev.windrow.internal.base.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets another thread decompress a few blocks ahead of the reader. It starts only once the stream has proved long, so a
 * small file or a look at a file's head costs no thread. The bytes before a failure come before it is thrown.
 */
public final class DecompressingAhead extends BulkInputStream {
    private static final int LONG_BYTES = 1 << 20;
    private static final int BLOCK_BYTES = 1 << 16;
    private static final int LEAST_BLOCKS = 3;

    /** Where the heap allows, enough to go on through the few milliseconds for which a reader may have lost its core. */
    private static final long MOST_BLOCKS = Math.min(64, Runtime.getRuntime().maxMemory() >> 26);

    private final class Block implements Callable<Block> {
        private final byte[] bytes = new byte[BLOCK_BYTES];
        private int position;
        private int size;
        private @Nullable Exception failure;

        @Override
        public Block call() {
            position = 0;
            size = 0;
            try {
                while (size < bytes.length && !ended) {
                    int count = in.read(bytes, size, bytes.length - size);
                    ended = count < 0;
                    size += Math.max(count, 0);
                }
            } catch (IOException | RuntimeException e) {
                ended = true;
                failure = e;
            }
            return this;
        }
    }

    private final InputStream in;
    private final Queue<Future<Block>> ahead = new ArrayDeque<>();
    private long direct;
    private long taken;
    private @Nullable ExecutorService thread;
    private @Nullable Block current;

    /** Only the other thread uses it. */
    private boolean ended;

    public DecompressingAhead(InputStream in) {
        this.in = in;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (direct < LONG_BYTES) {
            int count = in.read(into, offset, length);
            direct += Math.max(count, 0);
            return count;
        }
        Block block = current == null || current.position == BLOCK_BYTES ? next() : current;
        if (block.position < block.size) {
            int count = Math.min(length, block.size - block.position);
            System.arraycopy(block.bytes, block.position, into, offset, count);
            block.position += count;
            return count;
        } else if (block.failure instanceof IOException unreadable) {
            throw unreadable;
        } else if (block.failure instanceof RuntimeException failure) {
            throw failure;
        }
        return -1;
    }

    /** Gives 1 unless a read would wait for the other thread. */
    @Override
    public int available() {
        return current == null
                        || current.position < BLOCK_BYTES
                        || ahead.element().isDone()
                ? 1
                : 0;
    }

    private Block next() throws IOException {
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(work -> {
                Thread made = new Thread(work, "windrow-decompress");
                made.setDaemon(true);
                return made;
            });
        }
        // Never far ahead of what has been read, which progress and an early end would show.
        long blocks = Math.max(LEAST_BLOCKS, Math.min(MOST_BLOCKS, taken++ / 4));
        while (ahead.size() < blocks) {
            ahead.add(thread.submit(current == null ? new Block() : current));
            current = null;
        }
        try {
            current = ahead.remove().get();
            return current;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            // A block keeps any exception.
            throw (Error) e.getCause();
        }
    }

    @Override
    public void close() throws IOException {
        try (in) {
            if (thread != null) {
                thread.shutdownNow();
                thread.awaitTermination(1, TimeUnit.MINUTES);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
