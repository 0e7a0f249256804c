package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Hashes;
import java.util.Arrays;

/**
 * A set of encoded keys in the order added. An entry is a sized key, and then whatever its owner appends. The table
 * has a word for each entry: 32 bits of its hash, and above zero the offset of the entry plus one.
 */
final class KeySet {
    private final ByteWriter entries = new ByteWriter(32);
    private long[] table = new long[2];
    private int size;

    ByteWriter entries() {
        return entries;
    }

    int size() {
        return size;
    }

    /** Begins an entry and returns true, unless the key is there already. */
    boolean add(byte[] key, int offset, int length, ByteReader scratch) {
        int hash = (int) Hashes.bytes(key, offset, length, 0);
        int index = hash & (table.length - 1);
        for (; table[index] != 0; index = (index + 1) & (table.length - 1)) {
            if ((int) (table[index] >>> 32) == hash) {
                int found =
                        scratch.reset(entries.array(), (int) table[index] - 1).readSize();
                int start = scratch.position();
                if (Arrays.equals(entries.array(), start, start + found, key, offset, offset + length)) {
                    return false;
                }
            }
        }
        table[index] = (long) hash << 32 | (entries.position() + 1L);
        entries.writeSize(length);
        entries.writeBytes(key, offset, length);
        if (++size > table.length * 3L / 4) {
            grow();
        }
        return true;
    }

    private void grow() {
        long[] larger = new long[2 * table.length];
        for (long word : table) {
            if (word != 0) {
                int index = (int) (word >>> 32) & (larger.length - 1);
                while (larger[index] != 0) {
                    index = (index + 1) & (larger.length - 1);
                }
                larger[index] = word;
            }
        }
        table = larger;
    }

    long heapBytes() {
        return 80L + entries.array().length + (long) Long.BYTES * table.length;
    }
}
