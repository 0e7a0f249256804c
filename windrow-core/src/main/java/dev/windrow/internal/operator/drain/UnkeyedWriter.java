package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.memory.BlockWriter;
import dev.windrow.internal.operator.row.RowEncoder;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.row.RowWriter;
import dev.windrow.internal.operator.task.Worker;

/** The common part of drains that choose a row's part by its place and not by its key. */
abstract class UnkeyedWriter implements Drain.Writer, RowWriter {
    final BlockWriter blocks;
    private final RowShape shape;
    private final CallSite site;
    private final Worker worker;

    UnkeyedWriter(RowShape shape, CallSite site, Worker worker) {
        this.blocks = worker.blocks();
        this.shape = shape;
        this.site = site;
        this.worker = worker;
    }

    @Override
    public final RowSink rows() {
        return RowEncoder.create(shape, this, worker, site);
    }

    @Override
    public final ByteWriter buffer() {
        return blocks.buffer();
    }
}
