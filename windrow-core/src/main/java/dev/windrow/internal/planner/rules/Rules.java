package dev.windrow.internal.planner.rules;

import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import java.util.List;

/** The rules, in the order that they run. Each makes one pass. */
public final class Rules {
    /** The most rows that a rule will keep in a heap, for each key or unit. */
    public static final int MOST_HEAP_ROWS = 10_000;

    private Rules() {}

    public static LogicalPlan apply(LogicalPlan plan) {
        // A small job would notice the loading of rules that cannot apply.
        boolean limited = plan.has(Operation.Limit.class);
        LogicalPlan next = ReducersEarly.apply(plan);
        next = plan.has(Operation.SortValues.class) ? HeapBeforeShuffle.apply(next) : next;
        next = FilterKeysEarly.apply(limited ? HeapBeforeSort.apply(next) : next);
        return limited ? ReadFirstRows.apply(next) : next;
    }

    /** The inputs whose keys come out of this node unchanged, if only one consumer would notice a change to it. */
    static List<Node> keyedInputs(LogicalPlan plan, Node node) {
        Operation operation = node.operation();
        boolean keepsKeys = operation instanceof Operation.Transform transform
                ? transform.keepsKey()
                : operation instanceof Operation.Arrange
                        || operation instanceof Operation.SortValues
                        || operation instanceof Operation.Aggregate
                        || operation instanceof Operation.MapGroups
                        || operation instanceof Operation.Join;
        return keepsKeys && plan.consumers(node) == 1 ? node.inputs() : List.of();
    }
}
