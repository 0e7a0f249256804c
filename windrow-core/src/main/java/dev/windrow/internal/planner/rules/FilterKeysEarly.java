package dev.windrow.internal.planner.rules;

import dev.windrow.internal.operator.step.PlacedStep;
import dev.windrow.internal.operator.step.Step;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import dev.windrow.internal.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A filter on keys commutes with whatever keeps keys, so a copy of it runs before reduces and on both sides of joins. */
final class FilterKeysEarly {
    /** Bounds the copies that a long chain of joins and filters makes. */
    private static final int MOST_CARRIED = 16;

    private FilterKeysEarly() {}

    static Plan apply(Plan plan) {
        // The filters that are on their way through each node, to all its inputs.
        Map<Node, List<PlacedStep>> passing = new HashMap<>();
        for (Node node : plan.consumersFirst()) {
            List<PlacedStep> filters = passing.getOrDefault(node, List.of());
            if (node.operation() instanceof Operation.Transform transform
                    && filters.size() < MOST_CARRIED
                    && isPassable(plan, node.input())) {
                Optional<Step> copy = transform.step().earlyCopy();
                if (copy.isPresent()) {
                    filters = new ArrayList<>(filters);
                    filters.add(0, new PlacedStep(copy.get(), node.site()));
                }
            }
            for (Node input : node.inputs()) {
                if (!filters.isEmpty() && isPassable(plan, input)) {
                    passing.put(input, filters);
                }
            }
        }
        return passing.isEmpty()
                ? plan
                : plan.rewrite((node, inputs) -> {
                    for (int i = 0; i < inputs.size(); i++) {
                        if (!isPassable(plan, node.inputs().get(i))) {
                            for (PlacedStep filter : passing.getOrDefault(node, List.of())) {
                                inputs.set(i, inputs.get(i).then(filter.step(), filter.site()));
                            }
                        }
                    }
                    return node.withInputs(inputs);
                });
    }

    private static boolean isPassable(Plan plan, Node node) {
        return !Rules.keyedInputs(plan, node).isEmpty()
                || (node.operation() instanceof Operation.Union && plan.consumers(node) == 1);
    }
}
