package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in one array, sorted by key hash, key, order and arrival, as far as they have those. Only a word and an offset
 * move for each row. Once sorted, the buffer is its own cursor.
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
        if (length > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, (int) Math.max((long) size + length + 16, Math.min(limit, 2L * bytes.length)));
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
        if (words.length < count) {
            words = new long[count + count / 8];
            offsets = new int[words.length];
        }
        int offset = 0;
        hashesAreKeys = true;
        int longest = 0;
        for (int i = 0; i < count; i++) {
            offsets[i] = offset;
            offset = row.parse(bytes, offset);
            words[i] = keyed ? row.hash() : order.onBytes() ? row.orderWord(0) : 0;
            longest = Math.max(longest, row.orderLength());
            hashesAreKeys &= row.hashIsIdentity();
        }
        if (keyed) {
            wordSort.sort(words, offsets, 0, count);
        } else if (order.onBytes() && count > 1) {
            sortByLoadedWords(0, count, 0, 0, longest);
        } else {
            sortValues(0, count);
        }
        position = -1;
        ready = 0;
    }

    /**
     * Finishes the next few rows just before they are read. Touching them all first lets their cache misses overlap,
     * which they would not between mispredicted branches.
     */
    private void prepareBatch() {
        int end = Math.min(count, ready + BATCH_ROWS);
        int sum = 0;
        int usualLength = size / count;
        for (int i = ready; i < end; i++) {
            sum += bytes[offsets[i]] + bytes[Math.min(size - 1, offsets[i] + usualLength)];
        }
        touched += sum;
        while (keyed && ready < end) {
            int to = WordSort.endOfTies(words, ready, count);
            if (to - ready > 1 && hashesAreKeys) {
                sortKey(ready, to);
            } else if (to - ready > 1) {
                sortEqualHashes(ready, to);
            }
            ready = to;
        }
        ready = Math.max(ready, end);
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
        sortValues(from, to);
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

    private void sortValues(int from, int to) {
        if (to - from < 2) {
            return;
        }
        if (order.onBytes()) {
            sortByOrderBytes(from, to, 0, 0);
        } else if (order.onObjects()) {
            sortByComparator(from, to);
        }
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
            start = sharedOrder(from, to);
            loadOrderWords(from, to, start);
        }
        wordSort.sort(words, offsets, from, to);
        if (longest <= start + Long.BYTES) {
            return;
        }
        for (int first = from; first < to; ) {
            int end = WordSort.endOfTies(words, first, to);
            if (end - first > 1) {
                sortByOrderBytes(first, end, start + Long.BYTES, level + 1);
            }
            first = end;
        }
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
        other.parse(bytes, offsets[from]);
        int shared = other.orderLength();
        for (int i = from + 1; i < to; i++) {
            row.parse(bytes, offsets[i]);
            shared = row.sharedOrder(other, shared);
        }
        return shared;
    }

    /** Sorts as many rows at a time as fit when decoded, and merges those pieces in pairs. */
    private void sortByComparator(int from, int to) {
        int first = sortPiece(from, to);
        if (first == to) {
            return;
        }
        List<Integer> edges = new ArrayList<>(List.of(from, first));
        for (int edge = first; edge < to; ) {
            edge = sortPiece(edge, to);
            edges.add(edge);
        }
        int pieces = edges.size() - 1;
        for (int width = 1; width < pieces; width *= 2) {
            for (int left = 0; left + width < pieces; left += 2 * width) {
                mergePieces(edges.get(left), edges.get(left + width), edges.get(Math.min(pieces, left + 2 * width)));
            }
        }
    }

    /** Returns where the piece ends. */
    private int sortPiece(int from, int to) {
        record Decoded(@Nullable Object value, int offset) {}
        Decoded[] rows = new Decoded[to - from];
        int decoded = 0;
        for (long room = worker.allowance(); room > 0 && decoded < rows.length; decoded++) {
            Object value = valueAt(offsets[from + decoded]);
            rows[decoded] = new Decoded(value, offsets[from + decoded]);
            room -= order.weigh(value);
        }
        try {
            Arrays.sort(rows, 0, decoded, (left, right) -> order.compareObjects(left.value(), right.value()));
        } catch (IllegalArgumentException e) {
            throw order.blame(e);
        }
        for (int i = 0; i < decoded; i++) {
            offsets[from + i] = rows[i].offset();
        }
        return from + decoded;
    }

    private void mergePieces(int from, int middle, int to) {
        int[] lefts = Arrays.copyOfRange(offsets, from, middle);
        int right = middle;
        int target = from;
        Object rightValue = valueAt(offsets[right]);
        for (int left : lefts) {
            worker.checkCancelled();
            Object leftValue = right < to ? valueAt(left) : null;
            while (right < to && order.compareObjects(rightValue, leftValue) < 0) {
                offsets[target++] = offsets[right++];
                rightValue = right < to ? valueAt(offsets[right]) : null;
            }
            offsets[target++] = left;
        }
    }

    private @Nullable Object valueAt(int offset) {
        row.parse(bytes, offset);
        return row.value();
    }

    @Override
    public boolean next() {
        if (position + 1 >= count) {
            return false;
        }
        if (++position == ready) {
            NoInline.run(this::prepareBatch);
        }
        row.skim(bytes, offsets[position] & ~SAME_KEY);
        return true;
    }

    @Override
    public EncodedRow row() {
        return row;
    }

    @Override
    public boolean startsKey() {
        return offsets[position] >= 0;
    }
}
