package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.KeyWordAccumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values that differ as keys, in a set of words for each slot. A key of up to eight bytes is its own word.
 * Longer ones are kept once for all slots, and their words are their places, above a byte 0 that no key starts with.
 *
 * <p>A partial result is a count and the keys: a short one as a compact long, and a longer one sized, after a mark.
 */
public final class DistinctCounts extends PooledSlots implements KeyWordAccumulators {
    /** So many rows are fetched into the cache together. */
    private static final int FETCHED_ROWS = 256;

    /** No compact long starts so. */
    private static final int LONGER = Long.BYTES + 1;

    private final @Nullable Overflow overflow;
    private final WordSets sets = new WordSets();
    /** Only its slot 0 is used. */
    private final KeySets longer = new KeySets();

    private final ByteWriter key = ByteWriter.forRows(64);
    private final ByteWriter entry = ByteWriter.forRows(64);
    private long generation;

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
        longer.grow(1);
    }

    @Override
    public void grow(int capacity) {
        sets.grow(capacity);
    }

    @Override
    public void startEmpty(int slot) {
        sets.empty(slot);
        if (sets.weight() == 0) {
            forgetLonger();
        }
    }

    private void forgetLonger() {
        if (longer.size(0) > 0) {
            longer.empty(0);
            generation++;
        }
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public long wordOf(ByteWriter written) {
        return wordOf(written.array(), 0, written.position());
    }

    private long wordOf(byte[] bytes, int offset, int length) {
        return length <= Long.BYTES
                ? Bytes.word(bytes, offset, length)
                : (place(bytes, offset, length) + 1L) << Byte.SIZE;
    }

    private int place(byte[] bytes, int offset, int length) {
        int hash = KeySets.hash(bytes, offset, length);
        int place = longer.find(0, hash, bytes, offset, length);
        if (place < 0) {
            entry.writeSize(length);
            entry.writeBytes(bytes, offset, length);
            entry.writeSize(0);
            place = longer.add(0, hash, entry.array(), 0, entry.position());
            entry.clear();
        }
        return place;
    }

    private static boolean isShort(long word) {
        return (byte) word != 0;
    }

    /** A reader at the sized key of a word that is not short. */
    private ByteReader keyOf(long word) {
        ByteReader in = longer.read(0);
        in.skip((int) (word >>> Byte.SIZE) - 1);
        return in;
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        key.clear();
        coder.writeKey(value, key);
        sets.add(slot, wordOf(key));
        weighOrSpill(slot);
    }

    @Override
    public void addWords(SlotRows rows, long[] words) {
        for (int from = 0; from < rows.count; from += FETCHED_ROWS) {
            int to = Math.min(rows.count, from + FETCHED_ROWS);
            fetch(rows, from, to, words);
            addFetched(rows, from, to, words);
        }
        weigh();
    }

    /** No branch depends on a load, so the cache misses overlap. */
    private void fetch(SlotRows rows, int from, int to, long[] words) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += sets.touch(rows.slots[rows.rows[i]], words[rows.rows[i]]);
        }
        touched += sum;
    }

    private void addFetched(SlotRows rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            sets.add(rows.slots[rows.rows[i]], words[rows.rows[i]]);
        }
    }

    private void weighOrSpill(int slot) {
        if (!isWeighed() && overflow != null && weight() > overflow.mostBytes()) {
            spill(slot, overflow);
        }
        weigh();
    }

    private void spill(int slot, Overflow target) {
        byte[] bytes = new byte[Long.BYTES];
        int count = sets.size(slot);
        long[] words = sets.take(slot);
        for (int i = 0; i < count; i++) {
            long word = words[i];
            if (isShort(word)) {
                Bytes.setLong(bytes, 0, word);
                target.add(bytes, 0, Long.BYTES);
            } else {
                ByteReader in = keyOf(word);
                int length = in.readSize();
                target.add(in.array(), in.position(), length);
            }
        }
        startEmpty(slot);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        int count = sets.size(slot);
        long[] words = sets.take(slot);
        out.writeSize(count);
        for (int i = 0; i < count; i++) {
            long word = words[i];
            if (isShort(word)) {
                out.writeCompactLong(word);
            } else {
                ByteReader in = keyOf(word);
                int length = in.readSize();
                out.writeByte(LONGER);
                out.writeSize(length);
                out.writeBytes(in.array(), in.position(), length);
            }
        }
        startEmpty(slot);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        int count = partial.readSize();
        // They come in the order of their cells, and would pile up in a smaller table.
        sets.reserve(slot, count);
        for (; count > 0; count--) {
            int first = partial.readByte();
            if (first == LONGER) {
                int length = partial.readSize();
                sets.add(slot, wordOf(partial.array(), partial.position(), length));
                partial.skip(length);
            } else {
                sets.add(slot, partial.readCompactLong(first));
            }
        }
        weighOrSpill(slot);
    }

    @Override
    public Object finish(int slot) {
        if (overflow != null && !overflow.isEmpty()) {
            spill(slot, overflow);
            return overflow.count();
        }
        long count = sets.size(slot);
        startEmpty(slot);
        return count;
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        return (long) sets.size(slot);
    }

    @Override
    long weight() {
        return sets.weight() + longer.weight();
    }

    @Override
    void charge(Meter shared, long growth) {
        shared.addScattered(growth);
    }

    @Override
    public long heapBytes(int slots) {
        return sets.slotBytes();
    }

    @Override
    void clearAll() {
        sets.clear();
        forgetLonger();
    }
}
