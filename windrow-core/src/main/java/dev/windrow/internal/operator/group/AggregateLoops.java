package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.WordAccumulators;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.RowSink.Unboxed;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** The parts of an aggregate table that run for every row. A template for {@code Specializer}. */
final class AggregateLoops extends AggregateTable implements NoInline.Tail {
    private final KeyEncoder keys;
    private final Worker worker;
    private final boolean batches;

    /** Both or neither are set. */
    private final @Nullable WordAccumulators byWord;

    private final @Nullable KeyBatch batch;

    private final @Nullable KeyBatch ahead;

    AggregateLoops(
            Accumulators accumulators,
            EncodedSink.Writer overflow,
            Boolean beforeShuffle,
            CallSite site,
            Worker worker) {
        super(accumulators, overflow, beforeShuffle, site, worker);
        this.keys = new KeyEncoder(worker.newCoder(), worker.keyHash());
        this.worker = worker;
        this.batches = worker.specializer().isOn();
        this.byWord = batches && accumulators instanceof WordAccumulators words ? words : null;
        this.ahead = batches && !beforeShuffle ? new KeyBatch(worker.newCoder(), worker.keyHash()) : null;
        this.batch = byWord == null ? null : new KeyBatch(worker.newCoder(), worker.keyHash());
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        try {
            if (!batches) {
                take(key, value);
            } else if (byWord == null || batch == null || !byWord.takes(value)) {
                NoInline.pass(this, key, value);
            } else if (batch.add(key, byWord.word(value))) {
                addBatchOutOfLine();
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    @Override
    public void acceptNumber(@Nullable Object key, int kind, long word) {
        try {
            if (byWord == null || batch == null || !byWord.takesUnboxed(kind)) {
                accept(key, Unboxed.box(kind, word));
            } else if (batch.add(key, word)) {
                addBatchOutOfLine();
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    /** Adds a row whose value has no word. */
    @Override
    public void take(@Nullable Object key, @Nullable Object value) {
        if (batch != null && batch.size() > 0) {
            addBatchOutOfLine();
        }
        try {
            addNow(key, value);
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }

    private void addNow(@Nullable Object key, @Nullable Object value) throws Exception {
        if (rowsToSkip > 0) {
            accumulators.start(0, value);
            keys.set(key);
            skip(0, keys, key);
            return;
        }
        int slot = knownStrings.slotOf(key);
        if (slot < 0) {
            keys.set(key);
            slot = table.find(keys);
            if (slot >= 0) {
                noteRepeat(key, slot);
            }
        }
        if (slot >= 0) {
            accumulators.add(slot, value);
        } else {
            accumulators.start(opened(table.insert(slot, keys, key)), value);
        }
        countRows(1);
    }

    @Override
    public void addBatch() {
        if (byWord == null || batch == null || batch.size() == 0) {
            return;
        }
        int count = batch.size();
        try {
            if (rowsToSkip > 0) {
                skipAll(byWord, batch);
                return;
            }
            int known = addKnown(byWord, batch);
            if (known < count) {
                addAll(byWord, batch, known, count);
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site).late();
        } finally {
            batch.clear();
        }
        countRows(count);
    }

    /** Adds rows for as long as their keys are mostly known by identity, and returns how many. */
    private int addKnown(WordAccumulators state, KeyBatch rows) throws Exception {
        int count = rows.size();
        for (int i = 0; i < count; i++) {
            int slot = knownStrings.slotOf(rows.object(i));
            if (slot >= 0) {
                state.addWord(slot, rows.word(i));
            } else if (knownStrings.mayLearn(rows.object(i))) {
                addAll(state, rows, i, i + 1);
            } else {
                return i;
            }
        }
        return count;
    }

    private void addAll(WordAccumulators state, KeyBatch rows, int start, int end) throws Exception {
        int[] found = rows.slots;
        rows.encode(start, end);
        if (table.isLarge()) {
            table.fetch(rows, start, end);
        }
        for (int i = start; i < end; i++) {
            rows.select(i);
            int slot = table.find(rows);
            found[i] = slot;
            if (slot >= 0) {
                noteRepeat(rows.object(i), slot);
            } else {
                state.startWord(opened(table.insert(slot, rows.encoderOf(i), rows.object(i))), rows.word(i));
            }
        }
        // A loop of its own, in which the misses in the accumulators overlap too.
        for (int i = start; i < end; i++) {
            if (found[i] >= 0) {
                state.addWord(found[i], rows.word(i));
            }
        }
    }

    private void skipAll(WordAccumulators state, KeyBatch rows) throws Exception {
        rows.encode(0, rows.size());
        for (int i = 0; i < rows.size(); i++) {
            state.startWord(0, rows.word(i));
            skip(0, rows.encoderOf(i), overflow.needsKeyObject() ? rows.boxed(i) : rows.object(i));
        }
    }

    @Override
    void writeValue(int slot, ByteWriter out) throws Exception {
        int mark = out.beginSized();
        accumulators.write(slot, out);
        out.endSized(mark);
    }

    @Override
    void writeResult(int slot, Coder coder, ByteWriter out) throws Exception {
        table.copyKey(slot, out);
        int mark = out.beginSized();
        accumulators.writeResult(slot, coder, out);
        out.endSized(mark);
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
            for (int position = offset, fetched = offset; position < offset + length; ) {
                if (position >= fetched && ahead != null && table.isWorthLookingAhead()) {
                    fetched = ahead.lookAhead(row, bytes, position, offset + length);
                    table.fetch(ahead, 0, ahead.size());
                }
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
