package dev.windrow.internal.base;

/** Waiting for threads that have been told to stop. */
public final class Threads {
    private Threads() {}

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
