package dev.windrow.internal.operator.row;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.record.Place;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.RowShape;
import org.jspecify.annotations.Nullable;

/** Writes a batch's rows as the bytes that {@link RowEncoder} would, straight from their columns. */
public final class ColumnEncoder implements BatchConsumer {
    private final @Nullable BatchKeys keys;
    private final Key noKey;
    private final CellWriter values;
    private final EncodedSink.Writer writer;
    private final CallSite site;

    private ColumnEncoder(
            boolean keyed, BatchProgram program, EncodedSink.Writer writer, CallSite site, Worker worker) {
        this.keys = keyed ? new BatchKeys(program, worker) : null;
        this.noKey = EncodedRow.of(worker);
        this.values =
                new CellWriter(program.value(), Place.ofValue(worker.host().codecs()), program);
        this.writer = writer;
        this.site = site;
    }

    /** It takes rows of values and new records, whose encoding cannot fail. Null if the shape or the writer needs objects. */
    public static BatchConsumer.@Nullable Factory factory(
            RowShape shape, EncodedSink.Writer writer, CallSite site, Worker worker) {
        if (shape.hasOrderBytes() || writer.needsKeyObject()) {
            return null;
        }
        return program -> {
            Place place = Place.ofValue(worker.host().codecs());
            return Values.isMadeOfValues(program.value(), place::isBuiltIn)
                            && (!shape.keyed() || Values.isMadeOfValues(program.key(), place::isBuiltIn))
                    ? new ColumnEncoder(shape.keyed(), program, writer, site, worker)
                    : null;
        };
    }

    @Override
    public void accept(LiveBatch batch) {
        if (keys != null) {
            keys.prepare(batch);
        }
        values.prepare(batch);
        Selection selection = batch.selection();
        ByteWriter out = writer.buffer();
        try {
            for (int i = 0; i < selection.count; i++) {
                write(selection.rows[i], out);
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }

    private void write(int row, ByteWriter out) {
        Key key = noKey;
        if (keys == null) {
            out.writeByte(Key.NO_KEY);
        } else {
            key = keys.write(row, out);
        }
        int mark = out.beginSized();
        values.write(row, out);
        out.endSized(mark);
        writer.endRow(key, null);
    }
}
