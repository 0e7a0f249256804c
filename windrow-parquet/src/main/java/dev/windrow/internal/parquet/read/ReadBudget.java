package dev.windrow.internal.parquet.read;

import dev.windrow.internal.base.SpillSpace;
import dev.windrow.internal.parquet.wire.Overflow;
import org.jspecify.annotations.Nullable;

/**
 * What one reader may hold.
 *
 * @param bufferBytes the most that it needs for batches and for reading ahead
 * @param memory what its pages and dictionaries may fill. The others spill
 */
public record ReadBudget(
        int bufferBytes, long memory, @Nullable SpillSpace spills) {
    /** About what one entry of a batch takes, with its levels and its object. */
    private static final int ENTRY_BYTES = 64;

    private static final int SMALLEST_BATCH = 4;

    /** The code that runs once for each batch is slow until it is compiled, and compiling it takes a core from the job. */
    static final int LARGEST_BATCH = 8192;

    private static final int LONGEST_READ_AHEAD = 1 << 18;
    private static final int MOST_BATCH_BYTES = 1 << 20;

    /** Whatever its allowance, a thread may hold so much, since less would gain nothing. */
    private static final int LEAST_MEMORY = 1 << 20;

    /** For one of so many files that a thread has open. With no place to spill, pages are held whatever their size. */
    public static ReadBudget of(int bufferBytes, long allowance, int openFiles, @Nullable SpillSpace spills) {
        long memory = spills == null ? Long.MAX_VALUE : Math.max(LEAST_MEMORY, 2 * allowance) / openFiles;
        return new ReadBudget(bufferBytes, memory, spills);
    }

    /** For reading outside a job. */
    public static ReadBudget unlimited(int bufferBytes) {
        return new ReadBudget(bufferBytes, Long.MAX_VALUE, null);
    }

    /**
     * What each column gets.
     *
     * @param batchSize the most entries that it decodes at once
     * @param batchBytes about the most bytes in them, where they are not just parts of a page that is held
     * @param readAhead the bytes that it reads at once, if its pages are smaller or are not held
     */
    record Share(int batchSize, int batchBytes, int readAhead, PageBuffers buffers) {}

    Share divide(int columns, long mostEntries) {
        int share = (int) (Math.min(bufferBytes / 2, memory / 4) / columns);
        return new Share(
                (int) Math.max(SMALLEST_BATCH, Math.min(mostEntries, Math.min(LARGEST_BATCH, share / ENTRY_BYTES))),
                (int) Math.min(MOST_BATCH_BYTES, memory / 4 / columns),
                Math.min(share, LONGEST_READ_AHEAD),
                new PageBuffers(memory, Overflow.in(spills)));
    }
}
