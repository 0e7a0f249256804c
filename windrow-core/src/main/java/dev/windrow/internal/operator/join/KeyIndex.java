package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.stage.BloomFilter;
import dev.windrow.internal.stage.KeyBitmap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of one side of a join, for the other side to look its own up in. Threads may share it. */
interface KeyIndex {
    /** The key's slot, or -1. */
    int find(Key key);

    /** All its keys, if they are whole numbers that lie close enough together. */
    default @Nullable KeyBitmap bitmap() {
        return null;
    }

    /** Whether it has only whole numbers, and so can find many at once. */
    default boolean takesNumbers() {
        return bitmap() != null;
    }

    /** Sets the slots of some rows, if it takes numbers. */
    default void find(long[] numbers, int[] rows, int count, int[] slots) {
        KeyBitmap bits = Objects.requireNonNull(bitmap());
        for (int i = 0; i < count; i++) {
            slots[rows[i]] = bits.bit(numbers[rows[i]]) - 1;
        }
    }

    /** The slots of a hash table. */
    record OfTable(KeyTable table) implements KeyIndex {
        @Override
        public int find(Key key) {
            return Math.max(-1, table.find(key));
        }
    }

    /** A whole number's slot is its rank in the bitmap, which takes no hashing or probing. */
    final class OfNumbers implements KeyIndex {
        private final KeyBitmap bitmap;
        private final int[] counts;

        OfNumbers(KeyBitmap bitmap) {
            this.bitmap = bitmap;
            this.counts = bitmap.counts();
        }

        int size() {
            return counts[counts.length - 1];
        }

        int slot(long number) {
            return bitmap.rank(number, counts) | (bitmap.bit(number) - 1);
        }

        @Override
        public int find(Key key) {
            return key.isWhole() ? slot(key.whole()) : -1;
        }

        @Override
        public KeyBitmap bitmap() {
            return bitmap;
        }

        @Override
        public void find(long[] numbers, int[] rows, int count, int[] slots) {
            for (int i = 0; i < count; i++) {
                slots[rows[i]] = slot(numbers[rows[i]]);
            }
        }
    }

    /** A hash table of whole numbers that lie far apart, with linear probing. */
    final class OfSparseNumbers implements KeyIndex {
        /** Slots plus one, or 0 where a cell is free. */
        private final int[] cells;

        /** The key of each slot, from index 1 on. */
        private final long[] keys;

        private int size;

        OfSparseNumbers(int most) {
            this.cells = new int[4 * Integer.highestOneBit(most + most / 2 + 1)];
            this.keys = new long[most + 1];
        }

        /** Gives each number the slot of its first coming, and returns how many slots there are. */
        int addAll(long[] numbers, int[] slots) {
            for (int i = 0; i < numbers.length; i++) {
                int cell = cell(numbers[i]);
                if (cells[cell] == 0) {
                    cells[cell] = ++size;
                    keys[size] = numbers[i];
                }
                slots[i] = cells[cell] - 1;
            }
            return size;
        }

        private int home(long number) {
            return (int) Hashes.mix(number) & (cells.length - 1);
        }

        private int cell(long number) {
            int cell = home(number);
            while (cells[cell] != 0 && keys[cells[cell]] != number) {
                cell = (cell + 1) & (cells.length - 1);
            }
            return cell;
        }

        @Override
        public int find(Key key) {
            return key.isWhole() ? cells[cell(key.whole())] - 1 : -1;
        }

        @Override
        public boolean takesNumbers() {
            return true;
        }

        @Override
        public void find(long[] numbers, int[] rows, int count, int[] slots) {
            // In a loop of their own, the cache misses overlap.
            for (int i = 0; i < count; i++) {
                slots[rows[i]] = cells[home(numbers[rows[i]])];
            }
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                int first = slots[row];
                slots[row] = (keys[first] == numbers[row] && first != 0 ? first : cells[cell(numbers[row])]) - 1;
            }
        }
    }

    /** Every key that passes the bitmap, or else the Bloom filter, has the slot 0. */
    record OfFilter(@Nullable KeyBitmap bitmap, @Nullable BloomFilter bloom) implements KeyIndex {
        @Override
        public int find(Key key) {
            if (bitmap != null) {
                return key.isWhole() ? bitmap.bit(key.whole()) - 1 : -1;
            }
            return Objects.requireNonNull(bloom).mayHave(key.hash()) ? 0 : -1;
        }
    }
}
