package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.SlotBytes;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Hashes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For each slot, a set of encoded keys in the order added. An entry is a sized key and a sized value. A small set is
 * searched from its start. A larger one has an index, with a word for each entry: 32 bits of its hash, and below them
 * its offset in the set plus one.
 */
final class KeySets {
    private static final int MOST_SEARCHED = 12;

    private final SlotBytes entries = new SlotBytes();
    private final ByteReader reader = new ByteReader();
    private long[] @Nullable [] indexes = {};
    private long indexBytes;

    void grow(int capacity) {
        entries.grow(capacity);
        if (capacity > indexes.length) {
            indexes = Arrays.copyOf(indexes, capacity);
        }
    }

    /** Opens or empties a slot. */
    void empty(int slot) {
        if (size(slot) > MOST_SEARCHED) {
            indexBytes -= (long) Long.BYTES * index(slot).length;
            indexes[slot] = null;
        }
        entries.empty(slot);
        reader.reset(entries.array(), 0);
    }

    int size(int slot) {
        return entries.pieces(slot);
    }

    private long[] index(int slot) {
        return Objects.requireNonNull(indexes[slot]);
    }

    static int hash(byte[] key, int offset, int length) {
        return (int) Hashes.bytes(key, offset, length, 0);
    }

    /** Loads what a search will start with, and gives a number that means nothing. */
    long touch(int slot, int hash) {
        if (size(slot) <= MOST_SEARCHED) {
            return size(slot) == 0 ? 0 : entries.array()[entries.start(slot)];
        }
        long[] index = index(slot);
        return entries.array()[entries.start(slot) + (int) index[hash & (index.length - 1)]];
    }

    /** Where in its set the entry of a key starts, or -1. */
    int find(int slot, int hash, byte[] key, int offset, int length) {
        ByteReader in = reader.reset(entries.array(), entries.start(slot));
        if (size(slot) <= MOST_SEARCHED) {
            for (int left = size(slot); left > 0; left--) {
                int position = in.position();
                if (matches(in, key, offset, length)) {
                    return position - entries.start(slot);
                }
                in.skip(in.readSize());
            }
            return -1;
        }
        long[] index = index(slot);
        for (int cell = hash & (index.length - 1); index[cell] != 0; cell = (cell + 1) & (index.length - 1)) {
            if ((int) (index[cell] >>> 32) == hash
                    && matches(
                            in.reset(in.array(), entries.start(slot) + (int) index[cell] - 1), key, offset, length)) {
                return (int) index[cell] - 1;
            }
        }
        return -1;
    }

    /** Compares a sized key, and moves past it. */
    private static boolean matches(ByteReader in, byte[] key, int offset, int length) {
        int found = in.readSize();
        in.skip(found);
        return found == length && Bytes.equal(in.array(), in.position() - found, key, offset, length);
    }

    /** Adds an entry whose key the slot does not have, and returns where in the set it starts. */
    int add(int slot, int hash, byte[] entry, int offset, int length) {
        int position = entries.length(slot);
        entries.append(slot, entry, offset, length);
        if (size(slot) == MOST_SEARCHED + 1) {
            startIndex(slot);
        } else if (size(slot) > MOST_SEARCHED) {
            long[] index = index(slot);
            put(index, hash, position);
            if (size(slot) > index.length / 4 * 3) {
                long[] larger = newIndex(slot, 2 * index.length);
                indexBytes -= (long) Long.BYTES * index.length;
                for (long word : index) {
                    if (word != 0) {
                        put(larger, (int) (word >>> 32), (int) word - 1);
                    }
                }
            }
        }
        return position;
    }

    private void startIndex(int slot) {
        long[] index = newIndex(slot, 4 * Integer.highestOneBit(MOST_SEARCHED));
        ByteReader in = read(slot);
        for (int left = size(slot); left > 0; left--) {
            int position = in.position() - entries.start(slot);
            int length = in.readSize();
            put(index, hash(in.array(), in.position(), length), position);
            in.skip(length);
            in.skip(in.readSize());
        }
    }

    private long[] newIndex(int slot, int cells) {
        long[] index = new long[cells];
        indexes[slot] = index;
        indexBytes += (long) Long.BYTES * cells;
        return index;
    }

    private static void put(long[] index, int hash, int position) {
        int cell = hash & (index.length - 1);
        while (index[cell] != 0) {
            cell = (cell + 1) & (index.length - 1);
        }
        index[cell] = (long) hash << 32 | (position + 1L);
    }

    /** A reader at the slot's first entry, until the next call of any other method but {@link #size}. */
    ByteReader read(int slot) {
        return reader.reset(entries.array(), entries.start(slot));
    }

    /** Writes a count and the entries. */
    void write(int slot, ByteWriter out) {
        out.writeSize(size(slot));
        entries.copy(slot, out);
    }

    /** Adds what {@link #write} wrote. */
    void merge(int slot, ByteReader written) {
        byte[] bytes = written.array();
        int count = written.readSize();
        boolean allNew = size(slot) == 0;
        for (; count > 0; count--) {
            int start = written.position();
            int length = written.readSize();
            int key = written.position();
            written.skip(length);
            written.skip(written.readSize());
            int hash = size(slot) > MOST_SEARCHED ? hash(bytes, key, length) : 0;
            if (allNew || find(slot, hash, bytes, key, length) < 0) {
                add(slot, hash, bytes, start, written.position() - start);
            }
        }
    }

    /** The heap that the entries need. */
    long weight() {
        return entries.weight() + indexBytes;
    }

    /** What the slots need, whatever they hold. */
    long slotBytes() {
        return entries.slotBytes() + (long) Long.BYTES * indexes.length;
    }

    void clear() {
        if (indexBytes > 0) {
            Arrays.fill(indexes, null);
        }
        indexBytes = 0;
        entries.clear();
        reader.reset(entries.array(), 0);
    }
}
