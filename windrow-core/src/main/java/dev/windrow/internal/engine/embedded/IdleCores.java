package dev.windrow.internal.engine.embedded;

import java.time.Duration;

/**
 * Says how many threads it takes to keep the cores busy. More help only while some wait, as for a service. Threads that
 * compute would only crowd out the JIT, and each fill a table of its own.
 */
final class IdleCores {
    /** The system counts a process's time in steps of up to 16 ms. */
    static final long PERIOD_MILLIS = 100;

    private static final double BUSY_SHARE = 0.8;

    private final int cores;
    private long nanos = System.nanoTime();
    private long usedNanos = usedNanos();

    IdleCores(int cores) {
        this.cores = cores;
    }

    /** Goes by what so many threads have used since the last call. Where that is unknown, no number is enough. */
    int threadsWanted(int running) {
        long now = System.nanoTime();
        long used = usedNanos();
        double share = (double) (used - usedNanos) / (double) (now - nanos) / cores;
        nanos = now;
        usedNanos = used;
        return share >= BUSY_SHARE ? running : share > 0 ? (int) Math.ceil(running / share) : Integer.MAX_VALUE;
    }

    private static long usedNanos() {
        return ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .orElse(Duration.ZERO)
                .toNanos();
    }
}
