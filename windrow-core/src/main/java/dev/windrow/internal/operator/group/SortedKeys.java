package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.collection.DistinctCounts;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.RowShape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts any number of distinct keys by sorting them, which spills. */
public final class SortedKeys implements DistinctCounts.Overflow {
    private final Worker worker;
    private final ByteWriter row = ByteWriter.forRows(64);
    private @Nullable RowSorter sorter;

    public SortedKeys(Worker worker) {
        this.worker = worker;
    }

    @Override
    public long mostBytes() {
        return Math.min(1 << 29, worker.allowance() / 4);
    }

    @Override
    public void add(byte[] key, int offset, int length) {
        if (sorter == null) {
            sorter = new RowSorter(RowShape.of(true), worker);
        }
        EncodedRow.writeBareKey(key, offset, length, row);
        sorter.acceptEncoded(row.array(), 0, row.position(), 1);
        row.clear();
    }

    @Override
    public boolean isEmpty() {
        return sorter == null;
    }

    @Override
    public long count() {
        RowSorter keys = Objects.requireNonNull(sorter);
        sorter = null;
        long count = 0;
        for (RowSorter.Cursor rows = keys.sorted(); rows.next(); ) {
            count += rows.startsKey() ? 1 : 0;
        }
        keys.clear();
        return count;
    }
}
