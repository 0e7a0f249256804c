package dev.windrow.internal.base;

import java.util.function.BooleanSupplier;

/** Waiting for threads that have been told to stop. */
public final class Threads {
    /** Room for long chains of steps and for users' deep values. It is only reserved, not used. */
    public static final long WORKER_STACK_BYTES = 16L << 20;

    private Threads() {}

    /** Waits on a monitor that this thread holds, even if it is interrupted, and keeps the interrupt for later. */
    public static void awaitUntil(Object monitor, BooleanSupplier done) {
        boolean interrupted = false;
        while (!done.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tidies up with any pending interrupt set aside, since it would close channels and end waits. */
    public static void uninterrupted(Runnable cleanup) {
        boolean interrupted = Thread.interrupted();
        try {
            cleanup.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Waits even if this thread is interrupted, and keeps the interrupt for later. */
    public static void awaitEnd(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
                thread.interrupt();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
