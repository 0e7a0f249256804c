package dev.windrow.internal.operator.sink;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.WordAccumulators;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Unit;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Aggregates all of a task's values into one partial result. A template for {@code Specializer}. */
public final class TotalWriter implements BatchTotal.Writer, RowSink {
    private static final int ALWAYS_RETURNED_BYTES = 4096;
    /** A stage has some tens of tasks for each worker. */
    private static final int RETURNED_SHARE = 64;

    private final Accumulators state;
    private final CallSite site;
    private final Worker worker;
    private long rows;
    private long tasks;
    private int part;

    TotalWriter(Accumulators state, CallSite site, Worker worker) {
        state.grow(1);
        this.state = state;
        this.site = site;
        this.worker = worker;
    }

    @Override
    public RowSink rows() {
        return this;
    }

    @Override
    public void unit(int index, Unit unit, UnitReader reader) {
        part = index;
        reader.read(unit.input());
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            boolean first = rows++ == 0;
            if (state instanceof WordAccumulators words && words.takes(value)) {
                // The rare first call is not inlined, so a value that went into it would be allocated for every row.
                long word = words.word(value);
                if (first) {
                    words.startWord(0, word);
                } else {
                    words.addWord(0, word);
                }
            } else if (first) {
                state.start(0, value);
            } else {
                state.add(0, value);
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    @Override
    public boolean countRows(int count) {
        rows += count;
        return rows == count;
    }

    @Override
    public long tasks() {
        return tasks;
    }

    @Override
    public @Nullable Serializable endTask() throws Exception {
        if (rows == 0) {
            return null;
        }
        worker.addRowsOut(rows);
        rows = 0;
        tasks++;
        ByteWriter partial = new ByteWriter(32);
        state.write(0, partial);
        if (partial.position() <= Math.max(ALWAYS_RETURNED_BYTES, worker.allowance() / RETURNED_SHARE)) {
            return partial.toByteArray();
        }
        worker.blocks().buffer().writeBytes(partial.array(), 0, partial.position());
        worker.blocks().endRow(part);
        return part;
    }
}
