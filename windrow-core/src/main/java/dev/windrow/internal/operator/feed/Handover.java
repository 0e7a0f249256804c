package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Turns pushed rows into an iterator, by pushing them on a second thread. The two threads take turns and never run
 * together, so they share the worker without locks.
 */
final class Handover implements RowSink {
    private static final int MOST_ROWS = 4096;
    private static final long MOST_BYTES = 1 << 20;

    private final Worker worker;
    private final Coder coder;
    private final List<@Nullable Object> batch = new ArrayList<>();
    private long batchBytes;
    private boolean copyable = true;
    private @Nullable Rows rows;

    Handover(Worker worker) {
        this.worker = worker;
        this.coder = worker.newCoder();
    }

    Rows start(List<Work> works, Feed.Reader reader) {
        batch.clear();
        rows = new Rows(works, reader);
        return rows;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        Object kept = value;
        if (copyable) {
            try {
                kept = coder.copy(value);
            } catch (Failure e) {
                // The producer may reuse such a value, so from now on each row is consumed before it goes on.
                copyable = false;
            }
        }
        batch.add(kept);
        batchBytes += coder.heapBytes(kept);
        if (!copyable || batch.size() == MOST_ROWS || batchBytes >= MOST_BYTES) {
            Objects.requireNonNull(rows).yieldToConsumer();
        }
    }

    /** One partition's rows. Closing it stops the producer. */
    final class Rows implements Iterator<@Nullable Object>, AutoCloseable {
        private final Semaphore producerTurn = new Semaphore(0);
        private final Semaphore consumerTurn = new Semaphore(0);
        private final Thread producer;
        private int next;
        private boolean started;
        private boolean produced;
        private volatile boolean closed;
        private @Nullable Failure failure;

        private Rows(List<Work> works, Feed.Reader reader) {
            produced = works.isEmpty();
            producer = new Thread(
                    null,
                    () -> produce(works, reader),
                    Thread.currentThread().getName() + "-input",
                    Threads.WORKER_STACK_BYTES);
            producer.setDaemon(true);
        }

        private void produce(List<Work> works, Feed.Reader reader) {
            try {
                worker.within(() -> {
                    works.forEach(reader::read);
                    return works;
                });
            } catch (Failure e) {
                failure = e;
            } finally {
                produced = true;
                consumerTurn.release();
            }
        }

        private void yieldToConsumer() {
            if (!closed) {
                consumerTurn.release();
                producerTurn.acquireUninterruptibly();
            }
            if (closed) {
                throw new Failure("The function that read this partition has returned.");
            }
        }

        @Override
        public boolean hasNext() {
            if (closed) {
                throw new IllegalStateException("A partition's iterator was used after its function had finished.");
            }
            worker.checkCancelled();
            while (next == batch.size() && !produced) {
                fetch();
            }
            if (next == batch.size() && failure != null) {
                throw worker.lose(failure);
            }
            return next < batch.size();
        }

        private void fetch() {
            batch.clear();
            batchBytes = 0;
            next = 0;
            if (started) {
                producerTurn.release();
            } else {
                started = true;
                producer.start();
            }
            try {
                consumerTurn.acquire();
            } catch (InterruptedException e) {
                producer.interrupt();
                consumerTurn.acquireUninterruptibly();
                Thread.currentThread().interrupt();
                failure = new Failure("The job was interrupted.", e);
                throw worker.lose(failure);
            }
        }

        @Override
        public @Nullable Object next() {
            if (!hasNext()) {
                throw new NoSuchElementException("The partition has no more rows.");
            }
            return batch.get(next++);
        }

        @Override
        public void close() {

            closed = true;
            producerTurn.release();
            Threads.awaitEnd(producer);
        }
    }
}
