package dev.windrow.internal.compiler;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.operator.group.ValueRuns;
import dev.windrow.internal.operator.join.KeySummarizer;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.Router;
import dev.windrow.internal.operator.sink.CollectWriter;
import dev.windrow.internal.operator.sink.OutputWriter;
import dev.windrow.internal.operator.sink.RangeRouter;
import dev.windrow.internal.operator.sink.StoreWriter;
import dev.windrow.internal.operator.sink.UnitWriter;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Host;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.Unit;
import java.io.Serializable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Compiles a stage for one worker: its sink first, and then its source, which pushes rows into the sink. */
public final class StageCompiler {
    /** From this many bytes on, a stage's time outweighs that of compiling its own copies of classes. */
    public static final long SPECIALIZE_FROM_BYTES = 1 << 20;

    private static final int MOST_SPECIALIZED_STEPS = 64;

    private static final int FEW_ROWS = 100_000;

    private StageCompiler() {}

    /** A worker for the stage. It compiles on the thread of its first task, since that calls users' code. */
    public static Worker worker(Stage stage, Host host) {
        boolean pays = stage.weight() >= host.specializeFrom()
                && stage.steps().size() <= MOST_SPECIALIZED_STEPS
                && !takesFirstRows(stage);
        return new Worker(stage, host, pays ? CopyingSpecializer.ALWAYS : CopyingSpecializer.ON_DEMAND) {
            @Override
            protected Pipeline compile() {
                return StageCompiler.compile(stage.program(), this);
            }
        };
    }

    /** However large its input, such a stage reads only the rows that it keeps. */
    private static boolean takesFirstRows(Stage stage) {
        return stage.program() instanceof Stage.Program.Rows rows
                && rows.source() instanceof StageSource.Splits
                && rows.sink() instanceof StageSink.Limit first
                && first.limit() <= FEW_ROWS;
    }

    private static Worker.Pipeline compile(Stage.Program program, Worker worker) {
        if (program instanceof Stage.Program.Rows rows) {
            UnitWriter writer = sink(rows.sink(), rows.site(), worker);
            UnitReader reader =
                    new SourceCompiler(unordered(rows), worker).rows(rows.source(), writer.rows(), writer.batches());
            return new RowPipeline(reader, writer, worker);
        }
        if (program instanceof Stage.Program.Keys keys) {
            return task -> KeySummarizer.run(keys, task, worker);
        }
        if (program instanceof Stage.Program.Calls calls) {
            return task -> {
                ArrayList<Serializable> results = new ArrayList<>();
                for (int i = 0; i < task.units().size(); i++) {
                    worker.checkCancelled();
                    results.add(calls.calls().get(task.firstUnit() + i).run(worker));
                }
                return results;
            };
        }
        Stage.Program.Prepared prepared = (Stage.Program.Prepared) program;
        prepared.setup().run();
        return compile(prepared.program(), worker);
    }

    /** The input of a stage's steps, if neither they nor its sink can tell the order of the rows. */
    private static @Nullable StageSource unordered(Stage.Program.Rows rows) {
        Aggregation end = rows.sink() instanceof StageSink.Total total
                ? total.aggregation()
                : rows.sink() instanceof StageSink.Combine combine && combine.anyOrder() ? combine.aggregation() : null;
        if (end == null
                || end.seesOrder()
                || !end.mergesInAnyOrder()
                || !(rows.source() instanceof StageSource.Steps steps)) {
            return null;
        }
        for (Step.Placed placed : steps.steps()) {
            if (!(placed.step() instanceof Step.Call call && call.lifted() != null)) {
                return null;
            }
        }
        return steps.input();
    }

    private record RowPipeline(UnitReader reader, UnitWriter writer, Worker worker) implements Worker.Pipeline {
        @Override
        public @Nullable Serializable run(Task task) throws Exception {
            int index = task.firstUnit();
            for (Unit unit : task.units()) {
                worker.checkCancelled();
                writer.unit(index++, unit, reader);
                worker.endUnit(unit);
            }
            return writer.endTask();
        }
    }

    private static UnitWriter sink(StageSink sink, CallSite site, Worker worker) {
        if (sink instanceof StageSink.Collect) {
            return new CollectWriter(site, worker);
        }
        if (sink instanceof StageSink.Combine combine) {
            return AggregateWriter.combining(combine, routed(combine.routing(), worker), site, worker);
        }
        if (sink instanceof StageSink.Total total) {
            return AggregateWriter.totalling(total.aggregation(), site, worker);
        }
        if (sink instanceof StageSink.Shuffle shuffle) {
            EncodedSink.Writer out = routed(shuffle.routing(), worker);
            UnitWriter plain = UnitWriter.encoding(shuffle.shape(), out, site, worker);
            BatchConsumer.Factory batches =
                    shuffle.inRuns() && worker.specializer().isOn() ? plain.batches() : null;
            return batches == null ? plain : new RunWriter(plain, new ValueRuns(batches, out, site, worker));
        }
        if (sink instanceof StageSink.Write write) {
            return worker.resource(write, () -> new OutputWriter(write, site, worker));
        }
        if (sink instanceof StageSink.Store store) {
            return new StoreWriter(store.shape(), site, worker);
        }
        if (sink instanceof StageSink.Sample sample) {
            return StoreWriter.sampling(sample, site, worker);
        }
        if (sink instanceof StageSink.Ranges ranges) {
            return new RangeRouter(ranges, site, worker);
        }
        if (sink instanceof StageSink.Limit limit) {
            return StoreWriter.limited(limit, site, worker);
        }
        return StoreWriter.dealing((StageSink.Deal) sink, site, worker);
    }

    private record RunWriter(UnitWriter plain, ValueRuns batches) implements UnitWriter {
        @Override
        public RowSink rows() {
            return batches.before(plain.rows());
        }

        @Override
        public @Nullable Serializable endTask() {
            batches.flush();
            return null;
        }
    }

    private static EncodedSink.Writer routed(Routing routing, Worker worker) {
        return new Router(routing, worker.newCoder()).into(worker.blocks());
    }
}
