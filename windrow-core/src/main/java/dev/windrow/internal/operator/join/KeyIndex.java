package dev.windrow.internal.operator.join;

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

    /** Sets the slots of some rows of whole numbers. It must have a bitmap. */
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

    /** Slots in an array, with no hashing or probing: by a number's offset if they are dense, and else by its rank. */
    final class OfNumbers implements KeyIndex {
        private static final int MOST_CELLS_EACH = 4;

        private final KeyBitmap bitmap;
        private final int @Nullable [] counts;

        /** Slots plus one. The last stands for every missing key. */
        private final int[] cells;

        OfNumbers(KeyBitmap bitmap, int rows) {
            boolean dense = bitmap.span() <= (long) MOST_CELLS_EACH * rows;
            this.bitmap = bitmap;
            this.counts = dense ? null : bitmap.counts();
            this.cells = new int[(dense ? bitmap.span() : rows) + 1];
        }

        /** Numbers the keys of its bitmap in the order that they first come, and returns how many there are. */
        int addAll(long[] numbers, int[] slots) {
            int size = 0;
            for (int i = 0; i < slots.length; i++) {
                int cell = cell(numbers[i]);
                if (cells[cell] == 0) {
                    cells[cell] = ++size;
                }
                slots[i] = cells[cell] - 1;
            }
            return size;
        }

        private int cell(long number) {
            if (counts == null) {
                return bitmap.offset(number);
            }
            return bitmap.bit(number) == 0 ? cells.length - 1 : bitmap.rank(number, counts);
        }

        @Override
        public int find(Key key) {
            return key.isWhole() ? cells[cell(key.whole())] - 1 : -1;
        }

        @Override
        public KeyBitmap bitmap() {
            return bitmap;
        }

        @Override
        public void find(long[] numbers, int[] rows, int count, int[] slots) {
            for (int i = 0; i < count; i++) {
                slots[rows[i]] = cells[cell(numbers[rows[i]])] - 1;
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
