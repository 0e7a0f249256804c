package dev.windrow.internal.s3;

import dev.windrow.internal.storage.FileVersion;
import dev.windrow.internal.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * An object that one thread reads at any offset. The ranges that it announces, such as a row group's columns, are joined
 * where they nearly touch, cut into blocks, and fetched side by side in the order in which they will be needed. A block
 * is dropped once all its ranges have been read past it.
 */
final class ReadAhead implements Storage.Handle {
    private static final long HEAP = Runtime.getRuntime().maxMemory();
    private static final int BLOCK = (int) Math.min(4 << 20, HEAP / 256);
    private static final int MOST_HELD = 8 * BLOCK;
    private static final int GAP = 1 << 17;

    /** A format that is read at offsets begins at the end, and its footer seldom needs more. */
    private static final int TAIL = 1 << 18;

    /** The bytes that all the readers of a JVM may hold. */
    private static final Semaphore ROOM = new Semaphore((int) Math.min(1 << 30, HEAP / 8));

    private static final class Block {
        final long start;
        long end;

        /** How far into one of its ranges it begins, from 0 to 1. Columns are read in step. */
        double turn = 1;

        int readers;

        @Nullable
        Future<byte[]> bytes;

        Block(long start) {
            this.start = start;
        }
    }

    /** An announced range, with the blocks that lie ahead in it. */
    private record Range(long end, Deque<Block> blocks) {}

    private final Requests requests;
    private final ObjectKey key;
    private final FileVersion version;
    private final NavigableMap<Long, Long> announced = new TreeMap<>();
    private final NavigableMap<Long, Range> ranges = new TreeMap<>();
    private final Deque<Block> waiting = new ArrayDeque<>();
    private byte @Nullable [] tail;
    private int held;

    ReadAhead(Requests requests, ObjectKey key, FileVersion version) {
        this.requests = requests;
        this.key = key;
        this.version = version;
    }

    @Override
    public void willRead(long offset, long length) {
        long end = Math.min(offset + length, tail == null ? version.size() : tailStart());
        if (offset >= 0 && offset < end) {
            announced.put(offset, end);
        }
    }

    @Override
    public void read(long offset, byte[] into, int start, int length) throws IOException {
        if (offset + length > version.size()) {
            throw new EOFException("The file ends before byte " + (offset + length));
        }
        if (!announced.isEmpty()) {
            plan();
        }
        int done = fromBlocks(offset, into, start, length);
        long next = offset + done;
        int beforeTail = (int) Math.max(0, Math.min(length - done, tailStart() - next));
        fetch(next, into, start + done, beforeTail);
        done += beforeTail;
        if (done < length) {
            if (tail == null) {
                tail = fetch(tailStart(), version.size());
            }
            System.arraycopy(tail, (int) (offset + done - tailStart()), into, start + done, length - done);
        }
    }

    private long tailStart() {
        return Math.max(0, version.size() - TAIL);
    }

    /** New announcements take the place of earlier ones. */
    private void plan() {
        close();
        List<Block> blocks = new ArrayList<>();
        Block last = null;
        for (Map.Entry<Long, Long> wanted : announced.entrySet()) {
            Range range = new Range(wanted.getValue(), new ArrayDeque<>());
            for (long at = wanted.getKey(); at < range.end(); at = last.end) {
                if (last == null || at < last.end || at - last.end > GAP || at >= last.start + BLOCK) {
                    last = new Block(at);
                    blocks.add(last);
                }
                last.end = Math.min(range.end(), last.start + BLOCK);
                last.turn = Math.min(last.turn, (double) (at - wanted.getKey()) / (range.end() - wanted.getKey()));
                last.readers++;
                range.blocks().add(last);
            }
            ranges.put(wanted.getKey(), range);
        }
        announced.clear();
        blocks.sort(Comparator.comparingDouble(block -> block.turn));
        waiting.addAll(blocks);
    }

    /** Gives how many of the bytes, from the first on, were in blocks for which there was room. */
    private int fromBlocks(long offset, byte[] into, int start, int length) throws IOException {
        Map.Entry<Long, Range> found = ranges.floorEntry(offset);
        if (found == null || offset >= found.getValue().end()) {
            return 0;
        }
        Range range = found.getValue();
        int done = 0;
        while (true) {
            long at = offset + done;
            while (!range.blocks().isEmpty() && Math.min(range.blocks().element().end, range.end()) <= at) {
                leave(range.blocks().remove());
            }
            fetchAhead();
            Block block = range.blocks().peek();
            if (done == length || block == null || block.bytes == null || at < block.start) {
                return done;
            }
            int count = (int) Math.min(length - done, block.end - at);
            System.arraycopy(Transfers.await(block.bytes), (int) (at - block.start), into, start + done, count);
            done += count;
        }
    }

    private void fetchAhead() {
        for (Block block = waiting.peek(); block != null; block = waiting.peek()) {
            long from = block.start;
            long to = block.end;
            if (block.readers > 0) {
                if (held + to - from > MOST_HELD || !ROOM.tryAcquire((int) (to - from))) {
                    return;
                }
                held += (int) (to - from);
                block.bytes = Transfers.start(() -> fetch(from, to));
            }
            waiting.remove();
        }
    }

    private void leave(Block block) {
        if (--block.readers == 0 && block.bytes != null) {
            block.bytes.cancel(true);
            block.bytes = null;
            held -= (int) (block.end - block.start);
            ROOM.release((int) (block.end - block.start));
        }
    }

    private byte[] fetch(long from, long to) throws IOException {
        byte[] bytes = new byte[(int) (to - from)];
        fetch(from, bytes, 0, bytes.length);
        return bytes;
    }

    private void fetch(long offset, byte[] into, int start, int length) throws IOException {
        try (InputStream in = new Download(requests, key, version, offset, offset + length)) {
            IOUtils.readFully(in, into, start, length);
        }
    }

    @Override
    public void close() {
        ranges.values().forEach(range -> range.blocks().forEach(this::leave));
        ranges.clear();
        waiting.clear();
    }
}
