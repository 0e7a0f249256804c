package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.stage.BloomFilter;
import dev.windrow.internal.stage.KeyBitmap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of one side of a join, for the other side to look its own up in. Threads may share it. */
interface KeyIndex {
    /** The key's slot, or -1. */
    int find(Key key);

    /** Brings what finding these keys will read into the cache. */
    default void fetch(KeyBatch keys) {}

    /** All its keys, if they are whole numbers that lie close enough together. */
    default @Nullable KeyBitmap bitmap() {
        return null;
    }

    /** Whether it has only whole numbers, and so can find many at once. */
    default boolean takesNumbers() {
        return bitmap() != null;
    }

    /** Sets the slots of some rows, if it takes numbers, and returns whether each has one. */
    default boolean find(long[] numbers, int[] rows, int count, long[] slots) {
        KeyBitmap bits = Objects.requireNonNull(bitmap());
        int all = 1;
        for (int i = 0; i < count; i++) {
            int bit = bits.bit(numbers[rows[i]]);
            slots[rows[i]] = bit - 1L;
            all &= bit;
        }
        return all == 1;
    }

    /** The slots of a hash table. */
    record OfTable(KeyTable table) implements KeyIndex {
        @Override
        public int find(Key key) {
            return Math.max(-1, table.find(key));
        }

        @Override
        public void fetch(KeyBatch keys) {
            if (table.isLarge()) {
                table.fetch(keys, 0, keys.size());
            }
        }
    }

    /** A whole number's slot is its rank in the bitmap, which takes no hashing or probing. */
    final class OfNumbers implements KeyIndex {
        private static final int MOST_BITS_EACH = 128;

        private final KeyBitmap bitmap;
        private final int[] counts;

        /** Gives each number its slot, or returns null if they lie too far apart. */
        static @Nullable OfNumbers of(long[] numbers, int[] slots) {
            KeyBitmap bitmap = KeyBitmap.of(numbers, numbers.length, MOST_BITS_EACH);
            if (bitmap == null) {
                return null;
            }
            OfNumbers ranks = new OfNumbers(bitmap);
            for (int i = 0; i < numbers.length; i++) {
                slots[i] = ranks.slot(numbers[i]);
            }
            return ranks;
        }

        private OfNumbers(KeyBitmap bitmap) {
            this.bitmap = bitmap;
            this.counts = bitmap.counts();
        }

        int size() {
            return counts[counts.length - 1];
        }

        private int slot(long number) {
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
        public boolean find(long[] numbers, int[] rows, int count, long[] slots) {
            // Most ids leave no number out.
            return bitmap.range() == size()
                    ? new OfRange(bitmap.least(), size()).find(numbers, rows, count, slots)
                    : rank(numbers, rows, count, slots);
        }

        private boolean rank(long[] numbers, int[] rows, int count, long[] slots) {
            int missing = 0;
            for (int i = 0; i < count; i++) {
                int slot = slot(numbers[rows[i]]);
                slots[rows[i]] = slot;
                missing |= slot;
            }
            return missing >= 0;
        }
    }

    /** Has all of so many whole numbers from the least on. A slot is the distance from that. */
    record OfRange(long least, int size) implements KeyIndex {
        @Override
        public int find(Key key) {
            long distance = key.whole() - least;
            return key.isWhole() && distance >= 0 && distance < size ? (int) distance : -1;
        }

        @Override
        public boolean takesNumbers() {
            return true;
        }

        @Override
        public boolean find(long[] numbers, int[] rows, int count, long[] slots) {
            long last = size - 1L;
            long missing = 0;
            for (int i = 0; i < count; i++) {
                long distance = numbers[rows[i]] - least;
                long slot = distance | (distance | (last - distance)) >> 63;
                slots[rows[i]] = slot;
                missing |= slot;
            }
            return missing >= 0;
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
            for (int i = 0; i < slots.length; i++) {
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
        public boolean find(long[] numbers, int[] rows, int count, long[] slots) {
            readHomes(numbers, rows, count, slots);
            return probe(numbers, rows, count, slots);
        }

        /** In a loop of their own, the cache misses overlap. */
        private void readHomes(long[] numbers, int[] rows, int count, long[] slots) {
            for (int i = 0; i < count; i++) {
                slots[rows[i]] = cells[home(numbers[rows[i]])];
            }
        }

        private boolean probe(long[] numbers, int[] rows, int count, long[] slots) {
            int missing = 0;
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                int first = (int) slots[row];
                int slot = (first == 0 || keys[first] == numbers[row] ? first : cells[cell(numbers[row])]) - 1;
                slots[row] = slot;
                missing |= slot;
            }
            return missing >= 0;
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
