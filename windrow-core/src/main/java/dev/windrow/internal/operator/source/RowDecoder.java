package dev.windrow.internal.operator.source;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.task.Worker;

/** The start of a chain whose rows were bytes. A template for {@code Specializer}. */
public final class RowDecoder implements EncodedSink {
    private final RowSink next;
    private final CallSite site;
    private final Worker worker;
    private final EncodedRow row;

    RowDecoder(RowSink next, CallSite site, Worker worker) {
        this.next = next;
        this.site = site;
        this.worker = worker;
        this.row = EncodedRow.forValues(worker);
    }

    public static EncodedSink create(RowSink next, CallSite site, Worker worker) {
        return worker.specializer().create(EncodedSink.class, RowDecoder.class, next, site, worker);
    }

    @Override
    @SuppressWarnings("UnusedVariable") // An interpreted method keeps what its parameter points to.
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        try {
            if (length > LargeRows.MOST_IDLE_BYTES && rows == 1) {
                // Later steps make copies of their own, so nothing may hold the bytes while they run.
                row.skim(bytes, offset);
                Object key = row.key();
                Object value = row.value();
                row.forget();
                bytes = row.array();
                next.accept(key, value);
                return;
            }
            for (int position = offset; position < offset + length; ) {
                worker.checkCancelled();
                position = row.skim(bytes, position);
                next.accept(row.key(), row.value());
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }
}
