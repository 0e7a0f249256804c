package dev.windrow.internal.operator.join;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import org.jspecify.annotations.Nullable;

/** Holds one unit of a join's side for as long as a table of it would fit. From then on its rows go to a sorter. */
public final class HeldSide implements EncodedSink, SideRows {
    private final RowSorter sorter;
    private final long limit;
    private final ByteWriter held = new ByteWriter(0);
    private int count;
    private boolean sorting;

    /** A table takes the shares of memory of the two sorters that it spares. */
    public HeldSide(RowSorter sorter, Worker worker) {
        this.sorter = sorter;
        this.limit = Math.min(2 * worker.allowance(), ByteWriter.MOST_BYTES);
    }

    /** Starts a unit. */
    public void clear() {
        held.position(0);
        count = 0;
        sorting = false;
    }

    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        if (!sorting && fits((long) held.position() + length, (long) count + rows)) {
            held.writeBytes(bytes, offset, length);
            count += rows;
        } else {
            sort();
            sorter.acceptEncoded(bytes, offset, length, rows);
        }
    }

    /** Rows are encoded in their place. */
    @Override
    public Writer writer() {
        return new Writer() {
            @Override
            public ByteWriter buffer() {
                return held;
            }

            @Override
            public void endRow(Key key, @Nullable Object keyObject) {
                count++;
                if (sorting || !fits(held.position(), count)) {
                    sort();
                }
            }
        };
    }

    private boolean fits(long bytes, long rows) {
        return Joiner.tableBytes(bytes, rows) <= limit;
    }

    /** Turns a side to these rows, and returns whether batches can look them all up there. */
    public boolean fills(JoinSide side, Worker worker) {
        side.moveTo(this);
        return !sorting && side.suitsBatches(worker);
    }

    /** Moves what is held to the sorter. */
    public void sort() {
        if (count > 0) {
            sorter.acceptEncoded(held.array(), 0, held.position(), count);
            held.clear();
            count = 0;
        }
        sorting = true;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long bytes(Worker worker) {
        return held.position();
    }

    @Override
    public void read(EncodedSink out, Worker worker) {
        out.acceptEncoded(held.array(), 0, held.position(), count);
    }
}
