package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.memory.SpillWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs through a binary heap. Ties go to the earlier run, which keeps the sort stable. */
final class MergeCursor implements RowSorter.Cursor {
    /** The part of a run's segments that hold rows. */
    static final int ROWS = 0;

    /** The part of a segment that holds the head of the next one's large row, to stand for it in the heap. */
    static final int HEAD = 1;

    private final boolean keyed;
    private final ValueOrder order;
    private final Worker worker;
    private final Run[] heap;
    private int size;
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

        @Nullable
        Object value;

        Run(int number, Segments segments) {
            this.number = number;
            this.segments = segments;
        }

        boolean advance() {
            value = null;
            if (next == end) {
                dropSegment();
                if (!segments.next()) {
                    segments.unload();
                    return false;
                }
                worker.checkCancelled();
                bytes = segments.load();
                next = segments.offset();
                end = next + segments.length();
            }
            int start = next;
            next = row.parse(bytes, start);
            word = keyed ? row.hash() : order.onBytes() ? row.orderWord(0) : 0;
            if (order.onObjects()) {
                value = row.value();
                if (next - start > LargeRows.MOST_IDLE_BYTES && row.headLength() < row.length() / 4) {
                    unload(start);
                }
            }
            return true;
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

        boolean precedes(Run other) {
            if (word != other.word) {
                return Long.compareUnsigned(word, other.word) < 0;
            }
            int comparison = keyed ? row.compareKey(other.row) : 0;
            if (comparison == 0) {
                comparison = order.compare(row, value, other.row, other.value);
            }
            return comparison == 0 ? number < other.number : comparison < 0;
        }
    }

    MergeCursor(List<SpillWriter> runs, boolean keyed, ValueOrder order, Worker worker) {
        this.keyed = keyed;
        this.order = order;
        this.worker = worker;
        this.previousKey = EncodedRow.of(worker);
        this.heap = new Run[runs.size()];
        for (int number = 0; number < runs.size(); number++) {
            Run run = new Run(number, runs.get(number).read());
            if (run.advance()) {
                heap[size++] = run;
            }
        }
        for (int i = size / 2 - 1; i >= 0; i--) {
            siftDown(i);
        }
    }

    @Override
    public boolean next() {
        if (started && size > 0) {
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            siftDown(0);
        }
        if (size == 0) {
            return false;
        }
        if (heap[0].segments.part() == HEAD) {
            heap[0].advance();
        } else if (heap[0].unloadedAt >= 0) {
            heap[0].reload();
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

    private void siftDown(int from) {
        Run moving = heap[from];
        int hole = from;
        for (int child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
            if (child + 1 < size && heap[child + 1].precedes(heap[child])) {
                child++;
            }
            if (!heap[child].precedes(moving)) {
                break;
            }
            heap[hole] = heap[child];
            hole = child;
        }
        if (hole != from) {
            heap[hole] = moving;
        }
    }

    @Override
    public EncodedRow row() {
        return heap[0].row;
    }

    @Override
    public byte[] release() {
        byte[] bytes = heap[0].bytes;
        if (heap[0].next == heap[0].end) {
            heap[0].dropSegment();
        }
        return bytes;
    }

    @Override
    public boolean startsKey() {
        return startsKey;
    }
}
