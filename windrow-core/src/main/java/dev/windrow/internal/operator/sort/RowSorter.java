package dev.windrow.internal.operator.sort;

import dev.windrow.internal.base.Regions;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.memory.SpillFile;
import dev.windrow.internal.memory.SpillWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.RowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts any number of encoded rows, stably, within one operator's allowance. It is used again for each unit. */
public final class RowSorter implements EncodedSink {
    private static final int RUN_SEGMENT_BYTES = 32 * 1024;
    private static final int MOST_RUNS_MERGED = 512;

    /** A larger buffer sorts slower for each row than merging would cost. */
    private static final long MOST_BUFFER_BYTES = 256L << 20;

    private final boolean keyed;
    private final ValueOrder order;
    private final Worker worker;
    private final SortBuffer buffer;
    private final EncodedRow incoming;
    private List<SpillWriter> runs = new ArrayList<>();
    private @Nullable SpillFile file;
    private long limit;
    private long held;

    /** The most that a merge holds of a row while it waits for its turn. */
    private long largestHead;

    public RowSorter(RowShape shape, Worker worker) {
        this.keyed = shape.keyed();
        this.order = new ValueOrder(shape, worker.newCoder());
        this.worker = worker;
        this.buffer = new SortBuffer(keyed, order, worker);
        this.incoming = EncodedRow.of(worker);
        this.limit = currentLimit();
    }

    /** Leaves room for the old array while a larger one is filled from it. */
    private long currentLimit() {
        return Math.min(MOST_BUFFER_BYTES, worker.allowance() / 3 * 2);
    }

    public boolean isEmpty() {
        return buffer.isEmpty() && runs.isEmpty();
    }

    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        if (buffer.heapBytes(length, rows) > limit) {
            if (length > Math.max(limit, RUN_SEGMENT_BYTES)) {
                acceptLarge(bytes, offset, length, rows);
                return;
            }
            spill();
        }
        buffer.add(bytes, offset, length, rows, limit);
    }

    /** Takes rows one by one. A row that is too large for the buffer is a run by itself. */
    private void acceptLarge(byte[] bytes, int offset, int length, int rows) {
        if (rows == 1) {
            spill();
            incoming.parse(bytes, offset);
            SpillWriter run = new SpillWriter(file(), 0);
            write(incoming, true, run);
            worker.addSpilled(run.finish());
            runs.add(run);
        } else {
            for (int start = offset; start < offset + length; ) {
                int end = incoming.parse(bytes, start);
                acceptEncoded(bytes, start, end - start, 1);
                start = end;
            }
        }
        incoming.forget();
    }

    private void sortBuffer() {
        long bytes = buffer.heapBytes(0, 0);
        worker.addHeld(bytes - held);
        held = bytes;
        buffer.sort();
    }

    private SpillFile file() {
        if (file == null) {
            file = worker.newSpillFile();
        }
        return file;
    }

    private void spill() {
        if (buffer.isEmpty()) {
            return;
        }
        sortBuffer();
        runs.add(writeRun(buffer, file()));
        buffer.clear();
        limit = currentLimit();
    }

    private SpillWriter writeRun(Cursor rows, SpillFile target) {
        SpillWriter run = new SpillWriter(target, segmentBytes());
        while (rows.next()) {
            write(rows.row(), keyed && rows.startsKey(), run);
        }
        worker.addSpilled(run.finish());
        return run;
    }

    private int segmentBytes() {
        return (int) Math.min(RUN_SEGMENT_BYTES, limit / 8);
    }

    /** @param unweighed whether the row may have been sorted without being decoded */
    private void write(EncodedRow row, boolean unweighed, SpillWriter run) {
        if (order.onObjects() && unweighed) {
            order.weigh(row.value());
        }
        if (row.length() < RUN_SEGMENT_BYTES || order.onObjects() || row.headLength() > row.length() / 4) {
            largestHead = Math.max(largestHead, row.length());
            run.write(MergeCursor.ROWS, row.array(), row.start(), row.length(), 1);
            return;
        }
        ByteWriter head = new ByteWriter(row.headLength());
        row.copyHead(head, Integer.MAX_VALUE);
        largestHead = Math.max(largestHead, head.position());
        run.writeSegment(MergeCursor.HEAD, head.array(), 0, head.position(), 1);
        run.writeSegment(MergeCursor.ROWS, row.array(), row.start(), row.length(), 1);
    }

    /** The rows so far, in order. Call {@link #clear} when done with them. */
    public Cursor sorted() {
        if (runs.isEmpty()) {
            sortBuffer();
            return buffer;
        }
        spill();
        buffer.shrink();
        for (int width = mergeWidth(); runs.size() > width; width = mergeWidth()) {
            if (runs.size() >= 2 * width) {
                mergePass(width);
            } else {
                mergeLast(runs.size() - width + 1);
            }
        }
        return new MergeCursor(runs, keyed, order, worker);
    }

    /** How many runs can be read at once, each holding one segment and perhaps a decoded value. */
    private int mergeWidth() {
        long largest = Regions.arrayBytes(segmentBytes() + largestHead) + order.heaviest();
        return (int) Math.max(2, Math.min(MOST_RUNS_MERGED, limit / largest));
    }

    /** Where there are only a few runs too many, most need not be written again. */
    private void mergeLast(int count) {
        List<SpillWriter> last = runs.subList(runs.size() - count, runs.size());
        SpillWriter merged = writeRun(new MergeCursor(last, keyed, order, worker), file());
        last.clear();
        runs.add(merged);
    }

    private void mergePass(int width) {
        SpillFile target = worker.newSpillFile();
        List<SpillWriter> merged = new ArrayList<>();
        for (int from = 0; from < runs.size(); from += width) {
            merged.add(writeRun(
                    new MergeCursor(runs.subList(from, Math.min(runs.size(), from + width)), keyed, order, worker),
                    target));
        }
        worker.delete(Objects.requireNonNull(file));
        file = target;
        runs = merged;
    }

    public void clear() {
        buffer.clear();
        runs.clear();
        largestHead = 0;
        worker.addHeld(-held);
        held = 0;
        limit = currentLimit();
        if (file != null) {
            worker.delete(file);
            file = null;
        }
    }

    /** Encoded rows in sorted order. */
    public interface Cursor {
        /** Moves to the next row. The one before it is then no longer valid. */
        boolean next();

        /** Moves on likewise, and returns whether that is to another row of the same key. It must not have ended. */
        default boolean nextOfKey() {
            return next() && !startsKey();
        }

        /** Whether it has moved past the last row. */
        boolean hasEnded();

        /** Its key may have been only skimmed. */
        EncodedRow row();

        /** Whether the row's key differs from the one before. */
        boolean startsKey();

        /** Gives up the row's array, so that a large one can be freed. The row can then no longer be decoded. */
        default byte[] release() {
            return row().array();
        }
    }
}
