package dev.windrow.internal.operator.source;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.bind.BatchSplit;
import dev.windrow.internal.bind.RowReader;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.UnitInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Turns pushed rows into an iterator, by pushing them on a second thread. The two threads take turns and never run
 * together, so they share the worker without locks. Where the rows come straight from files, the second thread only opens
 * each and lends it to the first, which builds a row when the function asks for it.
 */
public final class PartitionReader implements RowSink, BatchSplit.Scanner {
    private static final int MOST_ROWS = 4096;
    private static final long MOST_BYTES = 1 << 20;

    /** A file goes back after so many rows, so that they are counted. */
    private static final int MOST_LENT_ROWS = 1 << 20;

    private final StageSource.Partitions source;
    private final RowSink out;
    private final Worker worker;
    private final Coder coder;
    private final List<@Nullable Object> batch = new ArrayList<>();
    private long batchBytes;
    private boolean copyable = true;
    private @Nullable Rows rows;

    public PartitionReader(StageSource.Partitions source, RowSink out, Worker worker) {
        this.source = source;
        this.out = out;
        this.worker = worker;
        this.coder = worker.newCoder();
    }

    /** Calls the function for each partition of a reader that pushes its rows to this sink. */
    public UnitReader after(UnitReader reader) {
        return input -> {
            try (Rows rows = start(((UnitInput.Sequence) input).inputs(), reader)) {
                Iterator<?> given =
                        worker.specializer().create(Iterator.class, PartitionIterator.class, rows, source.function());
                Iterator<?> results = source.function().apply(Casts.as(given));
                if (results == null) {
                    throw new Failure("The function returned null. Return an empty iterator for no rows.");
                }
                while (results.hasNext()) {
                    worker.checkCancelled();
                    out.accept(null, results.next());
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(source.site());
            }
        };
    }

    private Rows start(List<UnitInput> inputs, UnitReader reader) {
        batch.clear();
        rows = new Rows(inputs, reader);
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

    @Override
    public int next(RowReader file) throws IOException {
        // If a constructor may divert its row, only building that tells whether there is one.
        return file.divertsBadRows()
                ? file.push(this, worker)
                : Objects.requireNonNull(rows).lend(file);
    }

    /** One partition's rows. Closing it stops the producer. */
    final class Rows implements AutoCloseable {
        // The rows at hand: the batch's, or a run of a file's.
        RowReader.Maker maker = batch::get;
        int next;
        int end;

        private final RowReader.Maker ofBatch = maker;
        private final Semaphore producerTurn = new Semaphore(0);
        private final Semaphore consumerTurn = new Semaphore(0);
        private final Thread producer;
        private boolean started;
        private boolean produced;
        private volatile boolean closed;
        private @Nullable Failure failure;

        // The file that the consumer has, and what has come of that.
        private @Nullable RowReader lent;
        private int lentRows;
        private boolean lentEnded;
        private @Nullable Throwable lentThrew;

        private Rows(List<UnitInput> inputs, UnitReader reader) {
            produced = inputs.isEmpty();
            producer = new Thread(
                    null,
                    () -> produce(inputs, reader),
                    Thread.currentThread().getName() + "-input",
                    Threads.WORKER_STACK_BYTES);
            producer.setDaemon(true);
        }

        private void produce(List<UnitInput> inputs, UnitReader reader) {
            try {
                worker.within(() -> {
                    inputs.forEach(reader::read);
                    return inputs;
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

        /** Does for the producer what a scanner would, on the consumer's thread. */
        private int lend(RowReader file) throws IOException {
            if (lentEnded) {
                lentEnded = false;
                return -1;
            }
            lent = file;
            lentRows = 0;
            yieldToConsumer();
            // The producer's callers know where it happened, and close the file.
            if (lentThrew instanceof IOException e) {
                throw e;
            } else if (lentThrew instanceof RuntimeException e) {
                throw e;
            } else if (lentThrew != null) {
                throw (Error) lentThrew;
            }
            return lentRows;
        }

        void checkCancelled() {
            worker.checkCancelled();
        }

        /** Moves on to further rows, and says whether there are any. */
        boolean refill() {
            return NoInline.get(this::findRows);
        }

        private boolean findRows() {
            if (closed) {
                throw new IllegalStateException("A partition's iterator was used after its function had finished.");
            }
            worker.checkCancelled();
            while (next == end && (lent != null || !produced)) {
                if (lent == null) {
                    fetch();
                } else {
                    takeRun(lent);
                }
            }
            if (next == end && failure != null) {
                throw worker.lose(failure);
            }
            return next < end;
        }

        private void takeRun(RowReader file) {
            lent = null;
            try {
                if (lentRows < MOST_LENT_ROWS) {
                    RowReader.Run run = file.take(PartitionReader.class);
                    lentEnded = run == null;
                    if (run != null) {
                        maker = run.rows();
                        next = run.start();
                        end = run.end();
                        lentRows += end - next;
                        lent = file;
                    }
                }
            } catch (IOException | RuntimeException | Error e) {
                lentThrew = e;
            }
        }

        /** The failure of the job, once the constructor of the row that was last asked for has thrown. */
        Failure refused(Throwable thrown) {
            try {
                Objects.requireNonNull(lent).refuse(next - 1, thrown);
            } catch (RuntimeException | Error e) {
                lentThrew = e;
            }
            lent = null;
            fetch();
            return worker.lose(Objects.requireNonNull(failure));
        }

        private void fetch() {
            batch.clear();
            batchBytes = 0;
            maker = ofBatch;
            next = 0;
            end = 0;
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
            end = batch.size();
        }

        @Override
        public void close() {
            closed = true;
            end = next;
            producerTurn.release();
            Threads.awaitEnd(producer);
        }
    }
}
