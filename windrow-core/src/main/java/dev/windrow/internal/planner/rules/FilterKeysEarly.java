package dev.windrow.internal.planner.rules;

import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A filter on keys commutes with whatever keeps keys, so a copy of it runs before reduces and on both sides of joins.
 * The copy stops at a user's function, which might count or throw on the rows that it would no longer get. Only a
 * lookup, which promises to compute one key alone, goes past those too.
 */
final class FilterKeysEarly {
    /** Bounds the copies that a long chain of joins and filters makes. */
    private static final int MOST_CARRIED = 16;

    private FilterKeysEarly() {}

    static LogicalPlan apply(LogicalPlan plan) {
        // The filters that are on their way through each node, to all its inputs.
        Map<Node, List<Step.Placed>> passing = new HashMap<>();
        for (Node node : plan.consumersFirst()) {
            List<Step.Placed> filters = passing.getOrDefault(node, List.of());
            if (node.operation() instanceof Operation.Transform transform && filters.size() < MOST_CARRIED) {
                Optional<Step> copy = transform.step().earlyCopy();
                if (copy.isPresent() && passes(copy.get(), plan, node.input())) {
                    filters = new ArrayList<>(filters);
                    filters.add(0, new Step.Placed(copy.get(), node.site()));
                    passing.put(node, filters);
                }
            }
            if (!filters.isEmpty()) {
                for (Node input : node.inputs()) {
                    passing.put(
                            input,
                            filters.stream()
                                    .filter(filter -> passes(filter.step(), plan, input))
                                    .toList());
                }
            }
        }
        return passing.isEmpty()
                ? plan
                : plan.rewrite((node, inputs) -> {
                    for (int i = 0; i < inputs.size(); i++) {
                        for (Step.Placed filter : passing.getOrDefault(node, List.of())) {
                            if (!passes(filter.step(), plan, node.inputs().get(i))) {
                                inputs.set(i, inputs.get(i).then(filter.step(), filter.site()));
                            }
                        }
                    }
                    return node.withInputs(inputs);
                });
    }

    private static boolean passes(Step filter, LogicalPlan plan, Node node) {
        boolean keepsKeys = !Rules.keyedInputs(plan, node).isEmpty()
                || (node.operation() instanceof Operation.Union && plan.consumers(node) == 1);
        // A test may tell equal keys apart, and as written it sees only the one that a reduce or join keeps.
        return keepsKeys && (filter instanceof Step.MatchKey || (!callsUser(node.operation()) && !node.keysVary()));
    }

    private static boolean callsUser(Operation operation) {
        if (operation instanceof Operation.Transform transform) {
            return !(transform.step() instanceof Step.Call step && isOurs(step.function()));
        }
        if (operation instanceof Operation.Aggregate aggregate) {
            Aggregation aggregation = aggregate.aggregation();
            return !aggregate.firstOnly()
                    && !aggregation.equals(Aggregation.Simple.COUNT)
                    && !(aggregation instanceof Aggregation.Combiner && !aggregation.seesOrder());
        }
        if (operation instanceof Operation.MapGroups groups) {
            return groups.function().firstValues() < 0;
        }
        return operation instanceof Operation.Join join && !isOurs(join.joiner().function());
    }

    /** Whether the API made the function, as it does for a join that gives pairs. One that holds any other may call it. */
    private static boolean isOurs(Object function) {
        return function.getClass().getPackageName().equals("dev.windrow.internal.api")
                && function.getClass().getDeclaredFields().length == 0;
    }
}
