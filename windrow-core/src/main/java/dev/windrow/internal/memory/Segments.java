package dev.windrow.internal.memory;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.memory.PagePool.Page;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cursor over segments, each some whole encoded rows. A segment's bytes are valid until the next is taken. */
public final class Segments {
    private static final int CACHE_LINE_BYTES = 64;

    /** Beyond this, the processor has seen the pattern and fetches ahead by itself. */
    private static final int FETCHED_BYTES = 4096;

    /** Segments are small and far apart, so this many are brought into the cache together. */
    private static final int FETCHED_SEGMENTS = 16;

    /** A buffer larger than this is for a large row, and is not kept for small ones. */
    private static final int USUAL_BYTES = 512 * 1024;

    private static final byte[] NOTHING = {};

    private final List<Block> blocks;

    /** Block number in the high half and segment number in the low half, or null for all of the only block. */
    private final long @Nullable [] entries;

    private final int end;
    private int next;
    private int fetched;
    private Block block;
    private int segment;

    /** The block's page as it was when the segment was taken. */
    private @Nullable Page page;

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    private byte[] buffer = NOTHING;

    Segments(List<Block> blocks, long @Nullable [] entries, int start, int end) {
        this.blocks = blocks;
        this.entries = entries;
        this.next = start;
        this.end = end;
        this.block = blocks.isEmpty() ? new Block(Page.whole(buffer), null, 0) : blocks.get(0);
    }

    static Segments of(Block block) {
        return new Segments(List.of(block), null, 0, block.count);
    }

    public boolean next() {
        if (next == end) {
            return false;
        }
        if (next >= fetched && entries != null) {
            fetched = Math.min(end, next + FETCHED_SEGMENTS);
            fetchStarts(entries);
        }
        long entry = entries == null ? next : entries[next];
        block = blocks.get((int) (entry >>> 32));
        segment = (int) entry;
        page = block.page;
        next++;
        return true;
    }

    /** Touches where each segment's figures and first bytes lie, so that the misses overlap. */
    private void fetchStarts(long[] index) {
        int sum = 0;
        for (int i = next; i < fetched; i++) {
            Block ahead = blocks.get((int) (index[i] >>> 32));
            int number = (int) index[i];
            sum += ahead.lengths[number] + ahead.rows[number] + (int) ahead.offsets[number];
        }
        for (int i = next; i < fetched; i++) {
            Block ahead = blocks.get((int) (index[i] >>> 32));
            int number = (int) index[i];
            Page held = ahead.page;
            if (held != null && ahead.lengths[number] > 0) {
                sum += held.array()[(int) ahead.offsets[number]];
            }
        }
        touched += sum;
    }

    /** The array that holds the segment. A spilled segment is read and checked here, so call it once. */
    public byte[] load() {
        int length = length();
        LargeRows.meet(length);
        if (page != null) {
            return fetchLines(page.array());
        }
        if (buffer.length < length || (buffer.length > USUAL_BYTES && buffer.length / 2 > length)) {
            unload();
            buffer = new byte[length + Math.min(length, USUAL_BYTES) / 8 + 16];
        }
        byte[] bytes = buffer;
        if (length > LargeRows.MOST_IDLE_BYTES) {
            // The caller can then be rid of a large row's bytes as soon as it has decoded them.
            unload();
        }
        Objects.requireNonNull(block.file)
                .read(block.fileShift + block.offsets[segment], bytes, length, block.checksums[segment]);
        return bytes;
    }

    /** Lets go of the bytes that were read. */
    public void unload() {
        buffer = NOTHING;
    }

    /** Touches the start of a segment line by line, so that its cache misses overlap. Parsing would wait for each. */
    private byte[] fetchLines(byte[] array) {
        int sum = 0;
        for (int at = offset(), last = at + Math.min(length(), FETCHED_BYTES); at < last; at += CACHE_LINE_BYTES) {
            sum += array[at];
        }
        touched += sum;
        return array;
    }

    public int offset() {
        return page == null ? 0 : (int) block.offsets[segment];
    }

    public int length() {
        return block.lengths[segment];
    }

    public int part() {
        return block.parts[segment];
    }

    public int rows() {
        return block.rows[segment];
    }
}
