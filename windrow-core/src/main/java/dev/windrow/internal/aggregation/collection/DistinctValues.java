package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.kernel.RowBytes;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives the values that differ as keys. Each key is kept with its first value, and a partial result is that set. */
public final class DistinctValues extends PooledSlots {
    private final KeySets sets = new KeySets();
    private final WaitingKeys waiting = new WaitingKeys();

    public DistinctValues(Coder coder) {
        super(coder);
    }

    @Override
    public boolean needsKeys() {
        return true;
    }

    @Override
    public boolean needsValues() {
        return true;
    }

    @Override
    public void grow(int capacity) {
        sets.grow(capacity);
    }

    @Override
    public void startEmpty(int slot) {
        sets.empty(slot);
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        waiting.fill(value, coder);
        waiting.hash(0);
        if (!waiting.isIn(0, sets, slot)) {
            ByteWriter entry = waiting.beginEntry(0);
            int mark = entry.beginSized();
            coder.write(value, entry);
            entry.endSized(mark);
            waiting.addEntry(0, sets, slot);
            weigh();
        }
    }

    @Override
    public void addAll(SlotRows rows, RowBytes keys, RowBytes values) {
        for (int from = 0; from < rows.count; ) {
            int count = waiting.fill(rows, from, keys);
            fetch(rows, from, count);
            addWaiting(rows, from, count, values);
            from += count;
        }
        weigh();
    }

    private void fetch(SlotRows rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            waiting.hash(i);
        }
        for (int i = 0; i < count; i++) {
            waiting.fetch(i, sets, rows.slots[rows.rows[from + i]]);
        }
    }

    private void addWaiting(SlotRows rows, int from, int count, RowBytes values) {
        for (int i = 0; i < count; i++) {
            int row = rows.rows[from + i];
            if (!waiting.isIn(i, sets, rows.slots[row])) {
                ByteWriter entry = waiting.beginEntry(i);
                int mark = entry.beginSized();
                values.write(row, entry);
                entry.endSized(mark);
                waiting.addEntry(i, sets, rows.slots[row]);
            }
        }
    }

    @Override
    public void write(int slot, ByteWriter out) {
        sets.write(slot, out);
        sets.empty(slot);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        sets.merge(slot, partial);
        weigh();
    }

    @Override
    public Object finish(int slot) {
        int size = sets.size(slot);
        Set<@Nullable Object> values = new LinkedHashSet<>(size + size / 3 + 1);
        ByteReader in = sets.read(slot);
        for (int left = size; left > 0; left--) {
            in.skip(in.readSize());
            in.readSize();
            Object value = coder.read(in);
            if (!values.add(value)) {
                throw new Failure("A Set cannot hold " + value + ": its equals method matches another value whose"
                        + " contents differ. Map the values to what should be compared, or use toList.");
            }
        }
        sets.empty(slot);
        return values;
    }

    @Override
    long weight() {
        return sets.weight();
    }

    @Override
    public long heapBytes(int slots) {
        return sets.slotBytes();
    }

    @Override
    void clearAll() {
        sets.clear();
    }
}
