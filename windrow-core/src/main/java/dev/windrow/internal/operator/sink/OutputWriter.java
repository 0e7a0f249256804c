package dev.windrow.internal.operator.sink;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.output.BatchWriters;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Unit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes each task's rows as its share of an output. */
public final class OutputWriter implements UnitWriter, RowSink, AutoCloseable {
    private final PendingOutput.Writers writers;
    private final CallSite site;
    private final Worker worker;
    private final @Nullable ReceiptQueue queue;
    private PendingOutput.@Nullable TaskWriter current;
    private int nextUnit;

    public OutputWriter(StageSink.Write sink, CallSite site, Worker worker) {
        this.writers = sink.writers();
        this.queue = sink.appendedUnits() == 0
                ? null
                : worker.host()
                        .shared(sink, ReceiptQueue.class, () -> new ReceiptQueue(sink.writers(), sink.appendedUnits()));
        this.site = site;
        this.worker = worker;
    }

    @Override
    public RowSink rows() {
        return this;
    }

    @Override
    public BatchConsumer.@Nullable Factory batches() {
        return writers instanceof BatchWriters able ? program -> consumer(able.feed(program)) : null;
    }

    private @Nullable BatchConsumer consumer(BatchWriters.@Nullable Feed feed) {
        if (feed == null) {
            return null;
        }
        return batch -> {
            try {
                feed.write(batch, Objects.requireNonNull(current));
            } catch (Failure e) {
                throw e.at(site);
            }
            worker.addRowsOut(batch.selection().count);
        };
    }

    @Override
    public void unit(int index, Unit unit, UnitReader reader) throws IOException {
        if (current == null) {
            current = writers.open(worker);
        }
        nextUnit = index + 1;
        current.partition(unit.partition());
        reader.read(unit.input());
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
        return queue == null
                ? new ArrayList<>(List.of(receipt))
                : queue.add(worker.firstUnit(), nextUnit, receipt, worker);
    }

    @Override
    public void close() {
        if (current != null) {
            current.abort();
        }
    }
}
