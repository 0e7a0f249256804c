package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;

/** Reads parts that earlier stages wrote, as rows of a known shape. */
public record ExchangeFeed(RowShape shape, CallSite site) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        return segments(decoder(out, worker), worker);
    }

    public EncodedSink decoder(RowSink out, Worker worker) {
        return RowDecoder.create(out, site, worker);
    }

    @Override
    public Reader openEncoded(RowShape wanted, EncodedSink out, CallSite user, Worker worker) {
        return shape.serves(wanted) ? segments(out, worker) : Feed.super.openEncoded(wanted, out, user, worker);
    }

    /** A reader of the bytes as they are. */
    public static Reader segments(EncodedSink out, Worker worker) {
        EncodedRow row = EncodedRow.of(worker);
        return work -> work.forEachPart(part -> read(part, out, row, worker));
    }

    private static void read(Work.FromPart part, EncodedSink out, EncodedRow row, Worker worker) {
        Segments segments = worker.host().read(part.exchange(), part.part());
        for (long position = 0; position < part.toRow() && segments.next(); position += segments.rows()) {
            worker.checkCancelled();
            long skipped = Math.max(0, part.fromRow() - position);
            int taken = (int) Math.max(0, Math.min(segments.rows(), part.toRow() - position) - skipped);
            if (taken > 0) {
                byte[] bytes = segments.load();
                int start = skip(row, bytes, segments.offset(), skipped);
                int end = skipped + taken == segments.rows()
                        ? segments.offset() + segments.length()
                        : skip(row, bytes, start, taken);
                worker.addRowsIn(taken);
                out.acceptEncoded(bytes, start, end - start, taken);
            }
        }
    }

    private static int skip(EncodedRow row, byte[] bytes, int offset, long rows) {
        int position = offset;
        for (long i = 0; i < rows; i++) {
            position = row.parse(bytes, position);
        }
        return position;
    }
}
