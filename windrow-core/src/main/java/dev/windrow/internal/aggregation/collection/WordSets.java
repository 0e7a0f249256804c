package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.codec.Hashes;
import java.util.Arrays;

/** For each slot, a set of words that are not 0. It is a table with linear probing, at most three quarters full. */
final class WordSets {
    /** The table of every empty set. Nothing is put into it. */
    private static final long[] EMPTY = new long[1];

    private static final int FEWEST_CELLS = 4;
    private static final int HEADER_BYTES = 16;

    private long[][] tables = {};
    private int[] sizes = {};
    private long weight;

    void grow(int capacity) {
        int before = sizes.length;
        if (capacity > before) {
            sizes = Arrays.copyOf(sizes, capacity);
            tables = Arrays.copyOf(tables, capacity);
            Arrays.fill(tables, before, capacity, EMPTY);
        }
    }

    void empty(int slot) {
        if (sizes[slot] > 0) {
            weight -= HEADER_BYTES + (long) Long.BYTES * tables[slot].length;
            tables[slot] = EMPTY;
            sizes[slot] = 0;
        }
    }

    int size(int slot) {
        return sizes[slot];
    }

    /** Loads the cell at which a search will start. */
    long touch(int slot, long word) {
        long[] table = tables[slot];
        return table[(int) Hashes.mix(word) & (table.length - 1)];
    }

    void add(int slot, long word) {
        reserve(slot, 1);
        sizes[slot] += put(tables[slot], word);
    }

    /** Makes room for so many more words, at least one of which must then be added. */
    void reserve(int slot, int more) {
        if (sizes[slot] + more > tables[slot].length / 4 * 3) {
            enlarge(slot, sizes[slot] + more);
        }
    }

    private void enlarge(int slot, int size) {
        long[] old = tables[slot];
        long[] table = new long[Math.max(FEWEST_CELLS, 2 * Integer.highestOneBit(size + size / 3 + 1))];
        weight +=
                (long) Long.BYTES * table.length + (sizes[slot] == 0 ? HEADER_BYTES : (long) -Long.BYTES * old.length);
        for (int i = 0, count = gather(old); i < count; i++) {
            put(table, old[i]);
        }
        tables[slot] = table;
    }

    /** Returns 1 if the word is new, and else 0. */
    private static int put(long[] table, long word) {
        int cell = (int) Hashes.mix(word) & (table.length - 1);
        long found = table[cell];
        for (; !(found == 0 || found == word); found = table[cell]) {
            cell = (cell + 1) & (table.length - 1);
        }
        table[cell] = word;
        return 1 - (int) ((found | -found) >>> 63);
    }

    /** Moves a table's words to its start, without a branch to mispredict, and returns how many they are. */
    private static int gather(long[] table) {
        int count = 0;
        for (long word : table) {
            table[count] = word;
            count += (int) ((word | -word) >>> 63);
        }
        return count;
    }

    /** Empties a slot, and gives an array that starts with its words. */
    long[] take(int slot) {
        long[] table = tables[slot];
        gather(table);
        empty(slot);
        return table;
    }

    /** The heap that the words need. */
    long weight() {
        return weight;
    }

    /** What the slots need, whatever they hold. */
    long slotBytes() {
        return (long) (Long.BYTES + Integer.BYTES) * sizes.length;
    }

    void clear() {
        for (int slot = 0; weight > 0 && slot < sizes.length; slot++) {
            empty(slot);
        }
    }
}
