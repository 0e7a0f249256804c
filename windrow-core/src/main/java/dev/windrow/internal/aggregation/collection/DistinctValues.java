package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.EncodingAccumulators;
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
public final class DistinctValues extends PooledSlots implements EncodingAccumulators {
    /** The keys of so many rows, or of so many bytes, are looked for together, so that their cache misses overlap. */
    private static final int WAITING_KEYS = 256;

    private static final int WAITING_BYTES = 32 << 10;

    private final KeySets sets = new KeySets();
    private final ByteWriter waiting = ByteWriter.forRows(64);
    private final int[] starts = new int[WAITING_KEYS + 1];
    private final int[] hashes = new int[WAITING_KEYS];
    private final ByteWriter entry = ByteWriter.forRows(64);

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    public DistinctValues(Coder coder) {
        super(coder);
    }

    @Override
    public boolean needsKeys() {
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
        waiting.clear();
        coder.writeKey(value, waiting);
        endKey(0);
        if (isNew(0, slot)) {
            int mark = beginEntry(0);
            coder.write(value, entry);
            endEntry(0, slot, mark);
            weigh();
        }
    }

    @Override
    public void addAll(SlotRows rows, RowBytes keys, RowBytes values) {
        for (int from = 0; from < rows.count; ) {
            int count = encode(rows, from, keys);
            fetch(rows, from, count);
            addWaiting(rows, from, count, values);
            from += count;
        }
        weigh();
    }

    /** Has the keys of some rows from a position on wait, and returns how many. */
    private int encode(SlotRows rows, int from, RowBytes keys) {
        waiting.clear();
        int most = Math.min(WAITING_KEYS, rows.count - from);
        int count = 0;
        for (; count < most && waiting.position() < WAITING_BYTES; count++) {
            keys.write(rows.rows[from + count], waiting);
            endKey(count);
        }
        return count;
    }

    private void endKey(int index) {
        starts[index + 1] = waiting.position();
        hashes[index] = KeySets.hash(waiting.array(), starts[index], length(index));
    }

    private int length(int index) {
        return starts[index + 1] - starts[index];
    }

    private void fetch(SlotRows rows, int from, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += sets.touch(rows.slots[rows.rows[from + i]], hashes[i]);
        }
        touched += sum;
    }

    private void addWaiting(SlotRows rows, int from, int count, RowBytes values) {
        for (int i = 0; i < count; i++) {
            int row = rows.rows[from + i];
            if (isNew(i, rows.slots[row])) {
                int mark = beginEntry(i);
                values.write(row, entry);
                endEntry(i, rows.slots[row], mark);
            }
        }
    }

    private boolean isNew(int index, int slot) {
        return sets.find(slot, hashes[index], waiting.array(), starts[index], length(index)) < 0;
    }

    private int beginEntry(int index) {
        entry.position(0);
        entry.writeSize(length(index));
        entry.writeBytes(waiting.array(), starts[index], length(index));
        return entry.beginSized();
    }

    private void endEntry(int index, int slot, int mark) {
        entry.endSized(mark);
        sets.add(slot, hashes[index], entry.array(), 0, entry.position());
        entry.clear();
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
