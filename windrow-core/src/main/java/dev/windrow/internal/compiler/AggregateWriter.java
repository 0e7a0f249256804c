package dev.windrow.internal.compiler;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.vector.BatchAggregator;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.operator.group.AggregateTable;
import dev.windrow.internal.operator.group.BatchGrouping;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.sink.BatchTotal;
import dev.windrow.internal.operator.sink.TotalWriter;
import dev.windrow.internal.operator.sink.UnitWriter;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Unit;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The end of a stage that aggregates. It takes rows, and batches into the same accumulators. */
abstract class AggregateWriter implements UnitWriter, BatchConsumer.Factory {
    private final Aggregation aggregation;
    private final Codecs codecs;
    final Accumulators state;

    private AggregateWriter(Aggregation aggregation, Accumulators state, Worker worker) {
        this.codecs = worker.host().codecs();
        this.aggregation = aggregation;
        this.state = state;
    }

    static UnitWriter combining(StageSink.Combine sink, EncodedSink.Writer out, CallSite site, Worker worker) {
        return new AggregateWriter(
                sink.aggregation(), AggregationCompiler.compile(sink.aggregation(), worker), worker) {
            private final AggregateTable table = AggregateTable.create(state, out, true, site, worker);

            @Override
            public RowSink rows() {
                return table;
            }

            @Override
            BatchConsumer consumer(BatchAggregator aggregator, BatchProgram program) {
                return new BatchGrouping(table, sink.anyOrder(), aggregator, program, worker);
            }

            @Override
            public @Nullable Serializable endTask() {
                if (sink.anyOrder() && worker.hasNextTask()) {
                    table.addBatch();
                } else {
                    table.flush();
                }
                return null;
            }
        };
    }

    static UnitWriter totalling(Aggregation aggregation, CallSite site, Worker worker) {
        return new AggregateWriter(aggregation, AggregationCompiler.unspilled(aggregation, worker), worker) {
            private final BatchTotal.Writer total =
                    worker.specializer().create(BatchTotal.Writer.class, TotalWriter.class, state, site, worker);

            @Override
            public RowSink rows() {
                return total.rows();
            }

            @Override
            BatchConsumer consumer(BatchAggregator aggregator, BatchProgram program) {
                return new BatchTotal(total, aggregator, site);
            }

            @Override
            public void unit(int index, Unit unit, UnitReader reader) throws Exception {
                total.unit(index, unit, reader);
            }

            @Override
            public @Nullable Serializable endTask() throws Exception {
                return total.endTask();
            }
        };
    }

    abstract BatchConsumer consumer(BatchAggregator aggregator, BatchProgram program);

    @Override
    public final BatchConsumer.Factory batches() {
        return this;
    }

    @Override
    public final @Nullable BatchConsumer open(BatchProgram program) {
        BatchAggregator aggregator = BatchAggregationCompiler.compile(aggregation, state, program, codecs);
        return aggregator == null ? null : consumer(aggregator, program);
    }
}
