package dev.windrow.internal.compiler;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.join.JoinSide;
import dev.windrow.internal.operator.join.KeepKeysSink;
import dev.windrow.internal.operator.step.DoFnSink;
import dev.windrow.internal.operator.step.FilterPairsSink;
import dev.windrow.internal.operator.step.FilterSink;
import dev.windrow.internal.operator.step.FlatMapSink;
import dev.windrow.internal.operator.step.FlatMapStreamSink;
import dev.windrow.internal.operator.step.KeyBySink;
import dev.windrow.internal.operator.step.KeyFilters;
import dev.windrow.internal.operator.step.MapPairsSink;
import dev.windrow.internal.operator.step.MapSink;
import dev.windrow.internal.operator.step.PositionSinks;
import dev.windrow.internal.operator.step.SmallestSink;
import dev.windrow.internal.operator.step.StepChain;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Step;
import java.util.List;

/** Compiles narrow steps into sinks, each of which calls the next. */
final class StepCompiler {
    private StepCompiler() {}

    static StepChain chain(List<Step.Placed> steps, RowSink out, Worker worker) {
        return chain(steps, out, new RowSink[steps.size() + 1], worker);
    }

    /** Also gives each step's sink, and then {@code out}. Unless the chain is very long, each leads on to the end. */
    static StepChain chain(List<Step.Placed> steps, RowSink out, RowSink[] sinks, Worker worker) {
        sinks[steps.size()] = out;
        return new StepChain(steps, out) {
            private int index = steps.size();

            @Override
            protected RowSink compile(Step.Placed step, RowSink next) {
                sinks[--index] = sink(step.step(), next, step.site(), worker);
                return sinks[index];
            }
        }.link();
    }

    private static RowSink sink(Step step, RowSink next, CallSite site, Worker worker) {
        if (step instanceof Step.Call call) {
            return worker.specializer()
                    .create(RowSink.class, template(call.kind()), call.function(), next, site, worker);
        }
        if (step instanceof Step.JoinCopy join) {
            JoinSide side = JoinSide.shared(join, site, worker);
            if (join.joiner().lifted() == null) {
                // Rows are certain to need it, and their loop is compiled smaller without the loading.
                side.objects(worker);
            }
            return SourceCompiler.probe(side, join.copiedIsLeft(), join.joiner(), next, site, worker);
        }
        if (step instanceof Step.KeepKeys filter) {
            return worker.specializer().create(RowSink.class, KeepKeysSink.class, filter, next, site, worker);
        }
        if (step instanceof Step.Smallest smallest) {
            return new SmallestSink(smallest, next, site, worker);
        }
        if (step instanceof Step.ParallelDo parallelDo) {
            return DoFnSink.open(parallelDo, next, site, worker);
        }
        if (step instanceof Step.FilterKeys filter) {
            return KeyFilters.testing(filter, next, site);
        }
        if (step instanceof Step.MatchKey match) {
            return KeyFilters.matching(match.key(), next, worker);
        }
        if (step instanceof Step.Sample sample) {
            return PositionSinks.sampling(sample.fraction(), sample.seed(), next);
        }
        if (step instanceof Step.Draw) {
            return PositionSinks.drawing(next);
        }
        return step instanceof Step.Index ? PositionSinks.indexing(next) : ((Step.Custom) step).open(next);
    }

    /** These all have the same constructor. */
    private static Class<? extends RowSink> template(Step.Kind kind) {
        return switch (kind) {
            case MAP -> MapSink.class;
            case FILTER -> FilterSink.class;
            case FLAT_MAP -> FlatMapSink.class;
            case FLAT_MAP_STREAM -> FlatMapStreamSink.class;
            case KEY_BY -> KeyBySink.class;
            case FILTER_PAIRS -> FilterPairsSink.class;
            case MAP_PAIRS -> MapPairsSink.class;
        };
    }
}
