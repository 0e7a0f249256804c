package dev.windrow.internal.engine.embedded;

import dev.windrow.internal.base.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A session's threads. Starting one takes longer than a small stage does, so each waits a moment for more work before
 * it ends. A JDK pool would not do: its threads are not yet free when their work says that it is done.
 */
final class WorkerPool {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Deque<PoolThread> idle = new ArrayDeque<>();
    private int started;

    /** Has a thread of its own run {@code work}, which must not throw, and release a permit once it is free again. */
    void start(Runnable work, Semaphore done) {
        Request request = new Request(work, done, Thread.currentThread().getContextClassLoader());
        PoolThread pooled;
        synchronized (this) {
            pooled = idle.pollLast();
            if (pooled == null) {
                pooled = new PoolThread("windrow-worker-" + started++);
            }
        }
        pooled.requests.add(request);
        if (pooled.thread.getState() == Thread.State.NEW) {
            pooled.thread.start();
        }
    }

    /** Ends the threads that have no work, and waits for them. */
    void endIdle() {
        List<PoolThread> leaving;
        synchronized (this) {
            leaving = List.copyOf(idle);
            idle.clear();
        }
        for (PoolThread pooled : leaving) {
            pooled.requests.add(Request.END);
        }
        for (PoolThread pooled : leaving) {
            Threads.awaitEnd(pooled.thread);
        }
    }

    private record Request(
            @Nullable Runnable work,
            Semaphore done,
            @Nullable ClassLoader loader) {
        static final Request END = new Request(null, new Semaphore(0), null);
    }

    private final class PoolThread implements Runnable {
        private final Thread thread;
        private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();

        PoolThread(String name) {
            // It serves whoever calls next, so it inherits no thread-local values of this caller.
            thread = new Thread(null, this, name, Threads.WORKER_STACK_BYTES, false);
            thread.setDaemon(true);
        }

        @Override
        public void run() {
            // No variable holds a request while the thread waits, since its work holds a whole stage.
            while (serve(next())) {}
        }

        private boolean serve(Request request) {
            Runnable work = request.work();
            if (work == null) {
                return false;
            }
            try {
                thread.setContextClassLoader(request.loader());
                work.run();
                synchronized (WorkerPool.this) {
                    idle.addLast(this);
                }
                return true;
            } finally {
                request.done().release();
            }
        }

        private Request next() {
            while (true) {
                try {
                    Request request = requests.poll(IDLE_NANOS, TimeUnit.NANOSECONDS);
                    if (request != null) {
                        return request;
                    }
                    synchronized (WorkerPool.this) {
                        if (idle.remove(this)) {
                            return Request.END;
                        }
                    }
                } catch (InterruptedException | OutOfMemoryError e) {
                    // Either concerns some other work. Ending here would leave the next request unanswered.
                }
            }
        }
    }
}
