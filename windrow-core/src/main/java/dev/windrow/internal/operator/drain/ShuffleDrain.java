package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.Router;
import dev.windrow.internal.operator.row.Routing;
import dev.windrow.internal.operator.row.RowEncoder;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Worker;

/** Sends each row to its key's part. */
public record ShuffleDrain(Routing routing, RowShape shape) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        RowSink rows =
                RowEncoder.create(shape, new Router(routing, worker.newCoder()).into(worker.blocks()), worker, site);
        return () -> rows;
    }
}
