package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.planner.Planner;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A job whose functions have been read: steps hold their expressions, and scans know what is not needed. */
public record Pushdown(LogicalPlan plan, List<Planner.Goal> goals, Map<CallSite, List<String>> remarks) {
    /**
     * Reads the functions as they are now, so the result is good for one run.
     *
     * @param alone whether no code of the user's runs during the job, other than its steps
     */
    public static Pushdown of(LogicalPlan plan, List<Planner.Goal> goals, Codecs codecs, boolean alone) {
        // Needs are taken through Optionals, where a codec of the user's would see all.
        if (codecs.isRegistered(Optional.class)) {
            return new Pushdown(plan, goals, Map.of());
        }
        Functions functions = new Functions(codecs);
        functions.lift(plan, goals, alone);

        LogicalPlan lifted =
                SeparateScans.apply(plan, functions).rewrite((node, inputs) -> lifted(node, inputs, functions));
        List<Planner.Goal> liftedGoals = new ArrayList<>();
        for (Planner.Goal goal : goals) {
            liftedGoals.add(lifted(goal, functions));
        }
        LogicalPlan rewritten = CompareSortKeys.apply(StepsBeforeUnions.apply(lifted, functions), functions);
        return new Pushdown(NarrowScans.apply(rewritten, liftedGoals, functions), liftedGoals, functions.remarks());
    }

    /** A node whose rows add up to the number of this one's, if it is a scan whose files record that. */
    public static @Nullable Node counts(Node node, Codecs codecs) {
        Scannable counts =
                node.operation() instanceof Operation.Read read ? read.source().counting() : null;
        if (counts == null || new Functions(codecs).plainRows(node.operation()) == null) {
            return null;
        }
        Operation.Read read = (Operation.Read) node.operation();
        return new Node(read.through(counts, List.of("counts the rows from the footers")), List.of(), node.site());
    }

    /** Whether a scan gives values, or records that are plain at every depth but for checks that the plan repeats. */
    public static boolean hasPlainRows(Operation.Read read, Codecs codecs) {
        Class<?> rows = read.source().rowClass();
        Functions functions = new Functions(codecs);
        return rows != null
                && (Values.isValue(rows)
                        || functions.plainRows(read) != null
                        || (!codecs.isRegistered(Optional.class) && functions.checksOfRows(read) != null));
    }

    private static Node lifted(Node node, List<Node> inputs, Functions functions) {
        Function<Object, @Nullable Expression> lifts = functions::expression;
        Operation operation = node.operation();
        if (operation instanceof Operation.Transform transform && transform.step() instanceof Step.Call call) {
            operation = new Operation.Transform(new Step.Call(call.kind(), call.function(), functions.ofStep(call)));
        } else if (operation instanceof Operation.Transform transform
                && transform.step() instanceof Step.FilterKeys filter) {
            operation = new Operation.Transform(
                    new Step.FilterKeys(filter.predicate(), filter.early(), lifts.apply(filter.predicate())));
        } else if (operation instanceof Operation.Transform transform
                && transform.step() instanceof Step.MatchKey match) {
            operation = new Operation.Transform(new Step.MatchKey(match.key(), functions.isKey(match.key())));
        } else if (operation instanceof Operation.Transform transform
                && transform.step() instanceof Step.Smallest top) {
            operation = new Operation.Transform(
                    new Step.Smallest(top.count(), top.order().withLifted(lifts)));
        } else if (operation instanceof Operation.Sort sort) {
            operation = new Operation.Sort(sort.order().withLifted(lifts));
        } else if (operation instanceof Operation.SortValues sort) {
            operation = new Operation.SortValues(sort.order().withLifted(lifts));
        } else if (operation instanceof Operation.Aggregate aggregate) {
            operation = new Operation.Aggregate(aggregate.aggregation().withLifted(lifts), aggregate.firstOnly());
        } else if (operation instanceof Operation.Join join && join.joiner().kind() != Joiner.Kind.COGROUP) {
            Serializable function = join.joiner().function();
            Joiner joiner = new Joiner(join.joiner().kind(), function, lifts.apply(function));
            operation = new Operation.Join(joiner, join.copiesRight());
        } else {
            return node.withInputs(inputs);
        }
        return new Node(operation, inputs, node.site());
    }

    private static Planner.Goal lifted(Planner.Goal goal, Functions functions) {
        if (!(goal.end() instanceof StageEnd.Result result && result.sink() instanceof StageSink.Total total)) {
            return goal;
        }
        Aggregation aggregation = total.aggregation().withLifted(functions::expression);
        return new Planner.Goal(
                aggregation.seesOrder() ? goal.required() : Set.of(),
                new StageEnd.Result(new StageSink.Total(aggregation)),
                goal.site(),
                goal.note());
    }
}
