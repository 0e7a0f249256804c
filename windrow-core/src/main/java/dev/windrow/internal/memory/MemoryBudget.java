package dev.windrow.internal.memory;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The heap that jobs may fill. One share holds blocks between stages. The other is divided among the running workers
 * for their tables and sort buffers. Nobody waits for memory or takes it from another: who is refused, spills.
 */
public final class MemoryBudget {
    /** Small enough that G1 never treats a page as humongous, and that one fits the second-level cache. */
    static final int PAGE_BYTES = 256 * 1024 - 64;

    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private final long total;
    private final long blockShare;
    private final AtomicLong blockBytes = new AtomicLong();
    private final AtomicInteger workers = new AtomicInteger();

    /** Idle pages. The collector may take them back. */
    private SoftReference<Deque<byte[]>> pool = new SoftReference<>(null);

    public MemoryBudget(long total) {
        this.total = total;
        this.blockShare = total / 5 * 3;
    }

    /** Half the heap, for all contexts that set no budget, so that opening several does not overcommit it. */
    public static MemoryBudget shared() {
        return SHARED;
    }

    public long total() {
        return total;
    }

    /** Says that workers start or, with a negative count, stop. */
    public void addWorkers(int count) {
        workers.addAndGet(count);
    }

    /** What each running worker may fill now. */
    public long workerShare() {
        return (total - blockShare) / Math.max(1, workers.get());
    }

    /** The bytes of blocks that are in memory now. */
    public long blockBytes() {
        return blockBytes.get();
    }

    boolean tryReserve(long bytes) {
        if (blockBytes.addAndGet(bytes) <= blockShare) {
            return true;
        }
        blockBytes.addAndGet(-bytes);
        return false;
    }

    void release(long bytes) {
        blockBytes.addAndGet(-bytes);
    }

    /** An array of at least this size, with any contents. It is a pooled page if it would fill most of one. */
    byte[] allocate(int bytes) {
        if (bytes > PAGE_BYTES || bytes < PAGE_BYTES / 4 * 3) {
            return new byte[bytes];
        }
        byte[] page = idlePage();
        return page == null ? new byte[PAGE_BYTES] : page;
    }

    private synchronized byte @Nullable [] idlePage() {
        Deque<byte[]> pages = pool.get();
        return pages == null ? null : pages.pollLast();
    }

    synchronized void recycle(byte[] array) {
        if (array.length != PAGE_BYTES) {
            return;
        }
        Deque<byte[]> pages = pool.get();
        if (pages == null) {
            pages = new ArrayDeque<>();
            pool = new SoftReference<>(pages);
        }
        pages.addLast(array);
    }
}
