package dev.windrow.internal.planner.rules;

import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Elements;
import dev.windrow.internal.stage.Step;

/** The first k of a key's sorted values are its k smallest, which a bounded heap finds before the shuffle. */
final class HeapBeforeShuffle {
    private HeapBeforeShuffle() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return plan.rewrite((node, inputs) -> {
            long count = firstValues(node.operation());
            if (count < 1
                    || count > Rules.MOST_HEAP_ROWS
                    || !(node.input().operation() instanceof Operation.SortValues sort)
                    || plan.consumers(node.input()) > 1) {
                return node.withInputs(inputs);
            }

            return inputs.get(0)
                    .input()
                    .then(
                            new Operation.Aggregate(new Aggregation.Smallest((int) count, sort.order()), false),
                            node.input().site())
                    .then(Step.Kind.FLAT_MAP, new Elements(), node.site())
                    .then(new Operation.Arrange(null, true), node.site());
        });
    }

    private static long firstValues(Operation operation) {
        if (operation instanceof Operation.MapGroups groups) {
            return groups.function().firstValues();
        }
        return operation instanceof Operation.Aggregate aggregate && aggregate.firstOnly() ? 1 : -1;
    }
}
