package dev.windrow.internal.plan;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Where a cache's rows are kept once a job has computed them. They are freed when nobody holds them any more. */
public final class CacheSlot {
    private @Nullable Contents contents;
    private boolean dropped;

    /** The rows, in a form that only the planner knows, and how many jobs and slots hold them. */
    public static final class Contents {
        private final Object rows;
        private final Runnable free;
        private final AtomicInteger holders = new AtomicInteger(2);

        private Contents(Object rows, Runnable free) {
            this.rows = rows;
            this.free = free;
        }

        public Object rows() {
            return rows;
        }

        public void release() {
            if (holders.decrementAndGet() == 0) {
                free.run();
            }
        }
    }

    /** The contents, which the caller must release, or null if there are none yet. */
    public synchronized @Nullable Contents hold() {
        if (contents != null) {
            contents.holders.incrementAndGet();
        }
        return contents;
    }

    /** Fills the slot and holds its contents, or returns null if another job was first or the slot was dropped. */
    public synchronized @Nullable Contents fill(Object rows, Runnable free) {
        if (dropped || contents != null) {
            return null;
        }
        contents = new Contents(rows, free);
        return contents;
    }

    public synchronized boolean isDropped() {
        return dropped;
    }

    public synchronized void drop() {
        dropped = true;
        clear();
    }

    /** Lets go of the contents. A later job may fill the slot again. */
    public synchronized void clear() {
        if (contents != null) {
            contents.release();
            contents = null;
        }
    }
}
