package dev.windrow.internal.memory;

import dev.windrow.internal.memory.PagePool.Page;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Segments that lie together in one page or one spill file, in order of their part. A segment is some whole rows of
 * one part.
 */
public final class Block {
    /** An entry here and one in the store's index. */
    static final int SEGMENT_INDEX_BYTES = 32;

    /** Null once the rows are in the file, which is set before that. */
    volatile @Nullable Page page;

    @Nullable
    SpillFile file;

    /** What to add to an offset for a position in the file. */
    long fileShift;

    /** Whether segments hold frames of several parts, as {@link SpillWriter#framed} writes them. */
    boolean framed;

    int count;
    int[] parts;
    long[] offsets;
    int[] lengths;
    int[] rows;
    int[] checksums;

    Block(@Nullable Page page, @Nullable SpillFile file, int capacity) {
        this.page = page;
        this.file = file;
        parts = new int[capacity];
        offsets = new long[capacity];
        lengths = new int[capacity];
        rows = new int[capacity];
        checksums = new int[file == null ? 0 : capacity];
    }

    /** The bytes of its rows that are in a file. */
    public long spilledBytes() {
        return file == null
                ? 0
                : Arrays.stream(lengths, 0, count).asLongStream().sum();
    }

    /** Returns the segment's index. */
    int add(int part, long offset, int length, int rowCount) {
        if (count == parts.length) {
            int capacity = count + count / 2 + 4;
            parts = Arrays.copyOf(parts, capacity);
            offsets = Arrays.copyOf(offsets, capacity);
            lengths = Arrays.copyOf(lengths, capacity);
            rows = Arrays.copyOf(rows, capacity);
            checksums = Arrays.copyOf(checksums, file == null ? 0 : capacity);
        }
        parts[count] = part;
        offsets[count] = offset;
        lengths[count] = length;
        rows[count] = rowCount;
        return count++;
    }

    /** The heap that a block in memory holds: its page and its index. */
    long heapBytes() {
        Page held = page;
        return 128 + (held == null ? 0 : held.heapBytes()) + (long) SEGMENT_INDEX_BYTES * parts.length;
    }

    /** Moves the rows of the page to a file. The page is not used again, so whoever is reading it may go on. */
    void evict(SpillFile target) {
        byte[] bytes = Objects.requireNonNull(page).array();
        checksums = new int[count];
        Arrays.setAll(checksums, segment -> SpillFile.checksum(bytes, (int) offsets[segment], lengths[segment]));
        int start = (int) offsets[0];
        fileShift = target.append(bytes, start, (int) offsets[count - 1] + lengths[count - 1] - start) - start;
        file = target;
        page = null;
    }
}
