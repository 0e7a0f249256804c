package dev.windrow.internal.format.csv;

import dev.windrow.internal.format.cell.RowSlots;
import java.io.IOException;
import java.util.Iterator;

/** Builds records and pushes them through a job. */
interface RowPump {
    /** Goes on to the end, and leaves bad rows to the range. */
    void run(Iterator<RowSlots> rows, RowHandler handler, RangeParser range);

    /** Goes on while the rows are plain. */
    void run(PlainRows rows, RangeParser range) throws IOException;
}
