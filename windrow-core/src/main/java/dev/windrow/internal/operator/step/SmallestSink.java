package dev.windrow.internal.operator.step;

import dev.windrow.internal.aggregation.BoundedHeap;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.vector.Bounds;
import dev.windrow.internal.aggregation.vector.Guard;
import dev.windrow.internal.aggregation.vector.RowValues;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.reflect.HeapSize;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Step;
import org.jspecify.annotations.Nullable;

/** Keeps the first rows of each unit in a bounded heap, less any that rows of earlier units are known to beat. */
public final class SmallestSink implements StepChain.UnitSink, BatchConsumer.Factory {
    private final Step.Smallest step;

    private final BoundedHeap heap;
    private final RowSink next;
    private final CallSite site;
    private final long mostBytes;
    private @Nullable Bounds bounds;
    private long latestUnit;

    public SmallestSink(Step.Smallest step, RowSink next, CallSite site, Worker worker) {
        this.step = step;
        this.heap = new BoundedHeap(step.count(), step.order(), worker.newCoder());
        this.next = next;
        this.site = site;
        this.mostBytes = worker.allowance() / 2;
    }

    @Override
    public void beginUnit(long position) {
        // The rows of earlier units reach the same sort, and win ties there.
        if (bounds != null && position <= latestUnit) {
            bounds.forget();
        }
        latestUnit = position;
    }

    /** Takes batches too, and makes objects only of the rows within the bounds. Null if the order is opaque. */
    @Override
    public @Nullable BatchConsumer open(BatchProgram program) {
        Guard everyRow = new Guard(program);
        Bounds found = Bounds.of(step.count(), step.order(), program.value(), everyRow);
        if (found == null) {
            return null;
        }
        bounds = found;
        RowValues values = new RowValues(program.value(), everyRow);
        program.add(found::narrow);
        SlotRows all = new SlotRows();
        return new BatchConsumer() {
            @Override
            public void accept(LiveBatch batch) {
                found.prepare(batch);
                values.prepare(batch);
                all.select(batch);
                SlotRows entering = found.entering(all);
                for (int i = 0; i < entering.count; i++) {
                    int row = entering.rows[i];
                    NoInline.run(() -> SmallestSink.this.accept(null, values.get(row)));
                }
            }
        };
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            if (!heap.accepts(value)) {
                return;
            }
            long bytes = HeapSize.of(value);
            if (heap.heapBytes() + bytes <= mostBytes) {
                heap.keep(value, bytes);
                return;
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
        // Rows that outgrow the allowance go on to the sort, which spills.
        endUnit();
        next.accept(null, value);
    }

    @Override
    public void endUnit() {
        for (Object value : heap.drain()) {
            next.accept(null, value);
        }
    }
}
