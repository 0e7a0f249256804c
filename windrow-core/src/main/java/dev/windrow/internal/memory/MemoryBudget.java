package dev.windrow.internal.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that jobs may fill. One share holds blocks between stages. The other is divided among the running workers
 * for their tables and sort buffers. Nobody waits for memory or takes it from another: who is refused, spills.
 */
public final class MemoryBudget {
    private static final MemoryBudget SHARED =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);

    private final long total;
    private final long blockShare;
    private final AtomicLong blockBytes = new AtomicLong();
    private final AtomicInteger workers = new AtomicInteger();
    private final PagePool pages = new PagePool();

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

    PagePool pages() {
        return pages;
    }
}
