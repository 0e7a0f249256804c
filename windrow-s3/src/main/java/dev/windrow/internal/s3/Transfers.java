package dev.windrow.internal.s3;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The threads on which requests wait side by side. They end a minute after their last work. */
final class Transfers {
    @FunctionalInterface
    interface Work {
        void run(int index) throws IOException;
    }

    private static final ExecutorService POOL = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "windrow-s3");
        thread.setDaemon(true);
        thread.setContextClassLoader(Transfers.class.getClassLoader());
        return thread;
    });

    private Transfers() {}

    static <T> Future<T> start(Callable<T> work) {
        return POOL.submit(work);
    }

    static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (ExecutionException e) {
            throw rethrown(Objects.requireNonNull(e.getCause()));
        }
    }

    /** Does the work for each index, up to {@code width} at once. However it ends, none of it is still under way. */
    static void forEach(int count, int width, Work work) throws IOException {
        AtomicInteger next = new AtomicInteger();
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Semaphore ended = new Semaphore(0);
        List<Thread> busy = new ArrayList<>();
        int threads = Math.min(count, width);
        for (int i = 0; i < threads; i++) {
            POOL.execute(() -> {
                synchronized (busy) {
                    busy.add(Thread.currentThread());
                }
                try {
                    for (int index = next.getAndIncrement();
                            index < count && failure.get() == null;
                            index = next.getAndIncrement()) {
                        work.run(index);
                    }
                } catch (IOException | RuntimeException | Error e) {
                    failure.compareAndSet(null, e);
                } finally {
                    synchronized (busy) {
                        busy.remove(Thread.currentThread());
                    }
                    ended.release();
                }
            });
        }
        try {
            ended.acquire(threads);
        } catch (InterruptedException e) {
            failure.set(interrupted());
            synchronized (busy) {
                busy.forEach(Thread::interrupt);
            }
            ended.acquireUninterruptibly(threads);
        }
        Throwable first = failure.get();
        if (first != null) {
            throw rethrown(first);
        }
    }

    static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Interrupted while waiting for S3");
    }

    private static IOException rethrown(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        } else if (thrown instanceof RuntimeException unchecked) {
            throw unchecked;
        }
        return (IOException) thrown;
    }
}
