package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.RowWriter;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** The parts of an aggregate table that run for every row. A template for {@link ClassCopies}. */
final class AggregateLoops extends AggregateTable {
    private final KeyEncoder keys;
    private final Worker worker;

    AggregateLoops(Accumulators accumulators, RowWriter overflow, Boolean beforeShuffle, CallSite site, Worker worker) {
        super(accumulators, overflow, beforeShuffle, site, worker);
        this.keys = new KeyEncoder(worker.newCoder(), worker.host().hashMask());
        this.worker = worker;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            if (rowsToSkip > 0) {
                rowsToSkip--;
                skip(key, value);
                return;
            }
            int slot = knownStrings.worthAsking() && key instanceof String text ? knownStrings.slotOf(text) : -1;
            if (slot < 0) {
                slot = findOrStart(key, value);
            }
            if (slot >= 0) {
                accumulators.add(slot, value);
            }
            if (--rowsUntilReview == 0) {
                review();
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    /** Returns the key's slot, or a negative number if the key was new and its slot has started with the value. */
    private int findOrStart(@Nullable Object key, @Nullable Object value) throws Exception {
        keys.set(key);
        int slot = table.find(keys);
        if (slot < 0) {
            accumulators.start(opened(table.insert(slot, keys, key)), value);
        } else if (knownStrings.worthAsking() && key instanceof String text) {
            knownStrings.remember(text, slot);
        }
        return slot;
    }

    private void skip(@Nullable Object key, @Nullable Object value) throws Exception {
        keys.set(key);
        ByteWriter out = overflow.buffer();
        keys.write(key, false, out);
        int mark = out.beginSized();
        accumulators.start(0, value);
        accumulators.write(0, out);
        out.endSized(mark);
        overflow.endRow(keys, key);
    }

    private int opened(int slot) {
        if (slot == capacity) {
            grow();
        }
        return slot;
    }

    /** Merges rows whose values are partial results. */
    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        try {
            for (int position = offset; position < offset + length; ) {
                position = row.parse(bytes, position);
                int slot = table.find(row);
                if (slot >= 0) {
                    accumulators.merge(slot, row.valueReader());
                } else {
                    accumulators.startFrom(opened(table.insert(slot, row)), row.valueReader());
                }
                if (--rowsUntilReview == 0) {
                    review();
                }
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    @Override
    void emit(int[] slots, int count, RowSink out) throws Exception {
        for (int i = 0; i < count; i++) {
            worker.checkCancelled();
            table.view(slots[i], row);
            out.accept(row.key(), accumulators.finish(slots[i]));
        }
    }
}
