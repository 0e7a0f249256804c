package dev.windrow.internal.input;

import dev.windrow.internal.base.BulkInputStream;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The content of one piece of a compressed file. While another reader waits for the stream, this one takes what has been
 * decompressed into memory, as far as that fits, so that it can hand the stream on before it has parsed it. Where parsing
 * keeps up with decompressing, nothing gathers, and one reader works at a time.
 */
final class PieceInput extends BulkInputStream {
    private static final int BLOCK_BYTES = 1 << 16;

    /** A worker's blocks, which it fills for piece after piece. */
    private static final class Spares implements AutoCloseable {
        private final Queue<ByteBuffer> blocks = new ArrayDeque<>();

        @Override
        public void close() {
            blocks.clear();
        }
    }

    private final Relay relay;
    private final TaskScope task;
    private final Queue<ByteBuffer> spares;
    private final Queue<ByteBuffer> ahead = new ArrayDeque<>();
    private final PieceStream stream;
    private final long linesBefore;

    /** Null once it has been handed on. */
    private Relay.@Nullable Pass pass;

    /** The bytes before it come before it is thrown. */
    private @Nullable IOException failure;

    PieceInput(Relay relay, int piece, TaskScope task) throws IOException {
        this.relay = relay;
        this.task = task;
        this.spares = task.resource(Spares.class, Spares::new).blocks;
        Relay.Pass taken = relay.take(piece, task);
        try {
            this.stream = taken.open(task);
        } catch (IOException | RuntimeException | Error e) {
            taken.handOn(false, task);
            throw e;
        }
        this.pass = taken;
        this.linesBefore = stream.lines();
    }

    long linesBefore() {
        return linesBefore;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        task.checkCancelled();
        while (pass != null
                && failure == null
                && relay.isAwaited()
                && (long) ahead.size() * BLOCK_BYTES < task.allowance() / 2
                && stream.isReady()) {
            readAhead();
        }
        ByteBuffer block = ahead.peek();
        if (block == null && failure != null) {
            throw failure;
        } else if (block == null) {
            return readStream(into, offset, length);
        }
        int count = Math.min(length, block.remaining());
        block.get(into, offset, count);
        if (!block.hasRemaining()) {
            spares.add(ahead.remove());
        }
        return count;
    }

    private void readAhead() {
        ByteBuffer block = spares.isEmpty() ? ByteBuffer.allocate(BLOCK_BYTES) : spares.remove();
        int size = 0;
        try {
            while (size < BLOCK_BYTES && pass != null) {
                size += Math.max(0, readStream(block.array(), size, BLOCK_BYTES - size));
            }
        } catch (IOException e) {
            failure = e;
        }
        (size == 0 ? spares : ahead).add(block.clear().limit(size));
    }

    private int readStream(byte[] into, int offset, int room) throws IOException {
        int count = pass == null ? -1 : stream.read(into, offset, room, pass.due());
        if (count < 0) {
            handOn(true);
        }
        return count;
    }

    private void handOn(boolean atEnd) throws IOException {
        Relay.Pass held = pass;
        pass = null;
        if (held != null) {
            held.handOn(atEnd, task);
        }
    }

    @Override
    public void close() throws IOException {
        handOn(false);
    }
}
