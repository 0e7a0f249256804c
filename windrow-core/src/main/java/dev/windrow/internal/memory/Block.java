package dev.windrow.internal.memory;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Segments that lie together in one page or one spill file, in order of their part. A segment is some whole rows of
 * one part.
 */
public final class Block {
    /** Exactly one of page and file is set. */
    final @Nullable Page page;

    final @Nullable SpillFile file;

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

    /** The heap that a block in memory holds: its page, its index, and its entries in the store's index. */
    long heapBytes() {
        return 128 + (page == null ? 0 : page.size()) + 28L * parts.length;
    }
}
