package dev.windrow.internal.parquet.write;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.encoding.PlainEncoder;
import dev.windrow.internal.parquet.encoding.StoredValues;
import dev.windrow.internal.parquet.schema.ParquetField;
import java.util.Arrays;

/** Numbers the distinct values of a chunk. It takes a page at a time, and is given up at the first that it refuses. */
final class DictionaryBuilder {
    private static final int MOST_BYTES = 1 << 19;
    private static final int MOST_PROBES = 256;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final ParquetField field;
    private final ByteWriter entries = new ByteWriter(64);

    /** An entry's number plus one, or 0 where the slot is free. */
    private int[] slots = new int[32];

    /** A number itself, or the hash of a binary value. */
    private long[] keys = new long[16];

    /** Where each entry ends in {@link #entries}. */
    private int[] ends = new int[16];

    private int size;

    /** How many keys have their entries, which within a batch may be fewer. */
    private int stored;

    DictionaryBuilder(ParquetField field) {
        this.field = field;
    }

    int size() {
        return size;
    }

    /** The plain encoding of the entries. */
    ByteWriter entries() {
        return entries;
    }

    long heapBytes() {
        return entries.array().length + 20L * keys.length;
    }

    /** Forgets the later entries, after which nothing can be added. */
    void truncate(int count) {
        size = count;
        entries.position(count == 0 ? 0 : ends[count - 1]);
    }

    /**
     * Looks up or adds the values, by their keys alone. Returns false if the dictionary grew too large for that, or two
     * values have one hash. The steps are loops of their own, which the JIT compiles several times as quickly.
     */
    boolean encode(StoredValues values, int count, int[] indexes, int offset) {
        boolean binary = field.physical().binary();
        if (binary) {
            NoInline.run(() -> hash(values, count));
        }
        for (int done = 0; done < count; ) {
            if (size == keys.length) {
                NoInline.run(this::grow);
            }
            int from = done;
            done = NoInline.get(() -> number(values.numbers, from, count, indexes, offset));
            if (done < 0) {
                return false;
            }
        }
        return binary
                ? NoInline.get(() -> storeRanges(values, count, indexes, offset))
                : NoInline.get(this::storeNumbers);
    }

    private static void hash(StoredValues values, int count) {
        for (int i = 0; i < count; i++) {
            values.numbers[i] = keyOf(values, i);
        }
    }

    /** Gives the place at which it ended or the table was full, or -1 if keys crowd together. */
    private int number(long[] given, int from, int to, int[] indexes, int offset) {
        int[] table = slots;
        long[] known = keys;
        int i = from;
        for (; i < to && size < known.length; i++) {
            long key = given[i];
            int home = slotOf(key);
            int slot = home;
            int index = table[slot] - 1;
            while (index >= 0 && known[index] != key) {
                slot = (slot + 1) & (table.length - 1);
                if (((slot - home) & (table.length - 1)) > MOST_PROBES) {
                    return -1;
                }
                index = table[slot] - 1;
            }
            if (index < 0) {
                index = size++;
                known[index] = key;
                table[slot] = size;
            }
            indexes[offset + i] = index;
        }
        return i;
    }

    private boolean storeNumbers() {
        for (; stored < size; stored++) {
            PlainEncoder.writeNumber(field.width(), keys[stored], entries);
            ends[stored] = entries.position();
        }
        return entries.position() - field.width() <= MOST_BYTES;
    }

    private boolean storeRanges(StoredValues values, int count, int[] indexes, int offset) {
        for (int i = 0; i < count; i++) {
            int index = indexes[offset + i];
            if (index < stored ? !holds(index, values, i) : !store(values, i)) {
                return false;
            }
        }
        return true;
    }

    private boolean store(StoredValues values, int i) {
        if (entries.position() + values.lengths[i] > MOST_BYTES) {
            return false;
        }
        PlainEncoder.writeBytes(field, values.bytes, values.starts[i], values.lengths[i], entries);
        ends[stored++] = entries.position();
        return true;
    }

    /** How many of the values have the first entry's key. */
    int countFirst(StoredValues values, int count) {
        boolean binary = field.physical().binary();
        long first = binary ? Bytes.word(entries.array(), start(0), ends[0] - start(0)) : keys[0];
        int found = 0;
        for (int i = 0; i < count; i++) {
            long word = binary ? Bytes.word(values.bytes, values.starts[i], values.lengths[i]) : values.numbers[i];
            found += word == first && (!binary || keyOf(values, i) == keys[0]) ? 1 : 0;
        }
        return found;
    }

    /** Adds each entry that a page uses to its bounds, once. */
    void addToBounds(int[] indexes, int count, BoundsFinder bounds) {
        boolean[] used = new boolean[size];
        for (int i = 0; i < count; i++) {
            used[indexes[i]] = true;
        }
        for (int index = 0; index < size; index++) {
            if (used[index] && field.physical().binary()) {
                bounds.addBytes(entries.array(), start(index), ends[index]);
            } else if (used[index]) {
                bounds.addNumber(keys[index]);
            }
        }
    }

    private int start(int index) {
        return (index == 0 ? 0 : ends[index - 1]) + (field.width() == 0 ? Integer.BYTES : 0);
    }

    private int slotOf(long key) {
        return (int) (((key ^ key >>> 32) * MIXER) >>> 32) & (slots.length - 1);
    }

    private static long keyOf(StoredValues values, int i) {
        byte[] bytes = values.bytes;
        int start = values.starts[i];
        int length = values.lengths[i];
        long hash = length;
        int done = 0;
        for (; done < length - 2 * Long.BYTES; done += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ Bytes.getLong(bytes, start + done)) * MIXER, 29);
        }
        // Short values of mixed lengths are the usual ones, so the last two words are taken without a branch.
        hash = Long.rotateLeft((hash * MIXER ^ Bytes.word(bytes, start + done, length - done)) * MIXER, 29);
        return hash * MIXER ^ Bytes.word(bytes, start + done + Long.BYTES, length - done - Long.BYTES);
    }

    /** Whether an entry is a binary value that has the same key. */
    private boolean holds(int index, StoredValues values, int i) {
        int start = start(index);
        int from = values.starts[i];
        int length = values.lengths[i];
        if (ends[index] - start != length) {
            return false;
        }
        // Values of one length that share all but their last word have different hashes.
        return length <= 2 * Long.BYTES
                ? Bytes.word(entries.array(), start, length) == Bytes.word(values.bytes, from, length)
                : Bytes.equal(entries.array(), start, values.bytes, from, length);
    }

    private void grow() {
        keys = Arrays.copyOf(keys, 2 * size);
        ends = Arrays.copyOf(ends, 2 * size);
        slots = new int[4 * size];
        for (int index = 0; index < size; index++) {
            int slot = slotOf(keys[index]);
            while (slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] = index + 1;
        }
    }
}
