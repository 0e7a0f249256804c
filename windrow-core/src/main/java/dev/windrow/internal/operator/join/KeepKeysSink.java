package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Step;
import org.jspecify.annotations.Nullable;

/** Drops the rows whose keys a join's other side lacks. A template for {@code Specializer}. */
public final class KeepKeysSink implements RowSink {
    private final KeyIndex.OfFilter index;
    private final RowSink next;
    private final CallSite site;
    private final KeyEncoder keys;

    KeepKeysSink(Step.KeepKeys filter, RowSink next, CallSite site, Worker worker) {
        this.index = new KeyIndex.OfFilter(filter.bitmap(), filter.bloom());
        this.next = next;
        this.site = site;
        this.keys = new KeyEncoder(worker.newCoder(), worker.keyHash());
    }

    /** Adds the same step on batches to a program. */
    public static void addTo(BatchProgram program, Step.KeepKeys filter, Worker worker) {
        KeyLookup lookup = new KeyLookup(program, worker);
        KeyIndex index = new KeyIndex.OfFilter(filter.bitmap(), filter.bloom());
        program.add(batch -> lookup.keepFound(index, batch));
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            keys.set(key);
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
        if (index.find(keys) >= 0) {
            next.accept(key, value);
        }
    }
}
