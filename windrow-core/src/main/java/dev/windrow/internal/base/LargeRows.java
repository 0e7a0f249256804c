package dev.windrow.internal.base;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Makes the workers of a JVM take turns when their rows are large for its heap. A row on its way through a stage exists
 * several times over, as objects and as bytes, and none of that can spill. So a worker that meets such a row claims
 * room for the copies before it makes them, and keeps the claim until it closes, since its buffers may stay as large.
 */
public final class LargeRows {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

    /** What claims, and the blocks that stay in memory beside them, may come to. */
    public static final long ROOM = HEAP_BYTES / 2;

    /** A buffer that has grown past this is let go as soon as it is empty. */
    public static final long MOST_IDLE_BYTES = HEAP_BYTES / 32;

    /** A join holds the most: both sides as bytes and as objects, a copy, and the result in both forms. */
    private static final int COPIES = 8;

    private static final long LEAST_BYTES = HEAP_BYTES / 256;
    private static final long LOOK_MILLIS = 50;
    private static final int MOST_IDLE_LOOKS = 40;

    private static final ThreadLocal<@Nullable Claim> CURRENT = new ThreadLocal<>();

    /** Those that have been granted anything. Also the lock of all claims. */
    private static final List<Claim> GRANTED = new ArrayList<>();

    private static volatile long claimedBytes;

    /** Is called each time that a claim has grown. */
    public interface Room {
        void makeRoom();
    }

    private LargeRows() {}

    /** Says that this thread is about to copy a row, or a part of one. It may have to wait, if it is a worker's. */
    public static void meet(long bytes) {
        if (bytes > LEAST_BYTES) {
            Claim claim = CURRENT.get();
            if (claim != null) {
                claim.raise(COPIES * bytes);
            }
        }
    }

    /** The claim of the worker that this thread is working for, if any. */
    public static @Nullable Claim currentClaim() {
        return CURRENT.get();
    }

    public static long claimedBytes() {
        return claimedBytes;
    }

    /** One worker's room. */
    public static final class Claim {
        private final Room room;
        private long bytes;
        private boolean waiting;

        /** Those that are working for the worker now. */
        private final List<Thread> threads = new CopyOnWriteArrayList<>();

        public Claim(Room room) {
            this.room = room;
        }

        /** Makes this the claim of the current thread. Pass the result to {@link #leave}. */
        public @Nullable Claim enter() {
            Claim previous = CURRENT.get();
            CURRENT.set(this);
            threads.add(Thread.currentThread());
            return previous;
        }

        public void leave(@Nullable Claim previous) {
            threads.remove(Thread.currentThread());
            CURRENT.set(previous);
        }

        /** Whether this is waiting for room, of which the current thread's worker has some. */
        public boolean awaitsCaller() {
            Claim caller = CURRENT.get();
            synchronized (GRANTED) {
                return waiting && caller != null && caller.bytes > 0;
            }
        }

        private void raise(long wanted) {
            if (wanted <= bytes) {
                return;
            }
            synchronized (GRANTED) {
                awaitTurn(wanted - bytes);
                if (bytes == 0) {
                    GRANTED.add(this);
                }
                claimedBytes = claimedBytes - bytes + wanted;
                bytes = wanted;
            }
            room.makeRoom();
        }

        /**
         * Waits while there is no room and another is at work. Others that stay blocked may be waiting for this one,
         * as when a function runs a job of its own, so they are not waited for long.
         */
        private void awaitTurn(long more) {
            waiting = true;
            try {
                int idleLooks = 0;
                while (claimedBytes + more > ROOM && idleLooks < MOST_IDLE_LOOKS) {
                    List<Claim> others =
                            GRANTED.stream().filter(other -> !other.waiting).toList();
                    if (others.isEmpty()) {
                        return;
                    }
                    boolean atWork = others.stream()
                            .flatMap(other -> other.threads.stream())
                            .anyMatch(thread -> thread.getState() == Thread.State.RUNNABLE);
                    idleLooks = atWork ? 0 : idleLooks + 1;
                    GRANTED.wait(LOOK_MILLIS);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Failure("The job was stopped.", e);
            } finally {
                waiting = false;
            }
        }

        /** Gives the room back. The worker must hold no more rows. */
        public void release() {
            if (bytes > 0) {
                synchronized (GRANTED) {
                    GRANTED.remove(this);
                    claimedBytes = claimedBytes - bytes;
                    bytes = 0;
                    GRANTED.notifyAll();
                }
            }
        }
    }
}
