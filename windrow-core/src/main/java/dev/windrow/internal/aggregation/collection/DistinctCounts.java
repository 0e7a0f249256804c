package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.kernel.RowBytes;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values that differ as keys. A key of up to eight bytes is kept as a word, which is never 0. A partial
 * result is a count and those words, and then the set of the longer keys.
 */
public final class DistinctCounts extends PooledSlots {
    private final @Nullable Overflow overflow;
    private final WordSets shorter = new WordSets();
    private final KeySets longer = new KeySets();
    private final WaitingKeys waiting = new WaitingKeys();
    /** The word of each key that waits, or 0 for a longer one. */
    private final long[] words = new long[WaitingKeys.CAPACITY];

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** Counts the keys of one slot that outgrow the heap. */
    public interface Overflow {
        /** How much a slot may hold. */
        long mostBytes();

        void add(byte[] key, int offset, int length);

        boolean isEmpty();

        /** How many of the keys differ. It is empty afterwards. */
        long count();
    }

    /** The overflow serves only where no table weighs the slots, and so only one of them is in use. */
    public DistinctCounts(Coder coder, @Nullable Overflow overflow) {
        super(coder);
        this.overflow = overflow;
    }

    @Override
    public boolean needsKeys() {
        return true;
    }

    @Override
    public boolean needsValues() {
        return false;
    }

    @Override
    public void grow(int capacity) {
        shorter.grow(capacity);
        longer.grow(capacity);
    }

    @Override
    public void startEmpty(int slot) {
        shorter.empty(slot);
        longer.empty(slot);
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        waiting.fill(value, coder);
        identify(1);
        addWaiting(0, slot);
        weighOrSpill(slot);
    }

    @Override
    public void addAll(SlotRows rows, RowBytes keys, RowBytes values) {
        for (int from = 0; from < rows.count; ) {
            int count = waiting.fill(rows, from, keys);
            identify(count);
            fetch(rows, from, count);
            addWaiting(rows, from, count);
            from += count;
        }
        weigh();
    }

    private void identify(int count) {
        for (int i = 0; i < count; i++) {
            if (waiting.length(i) <= Long.BYTES) {
                words[i] = waiting.word(i);
            } else {
                words[i] = 0;
                waiting.hash(i);
            }
        }
    }

    private void fetch(SlotRows rows, int from, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int slot = rows.slots[rows.rows[from + i]];
            if (words[i] != 0) {
                sum += shorter.touch(slot, words[i]);
            } else {
                waiting.fetch(i, longer, slot);
            }
        }
        touched += sum;
    }

    private void addWaiting(SlotRows rows, int from, int count) {
        for (int i = 0; i < count; i++) {
            addWaiting(i, rows.slots[rows.rows[from + i]]);
        }
    }

    private void addWaiting(int index, int slot) {
        if (words[index] != 0) {
            shorter.add(slot, words[index]);
        } else if (!waiting.isIn(index, longer, slot)) {
            waiting.beginEntry(index).writeSize(0);
            waiting.addEntry(index, longer, slot);
        }
    }

    private void weighOrSpill(int slot) {
        if (!isWeighed() && overflow != null && weight() > overflow.mostBytes()) {
            spill(slot, overflow);
        }
        weigh();
    }

    private void spill(int slot, Overflow target) {
        byte[] key = new byte[Long.BYTES];
        int count = shorter.size(slot);
        long[] taken = shorter.take(slot);
        for (int i = 0; i < count; i++) {
            Bytes.setLong(key, 0, taken[i]);
            target.add(key, 0, Long.BYTES);
        }
        ByteReader in = longer.read(slot);
        for (int left = longer.size(slot); left > 0; left--) {
            int length = in.readSize();
            target.add(in.array(), in.position(), length);
            in.skip(length);
            in.skip(in.readSize());
        }
        longer.empty(slot);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        int count = shorter.size(slot);
        long[] taken = shorter.take(slot);
        out.writeSize(count);
        for (int i = 0; i < count; i++) {
            out.writeCompactLong(taken[i]);
        }
        longer.write(slot, out);
        longer.empty(slot);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        int count = partial.readSize();
        // They come in the order of their cells, and would pile up in a smaller table.
        shorter.reserve(slot, count);
        for (; count > 0; count--) {
            shorter.add(slot, partial.readCompactLong());
        }
        longer.merge(slot, partial);
        weighOrSpill(slot);
    }

    @Override
    public Object finish(int slot) {
        if (overflow != null && !overflow.isEmpty()) {
            spill(slot, overflow);
            return overflow.count();
        }
        long count = count(slot);
        startEmpty(slot);
        return count;
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        return count(slot);
    }

    private long count(int slot) {
        return (long) shorter.size(slot) + longer.size(slot);
    }

    @Override
    long weight() {
        return shorter.weight() + longer.weight();
    }

    @Override
    void charge(Meter shared, long growth) {
        shared.addScattered(growth);
    }

    @Override
    public long heapBytes(int slots) {
        return shorter.slotBytes() + longer.slotBytes();
    }

    @Override
    void clearAll() {
        shorter.clear();
        longer.clear();
    }
}
