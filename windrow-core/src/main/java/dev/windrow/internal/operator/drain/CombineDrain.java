package dev.windrow.internal.operator.drain;

import dev.windrow.internal.aggregation.Aggregation;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.group.AggregateTable;
import dev.windrow.internal.operator.row.Router;
import dev.windrow.internal.operator.row.Routing;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Aggregates each task's rows by key, and sends the partial results to their keys' parts. */
public record CombineDrain(Routing routing, Aggregation aggregation) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        AggregateTable table = AggregateTable.create(
                aggregation, new Router(routing, worker.newCoder()).into(worker.blocks()), true, site, worker);
        return new Writer() {
            @Override
            public RowSink rows() {
                return table;
            }

            @Override
            public @Nullable Serializable endTask() {
                table.flush();
                return null;
            }
        };
    }
}
