package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.memory.SpillWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs through a tree of losers. Ties go to the earlier run, which keeps the sort stable. */
final class MergeCursor implements RowSorter.Cursor {
    /** The part of a run's segments that hold rows. */
    static final int ROWS = 0;

    /** The part of a segment that holds the head of the next one's large row, to stand for it in the tree. */
    static final int HEAD = 1;

    private final boolean keyed;
    private final ValueOrder order;
    private final Worker worker;
    /** At 0 the first run. At each other node, whose children are at twice its index, the one that lost there. */
    private final int[] tree;

    /** The two words of the run at each node, so that most rounds touch no run. */
    private final long[] words;

    private final long[] nextWords;

    /** Whether all rows so far whose first words are equal have equal keys. */
    private boolean wordsAreKeys = true;

    private final Run[] runs;
    private boolean started;

    private final ByteWriter previousKeyBytes = new ByteWriter(64);
    private final EncodedRow previousKey;
    private boolean startsKey;

    private final class Run {
        final int number;
        final Segments segments;
        final EncodedRow row = EncodedRow.of(worker);
        byte[] bytes = new byte[0];
        int next;
        int end;

        /** Where a large row starts whose bytes were let go, since its value stands for it. Otherwise -1. */
        int unloadedAt = -1;

        /** The row's key hash, or the first word of its order: most comparisons end here. */
        long word;

        /** The next word of the order, which decides between rows that have the same key. */
        long nextWord;

        boolean ended;

        @Nullable
        Object value;

        Run(int number, Segments segments) {
            this.number = number;
            this.segments = segments;
        }

        void advance() {
            value = null;
            if (next == end) {
                dropSegment();
                if (!segments.next()) {
                    segments.unload();
                    ended = true;
                    word = -1;
                    nextWord = -1;
                    return;
                }
                worker.checkCancelled();
                bytes = segments.load();
                next = segments.offset();
                end = next + segments.length();
            }
            int start = next;
            next = row.parse(bytes, start);
            word = keyed ? row.hash() : order.onBytes() ? row.orderWord(0) : 0;
            nextWord = order.onBytes() ? row.orderWord(keyed ? 0 : Long.BYTES) : 0;
            wordsAreKeys &= !keyed || row.hashIsIdentity();
            if (order.onObjects()) {
                value = row.value();
                if (next - start > LargeRows.MOST_IDLE_BYTES && row.headLength() < row.length() / 4) {
                    unload(start);
                }
            }
        }

        void dropSegment() {
            row.forget();
            bytes = row.array();
        }

        private void unload(int start) {
            ByteWriter head = new ByteWriter(row.headLength());
            row.copyHead(head, Integer.MAX_VALUE);
            row.forget();
            bytes = head.array();
            row.parse(bytes, 0);
            segments.unload();
            unloadedAt = start;
        }

        /** The row is compared no more once its turn has come. */
        void reload() {
            value = null;
            bytes = segments.load();
            row.parse(bytes, unloadedAt);
            unloadedAt = -1;
        }

        boolean hasKeyOf(Run other) {
            return !ended && !other.ended && row.sameKey(other.row);
        }

        boolean precedes(Run other) {
            if (word != other.word) {
                return Long.compareUnsigned(word, other.word) < 0;
            } else if (ended || other.ended) {
                return !ended;
            }
            int comparison = keyed ? row.compareKey(other.row) : 0;
            if (comparison == 0 && nextWord != other.nextWord) {
                return Long.compareUnsigned(nextWord, other.nextWord) < 0;
            } else if (comparison == 0) {
                comparison = order.compare(row, value, other.row, other.value);
            }
            return comparison == 0 ? number < other.number : comparison < 0;
        }
    }

    MergeCursor(List<SpillWriter> spills, boolean keyed, ValueOrder order, Worker worker) {
        this.keyed = keyed;
        this.order = order;
        this.worker = worker;
        this.previousKey = EncodedRow.of(worker);
        this.runs = new Run[spills.size()];
        for (int number = 0; number < runs.length; number++) {
            runs[number] = new Run(number, spills.get(number).read());
            runs[number].advance();
        }
        this.tree = new int[runs.length];
        this.words = new long[runs.length];
        this.nextWords = new long[runs.length];
        tree[0] = play(1);
    }

    /** Returns the first of the runs below a node. They are the leaves, which come after the other nodes. */
    private int play(int node) {
        if (node >= tree.length) {
            return node - tree.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = runs[left].precedes(runs[right]);
        tree[node] = leftWins ? right : left;
        words[node] = runs[tree[node]].word;
        nextWords[node] = runs[tree[node]].nextWord;
        return leftWins ? left : right;
    }

    private Run first() {
        return runs[tree[0]];
    }

    @Override
    public boolean next() {
        if (started && !first().ended) {
            first().advance();
            replay();
        }
        if (first().ended) {
            return false;
        }
        if (first().segments.part() == HEAD) {
            first().advance();
        } else if (first().unloadedAt >= 0) {
            first().reload();
        }
        startsKey = !started || (keyed && !row().sameKey(previousKey));
        if (startsKey && keyed) {
            previousKeyBytes.position(0);
            row().copyIdentity(previousKeyBytes);
            previousKey.parseKey(previousKeyBytes.array(), 0);
        }
        started = true;
        return true;
    }

    /** Who wins a round cannot be predicted, so the two change places by a mask and not by a branch. */
    private void replay() {
        int first = tree[0];
        long word = runs[first].word;
        long nextWord = runs[first].nextWord;
        for (int node = (first + tree.length) >> 1; node > 0; node >>= 1) {
            int other = tree[node];
            long otherWord = words[node];
            long otherNext = nextWords[node];
            long swap;
            if (otherWord != word) {
                swap = below(otherWord, word);
            } else if (otherNext != nextWord && (wordsAreKeys || runs[other].hasKeyOf(runs[first]))) {
                swap = below(otherNext, nextWord);
            } else {
                swap = runs[other].precedes(runs[first]) ? -1 : 0;
            }
            int runChange = (first ^ other) & (int) swap;
            long wordChange = (word ^ otherWord) & swap;
            long nextChange = (nextWord ^ otherNext) & swap;
            tree[node] = other ^ runChange;
            words[node] = otherWord ^ wordChange;
            nextWords[node] = otherNext ^ nextChange;
            first ^= runChange;
            word ^= wordChange;
            nextWord ^= nextChange;
        }
        tree[0] = first;
    }

    /** All ones if the left is less as an unsigned number, and else zero. It is the borrow of the subtraction. */
    private static long below(long left, long right) {
        return ((~left & right) | ((~left | right) & (left - right))) >> 63;
    }

    @Override
    public boolean hasEnded() {
        return first().ended;
    }

    @Override
    public EncodedRow row() {
        return first().row;
    }

    @Override
    public byte[] release() {
        byte[] bytes = first().bytes;
        if (first().next == first().end) {
            first().dropSegment();
        }
        return bytes;
    }

    @Override
    public boolean startsKey() {
        return startsKey;
    }
}
