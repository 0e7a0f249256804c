package dev.windrow.internal.operator.sink;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.memory.PartWriter;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.sort.KeyedRangeFinder;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Unit;
import org.jspecify.annotations.Nullable;

/** Sends the rows of a sort to their ranges: stored ones as the bytes that they are, and others as they are encoded. */
public final class RangeRouter implements UnitWriter, EncodedSink, EncodedSink.Writer {
    private final int stride;
    private final KeyedRangeFinder finder;
    private final EncodedRow row;
    private final PartWriter blocks;
    private final UnitWriter encoder;
    private final UnitReader stored;
    private int unit;
    private long position;

    public RangeRouter(StageSink.Ranges sink, CallSite site, Worker worker) {
        this.stride = sink.stride();
        this.finder = new KeyedRangeFinder(sink.bounds(), worker);
        this.row = EncodedRow.of(worker);
        this.blocks = worker.blocks();
        this.encoder = UnitWriter.encoding(sink.bounds().shape(), this, site, worker);
        this.stored = UnitReader.segments(this, worker);
    }

    @Override
    public RowSink rows() {
        return encoder.rows();
    }

    @Override
    public BatchConsumer.@Nullable Factory batches() {
        return encoder.batches();
    }

    @Override
    public void unit(int index, Unit next, UnitReader reader) {
        if (StageSink.Ranges.isSampled(index, stride)) {
            next.input().forEachPart(part -> {
                unit = part.part();
                position = part.fromRow();
                stored.read(part);
            });
        } else {
            unit = index;
            position = 0;
            reader.read(next.input());
        }
    }

    @Override
    public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
        for (int next = offset; next < offset + length; ) {
            next = row.parse(bytes, next);
            row.copy(blocks.buffer());
            blocks.endRow(finder.range(row, unit, position++));
        }
    }

    @Override
    public ByteWriter buffer() {
        return blocks.buffer();
    }

    @Override
    public void endRow(Key key, @Nullable Object keyObject) {
        row.parse(blocks.buffer().array(), blocks.rowStart());
        int range = finder.range(row, unit, position++);
        if (row.length() > LargeRows.MOST_IDLE_BYTES) {
            row.forget();
        }
        blocks.endRow(range);
    }
}
