package dev.windrow.internal.source;

import dev.windrow.Emitter;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.Storage;
import dev.windrow.io.Source;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a user's {@link Source}. */
public record UserSource(Source<?> source) implements Scannable {
    @Override
    public String describe() {
        return Secrets.scrub(source.describe());
    }

    @Override
    public int partitions(Storage storage) {
        int partitions = source.partitions();
        if (partitions < 1) {
            throw new Failure("The partitions of " + describe() + " number " + partitions + ". Give at least 1.");
        }
        return partitions;
    }

    @Override
    public Scan open(int partitions, JobScope job) {
        Reading reading = new Reading(new ArrayList<>(), new ArrayDeque<>());
        try {
            List<? extends Source.Split<?>> splits = source.splits(reading);
            for (Source.Split<?> split : splits) {
                int index = reading.splits.size();
                String name = describe() + (splits.size() == 1 ? "" : ", split " + (index + 1));
                reading.splits.add(new Scan.Placed(
                        (int) ((long) index * partitions / splits.size()),
                        new Pushed(Casts.as(split), name, Math.max(1, split.bytes()))));
            }
            return reading;
        } catch (Throwable e) {
            reading.abort();
            throw Failure.of(e).reading(describe());
        }
    }

    private record Reading(List<Placed> splits, Deque<AutoCloseable> held) implements Scan, Source.Action {
        @Override
        public <R extends AutoCloseable> R hold(R resource) {
            held.push(resource);
            return resource;
        }

        /** After a failure here the job calls {@link #abort}, which closes the rest. */
        @Override
        public long finish(List<Serializable> receipts) {
            try {
                while (!held.isEmpty()) {
                    held.pop().close();
                }
                return 0;
            } catch (Exception e) {
                throw Failure.of(e);
            }
        }

        @Override
        public void abort() {
            while (!held.isEmpty()) {
                try {
                    held.pop().close();
                } catch (Exception e) {
                    // The failure that led here is the one to report.
                }
            }
        }
    }

    private record Pushed(Source.Split<@Nullable Object> split, String name, long weight) implements Split {
        @Override
        public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) {
            Rows rows = new Rows(out, task);
            try {
                split.read(rows);
            } catch (Throwable e) {
                rows.fail(e);
            }
            if (rows.failure != null) {
                throw rows.failure.reading(name);
            }
            return rows.count;
        }
    }

    /** Remembers what the job threw, since a split that catches or wraps that has lost rows all the same. */
    private static final class Rows implements Emitter<@Nullable Object> {
        private final Thread owner = Thread.currentThread();
        private final RowSink out;
        private final TaskScope task;
        private @Nullable Failure failure;
        private long count;

        Rows(RowSink out, TaskScope task) {
            this.out = out;
            this.task = task;
        }

        @Override
        public void emit(@Nullable Object row) {
            if (failure != null || Thread.currentThread() != owner) {
                throw fail(new Failure("A split emitted a row on another thread. Emit on the one that calls read."));
            }
            try {
                task.checkCancelled();
                count++;
                out.accept(null, row);
            } catch (Throwable e) {
                throw fail(e);
            }
        }

        Failure fail(Throwable thrown) {
            if (failure == null) {
                failure = Failure.of(thrown);
            }
            return failure;
        }
    }
}
