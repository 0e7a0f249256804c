package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.WordAccumulators;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Unboxed;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.RowWriter;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** The parts of an aggregate table that run for every row. A template for {@link ClassCopies}. */
final class AggregateLoops extends AggregateTable {
    private final KeyEncoder keys;
    private final Worker worker;
    private final @Nullable WordAccumulators byWord;

    AggregateLoops(Accumulators accumulators, RowWriter overflow, Boolean beforeShuffle, CallSite site, Worker worker) {
        super(accumulators, overflow, beforeShuffle, site, worker);
        this.keys = new KeyEncoder(worker.newCoder(), worker.host().hashMask());
        this.worker = worker;
        this.byWord = worker.hot() && accumulators instanceof WordAccumulators words ? words : null;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            if (byWord != null && byWord.takes(value)) {
                acceptWord(byWord, key, byWord.word(value));
            } else {
                acceptObject(key, value);
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    @Override
    public void acceptNumber(@Nullable Object key, int kind, long word) {
        if (byWord == null || !byWord.takesUnboxed(kind)) {
            accept(key, Unboxed.box(kind, word));
            return;
        }
        try {
            acceptWord(byWord, key, word);
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private void acceptWord(WordAccumulators state, @Nullable Object key, long word) throws Exception {
        if (batch != null && rowsToSkip == 0) {
            keys.set(key);
            if (batch.add(keys, key, word)) {
                addBatch();
            }
        } else if (rowsToSkip > 0) {
            state.startWord(0, word);
            skip(key);
        } else {
            int slot = slotOf(key);
            if (slot >= 0) {
                state.addWord(slot, word);
            } else {
                state.startWord(~slot, word);
            }
            countRows(1);
        }
    }

    private void acceptObject(@Nullable Object key, @Nullable Object value) throws Exception {
        if (batch != null && batch.size() > 0) {
            addBatch();
        }
        if (rowsToSkip > 0) {
            accumulators.start(0, value);
            skip(key);
            return;
        }
        int slot = slotOf(key);
        if (slot >= 0) {
            accumulators.add(slot, value);
        } else {
            accumulators.start(~slot, value);
        }
        countRows(1);
    }

    /** Returns the key's slot, inverted if it is new. */
    private int slotOf(@Nullable Object key) {
        int slot = knownStrings.worthAsking() && key instanceof String text ? knownStrings.slotOf(text) : -1;
        return slot >= 0 ? slot : findOrInsert(key);
    }

    private int findOrInsert(@Nullable Object key) {
        keys.set(key);
        int slot = table.find(keys);
        if (slot < 0) {
            return ~opened(table.insert(slot, keys, key));
        }
        noteRepeat(slot);
        if (knownStrings.worthAsking() && key instanceof String text) {
            knownStrings.remember(text, slot);
        }
        return slot;
    }

    @Override
    void addBatch() {
        KeyBatch waiting = batch;
        WordAccumulators state = byWord;
        if (waiting == null || state == null) {
            return;
        }
        int count = waiting.size();
        try {
            table.fetch(waiting);
            for (int i = 0; i < count; i++) {
                long word = waiting.select(i);
                int slot = table.find(waiting);
                if (slot >= 0) {
                    noteRepeat(slot);
                    state.addWord(slot, word);
                } else {
                    state.startWord(opened(table.insert(slot, keys, waiting.restore(i, keys))), word);
                }
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site).late();
        } finally {
            waiting.clear();
        }
        countRows(count);
    }

    /** Writes slot 0, which has started with the row's value, as the key's partial result. */
    private void skip(@Nullable Object key) throws Exception {
        rowsToSkip--;
        keys.set(key);
        ByteWriter out = overflow.buffer();
        keys.write(key, false, out);
        int mark = out.beginSized();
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
                countRows(1);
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
