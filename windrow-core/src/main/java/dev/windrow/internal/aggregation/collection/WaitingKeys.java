package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.kernel.RowBytes;
import org.jspecify.annotations.Nullable;

/** The encoded keys of a few rows, which are looked for together so that their cache misses overlap. */
final class WaitingKeys {
    static final int CAPACITY = 256;
    private static final int MOST_BYTES = 32 << 10;

    private final ByteWriter bytes = ByteWriter.forRows(64);
    private final int[] starts = new int[CAPACITY + 1];
    private final int[] hashes = new int[CAPACITY];
    private final ByteWriter entry = ByteWriter.forRows(64);

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** Takes some of the rows from a position on, and returns how many. */
    int fill(SlotRows rows, int from, RowBytes keys) {
        bytes.clear();
        int most = Math.min(CAPACITY, rows.count - from);
        int count = 0;
        while (count < most && bytes.position() < MOST_BYTES) {
            keys.write(rows.rows[from + count], bytes);
            starts[++count] = bytes.position();
        }
        return count;
    }

    /** Takes one value's key, as number 0. */
    void fill(@Nullable Object value, Coder coder) {
        bytes.clear();
        coder.writeKey(value, bytes);
        starts[1] = bytes.position();
    }

    int length(int index) {
        return starts[index + 1] - starts[index];
    }

    /** The first eight bytes of a key. */
    long word(int index) {
        return Bytes.word(bytes.array(), starts[index], length(index));
    }

    /** This must come before a key is looked for. */
    void hash(int index) {
        hashes[index] = KeySets.hash(bytes.array(), starts[index], length(index));
    }

    void fetch(int index, KeySets sets, int slot) {
        touched += sets.touch(slot, hashes[index]);
    }

    boolean isIn(int index, KeySets sets, int slot) {
        return sets.has(slot, hashes[index], bytes.array(), starts[index], length(index));
    }

    /** Begins an entry for a key, and gives the writer for its sized value. */
    ByteWriter beginEntry(int index) {
        entry.position(0);
        entry.writeSize(length(index));
        entry.writeBytes(bytes.array(), starts[index], length(index));
        return entry;
    }

    void addEntry(int index, KeySets sets, int slot) {
        sets.add(slot, hashes[index], entry.array(), 0, entry.position());
        entry.clear();
    }
}
