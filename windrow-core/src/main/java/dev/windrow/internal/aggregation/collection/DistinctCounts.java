package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.Containers;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Counts the values that differ as keys. A key of up to eight bytes is kept as a word, which is never 0. A partial
 * result is a count and those words, and then a count and the longer keys, each sized.
 */
public final class DistinctCounts extends Containers<DistinctCounts.Seen> {
    /** So many rows are fetched into the cache together. */
    private static final int FETCHED_ROWS = 256;

    private final @Nullable Overflow overflow;
    private final ByteWriter key = ByteWriter.forRows(64);
    private final ByteReader scratch = new ByteReader();
    private final long[] waiting = new long[FETCHED_ROWS];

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

    /** The keys of one slot. */
    static final class Seen {
        /** Linear probing, at most three quarters full. */
        long[] words = new long[4];

        int size;

        @Nullable
        KeySet longer;
    }

    /** The overflow serves only where no table weighs the slots, and so only one of them is in use. */
    public DistinctCounts(Coder coder, @Nullable Overflow overflow) {
        super(coder);
        this.overflow = overflow;
    }

    @Override
    protected Seen create() {
        return new Seen();
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        long word = wordOrAdd(slot, value);
        if (word != 0) {
            addWord(get(slot), word);
        }
        spillIfLarge(slot);
    }

    @Override
    public void addAll(SlotRows selected, @Nullable Object[] values) {
        for (int from = 0; from < selected.count; from += FETCHED_ROWS) {
            int count = Math.min(FETCHED_ROWS, selected.count - from);
            encode(selected, from, count, values);
            fetch(selected, from, count);
            addWaiting(selected, from, count);
        }
    }

    private void encode(SlotRows selected, int from, int count, @Nullable Object[] values) {
        for (int i = 0; i < count; i++) {
            int row = selected.rows[from + i];
            waiting[i] = wordOrAdd(selected.slots[row], values[row]);
        }
    }

    /** No branch depends on a load, so the cache misses overlap. */
    private void fetch(SlotRows selected, int from, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            long[] words = get(selected.slots[selected.rows[from + i]]).words;
            sum += words[(int) Hashes.mix(waiting[i]) & (words.length - 1)];
        }
        touched += sum;
    }

    private void addWaiting(SlotRows selected, int from, int count) {
        for (int i = 0; i < count; i++) {
            if (waiting[i] != 0) {
                addWord(get(selected.slots[selected.rows[from + i]]), waiting[i]);
            }
        }
    }

    /** Gives a short key's word. A longer key is added, and gives 0. */
    private long wordOrAdd(int slot, @Nullable Object value) {
        key.clear();
        coder.writeKey(value, key);
        if (key.position() <= Long.BYTES) {
            return Bytes.word(key.array(), 0, key.position());
        }
        addLonger(get(slot), key.array(), 0, key.position());
        return 0;
    }

    private void addWord(Seen seen, long word) {
        if (put(seen.words, word)) {
            reserve(seen, ++seen.size);
        }
    }

    private static boolean put(long[] words, long word) {
        int cell = (int) Hashes.mix(word) & (words.length - 1);
        while (words[cell] != 0 && words[cell] != word) {
            cell = (cell + 1) & (words.length - 1);
        }
        boolean isNew = words[cell] == 0;
        words[cell] = word;
        return isNew;
    }

    private void reserve(Seen seen, int size) {
        long[] old = seen.words;
        if (size > old.length / 4 * 3) {
            seen.words = new long[2 * Integer.highestOneBit(size + size / 3 + 1)];
            weigh((long) Long.BYTES * (seen.words.length - old.length));
            for (long word : old) {
                if (word != 0) {
                    put(seen.words, word);
                }
            }
        }
    }

    private void addLonger(Seen seen, byte[] bytes, int offset, int length) {
        long before = heapBytesOf(seen);
        if (seen.longer == null) {
            seen.longer = new KeySet();
        }
        seen.longer.add(bytes, offset, length, scratch);
        weigh(heapBytesOf(seen) - before);
    }

    private void weigh(long growth) {
        Meter shared = meter();
        if (shared != null) {
            shared.addScattered(growth);
        }
    }

    private void spillIfLarge(int slot) {
        if (meter() == null && overflow != null && heapBytesOf(get(slot)) > overflow.mostBytes()) {
            spill(get(slot), overflow);
            set(slot, create());
        }
    }

    private void spill(Seen seen, Overflow target) {
        for (long word : seen.words) {
            if (word != 0) {
                key.clear();
                key.writeLong(word);
                target.add(key.array(), 0, Long.BYTES);
            }
        }
        if (seen.longer != null) {
            ByteReader in = scratch.reset(seen.longer.entries().array(), 0);
            for (int left = seen.longer.size(); left > 0; left--) {
                int length = in.readSize();
                target.add(in.array(), in.position(), length);
                in.skip(length);
            }
        }
    }

    @Override
    public void write(int slot, ByteWriter out) {
        Seen seen = take(slot);
        out.writeSize(seen.size);
        for (long word : seen.words) {
            if (word != 0) {
                out.writeCompactLong(word);
            }
        }
        out.writeSize(seen.longer == null ? 0 : seen.longer.size());
        if (seen.longer != null) {
            out.writeBytes(
                    seen.longer.entries().array(), 0, seen.longer.entries().position());
        }
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        Seen seen = get(slot);
        int count = partial.readSize();
        // They come in the order of their cells, and would pile up in a smaller table.
        reserve(seen, seen.size + count);
        for (; count > 0; count--) {
            addWord(seen, partial.readCompactLong());
        }
        for (count = partial.readSize(); count > 0; count--) {
            int length = partial.readSize();
            addLonger(seen, partial.array(), partial.position(), length);
            partial.skip(length);
        }
        spillIfLarge(slot);
    }

    @Override
    public Object finish(int slot) {
        Seen seen = take(slot);
        if (overflow != null && !overflow.isEmpty()) {
            spill(seen, overflow);
            return overflow.count();
        }
        return count(seen);
    }

    @Override
    public Object peek(int slot, ByteWriter scratch) {
        return count(get(slot));
    }

    private static long count(Seen seen) {
        return (long) seen.size + (seen.longer == null ? 0 : seen.longer.size());
    }

    @Override
    protected long heapBytesOf(Seen seen) {
        return 40 + (long) Long.BYTES * seen.words.length + (seen.longer == null ? 0 : seen.longer.heapBytes());
    }
}
