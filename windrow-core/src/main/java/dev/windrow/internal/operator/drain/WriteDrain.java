package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes each task's rows as its share of an output, and returns the receipt. */
public record WriteDrain(PendingOutput.Writers writers) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        return worker.resource(this, () -> new FileWriter(writers, site, worker));
    }

    private static final class FileWriter implements Writer, RowSink, AutoCloseable {
        private final PendingOutput.Writers writers;
        private final CallSite site;
        private final Worker worker;
        private PendingOutput.@Nullable TaskWriter current;

        FileWriter(PendingOutput.Writers writers, CallSite site, Worker worker) {
            this.writers = writers;
            this.site = site;
            this.worker = worker;
        }

        @Override
        public RowSink rows() {
            return this;
        }

        @Override
        public void unit(int index, Unit unit, Feed.Reader reader) throws IOException {
            if (current == null) {
                current = writers.open(worker);
            }
            current.partition(unit.partition());
            reader.read(unit.work());
        }

        @Override
        public void accept(@Nullable Object key, @Nullable Object value) {
            try {
                Objects.requireNonNull(current).accept(key, value);
                worker.addRowsOut(1);
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            }
        }

        @Override
        public Serializable endTask() throws IOException {
            Serializable receipt = Objects.requireNonNull(current).finish();
            current = null;
            return receipt;
        }

        @Override
        public void close() {
            if (current != null) {
                current.abort();
            }
        }
    }
}
