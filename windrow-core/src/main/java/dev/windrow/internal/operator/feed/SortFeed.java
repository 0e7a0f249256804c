package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.sort.RowCursor;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.task.Worker;

/** Sorts the rows of each unit. */
public record SortFeed(Feed input, RowShape shape, CallSite site) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        RowSorter sorter = new RowSorter(shape, worker);
        Reader reader = input.openEncoded(shape, sorter, site, worker);
        EncodedSink decoder = RowDecoder.create(out, site, worker);
        return work -> {
            try {
                reader.read(work);
                RowCursor rows = sorter.sorted();
                while (rows.next()) {
                    EncodedRow row = rows.row();
                    decoder.acceptEncoded(row.array(), row.start(), row.length(), 1);
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            } finally {
                sorter.clear();
            }
        };
    }
}
