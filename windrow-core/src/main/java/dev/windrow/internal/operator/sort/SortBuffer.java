package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import java.util.Arrays;

/**
 * Rows in one array, sorted by key hash, key, order and arrival, as far as they have those. Only a word and an offset
 * move for each row. Once sorted, the buffer is its own cursor.
 *
 * <p>All rows are sorted by their order bytes and then, stably, by hash. That leaves nothing to do for each key, where
 * branches cannot be predicted. Only a user's comparator is kept to the rows of one key.
 */
final class SortBuffer implements RowSorter.Cursor {
    /** A word and an offset, twice over for the radix sort. */
    private static final int INDEX_BYTES = 24;

    /** Leaves room for decoded values, per encoded byte and per row. Those that need more are sorted in pieces. */
    private static final int OBJECT_FACTOR = 4;

    private static final int OBJECT_BYTES = 80;

    /** Rows that still tie after this many words are compared whole, which bounds the recursion. */
    private static final int MOST_LEVELS = 16;

    /** Set in a sorted offset whose row has the same key as the row before. */
    private static final int SAME_KEY = Integer.MIN_VALUE;

    private static final int BATCH_ROWS = 128;

    /** Lets the last row be read in whole words too. */
    private static final int SPARE_BYTES = 16;

    private final boolean keyed;
    private final ValueOrder order;
    private final Worker worker;
    private final EncodedRow row;
    private final EncodedRow other;
    private final WordSort wordSort = new WordSort();

    private byte[] bytes = new byte[0];
    private int size;
    private int count;
    private long[] words = new long[0];
    private int[] offsets = new int[0];
    private int position;
    private boolean hashesAreKeys;

    /** The position that {@link #row} was last asked for. */
    private int skimmed;

    /** The rows before this one are in their final order. */
    private int ready;

    /** Only there so that the compiler keeps the loads that fetch rows into the cache. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    SortBuffer(boolean keyed, ValueOrder order, Worker worker) {
        this.keyed = keyed;
        this.order = order;
        this.worker = worker;
        this.row = EncodedRow.forValues(worker);
        this.other = EncodedRow.of(worker);
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The heap that the buffer would need with more rows. */
    long heapBytes(int moreBytes, int moreRows) {
        long encoded = (long) size + moreBytes;
        long rows = (long) count + moreRows;
        return encoded + rows * INDEX_BYTES + (order.onObjects() ? encoded * OBJECT_FACTOR + rows * OBJECT_BYTES : 0);
    }

    /** Adds rows, growing to no more than {@code limit} unless they need it. */
    void add(byte[] source, int offset, int length, int rows, long limit) {
        long needed = (long) size + length + SPARE_BYTES;
        if (needed > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(limit, 2L * bytes.length)));
        }
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
        count += rows;
    }

    void clear() {
        size = 0;
        count = 0;
    }

    /** Clears the buffer and lets go of its arrays, to make room for merging. */
    void shrink() {
        clear();
        bytes = new byte[0];
        words = new long[0];
        offsets = new int[0];
        row.forget();
        other.forget();
    }

    void sort() {
        if (words.length <= count) {
            words = new long[count + count / 8 + 1];
            offsets = new int[words.length];
        }
        int longest = locate();
        if (order.onBytes() && count > 1) {
            sortByLoadedWords(0, count, 0, 0, longest);
        }
        if (keyed && order.onBytes()) {
            loadHashes();
        }
        if (keyed) {
            wordSort.sort(words, offsets, 0, count);
        } else if (order.onObjects() && count > 1) {
            new ComparatorSort(bytes, offsets, row, order, worker).sort(0, count);
        }
        // The end looks like the start of another key.
        offsets[count] = 0;
        position = -1;
        skimmed = -1;
        ready = 0;
    }

    /** Finds the rows and the words to sort them by first. Returns the length of the longest order. */
    private int locate() {
        boolean ordered = order.onBytes();
        boolean identities = true;
        int longest = 0;
        for (int i = 0, offset = 0; i < count; i++) {
            offsets[i] = offset;
            if (ordered) {
                offset = row.skim(bytes, offset);
                words[i] = row.orderWord(0);
                longest = Math.max(longest, row.orderLength());
            } else {
                offset = row.parse(bytes, offset);
                words[i] = row.hash();
                identities &= row.hashIsIdentity();
            }
        }
        hashesAreKeys = identities;
        return longest;
    }

    private void loadHashes() {
        for (int start = 0; start < count; start += BATCH_ROWS) {
            int from = start;
            int to = Math.min(count, from + BATCH_ROWS);
            NoInline.run(() -> touch(from, to));
            NoInline.run(() -> loadHashes(from, to));
        }
    }

    private void loadHashes(int from, int to) {
        boolean identities = true;
        for (int i = from; i < to; i++) {
            row.parseKey(bytes, offsets[i]);
            words[i] = row.hash();
            identities &= row.hashIsIdentity();
        }
        hashesAreKeys &= identities;
    }

    /** Finishes the next few rows just before they are read. */
    private void prepareBatch() {
        int from = ready;
        int end = Math.min(count, from + BATCH_ROWS);
        NoInline.run(() -> touch(from, end));
        if (!keyed) {
            ready = end;
        } else if (hashesAreKeys && !order.onObjects()) {
            NoInline.run(() -> markEqualHashes(from, end));
            ready = end;
        } else {
            NoInline.run(() -> sortKeysUpTo(end));
        }
    }

    /** Lets the rows' cache misses overlap, which they would not between mispredicted branches. */
    private void touch(int from, int to) {
        int sum = 0;
        int usualLength = size / Math.max(1, count);
        for (int i = from; i < to; i++) {
            sum += bytes[offsets[i]] + bytes[Math.min(size - 1, offsets[i] + usualLength)];
        }
        touched += sum;
    }

    private void markEqualHashes(int from, int to) {
        for (int i = Math.max(1, from); i < to; i++) {
            long difference = words[i] ^ words[i - 1];
            offsets[i] |= (int) (~(difference | -difference) >> 63) & SAME_KEY;
        }
    }

    private void sortKeysUpTo(int end) {
        while (ready < end) {
            int to = WordSort.endOfTies(words, ready, count);
            if (to - ready > 1) {
                sortEqualHashes(ready, to);
            }
            ready = to;
        }
    }

    private void sortEqualHashes(int from, int to) {
        int end = endOfKey(from, to);
        if (end < to) {
            WordSort.sortItems(offsets, from, to, (left, right) -> {
                row.parseKey(bytes, left);
                other.parseKey(bytes, right);
                return row.compareKey(other);
            });
            end = endOfKey(from, to);
        }
        for (int start = from; ; start = end, end = endOfKey(start, to)) {
            sortKey(start, end);
            if (end == to) {
                return;
            }
        }
    }

    private void sortKey(int from, int to) {
        if (order.onObjects() && to - from > 1) {
            new ComparatorSort(bytes, offsets, row, order, worker).sort(from, to);
        }
        for (int i = from + 1; i < to; i++) {
            offsets[i] |= SAME_KEY;
        }
    }

    private int endOfKey(int from, int limit) {
        other.parseKey(bytes, offsets[from]);
        for (int i = from + 1; i < limit; i++) {
            if (other.hasKeyBytesAt(offsets[i])) {
                continue;
            }
            row.parseKey(bytes, offsets[i]);
            if (!row.sameKey(other)) {
                return i;
            }
        }
        return limit;
    }

    /** Sorts rows whose orders agree before {@code depth}. No order is a prefix of another, so padding never ties. */
    private void sortByOrderBytes(int from, int to, int depth, int level) {
        if (level == MOST_LEVELS) {
            WordSort.sortItems(offsets, from, to, (left, right) -> {
                row.parse(bytes, left);
                other.parse(bytes, right);
                return row.compareOrder(other);
            });
            return;
        }
        sortByLoadedWords(from, to, depth, level, loadOrderWords(from, to, depth));
    }

    private void sortByLoadedWords(int from, int to, int depth, int level, int longest) {
        int start = depth;
        if (WordSort.endOfTies(words, from, to) == to) {
            if (longest <= start + Long.BYTES) {
                return;
            }
            start = NoInline.get(() -> loadAfterShared(from, to));
        }
        wordSort.sort(words, offsets, from, to);
        int next = start + Long.BYTES;
        if (longest > next) {
            NoInline.run(() -> sortTies(from, to, next, level + 1));
        }
    }

    private void sortTies(int from, int to, int depth, int level) {
        for (int first = WordSort.startOfTies(words, from, to); first < to; ) {
            int start = first;
            int end = WordSort.endOfTies(words, first, to);
            NoInline.run(() -> sortByOrderBytes(start, end, depth, level));
            first = WordSort.startOfTies(words, end, to);
        }
    }

    /** Loads the words that follow what all the orders share, and returns their depth. */
    private int loadAfterShared(int from, int to) {
        int shared = sharedOrder(from, to);
        loadOrderWords(from, to, shared);
        return shared;
    }

    /** Returns the length of the longest order. */
    private int loadOrderWords(int from, int to, int depth) {
        int longest = 0;
        for (int i = from; i < to; i++) {
            row.skim(bytes, offsets[i]);
            words[i] = row.orderWord(depth);
            longest = Math.max(longest, row.orderLength());
        }
        return longest;
    }

    private int sharedOrder(int from, int to) {
        other.skim(bytes, offsets[from]);
        int shared = other.orderLength();
        for (int i = from + 1; i < to; i++) {
            row.skim(bytes, offsets[i]);
            shared = row.sharedOrder(other, shared);
        }
        return shared;
    }

    @Override
    public boolean next() {
        if (position < count) {
            nextOfKey();
        }
        return position < count;
    }

    @Override
    public boolean nextOfKey() {
        if (++position == ready) {
            NoInline.run(this::prepareBatch);
        }
        return offsets[position] < 0;
    }

    @Override
    public boolean hasEnded() {
        return position == count;
    }

    @Override
    public EncodedRow row() {
        if (skimmed != position) {
            skimmed = position;
            row.skim(bytes, offsets[position] & ~SAME_KEY);
        }
        return row;
    }

    @Override
    public boolean startsKey() {
        return offsets[position] >= 0;
    }
}
