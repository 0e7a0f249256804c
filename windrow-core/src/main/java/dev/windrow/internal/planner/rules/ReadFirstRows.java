package dev.windrow.internal.planner.rules;

import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import java.util.List;

/** One thread reads a source's first few rows from its start, so the rest of it need not be looked at. */
final class ReadFirstRows {
    private static final int MOST_ROWS = 100_000;

    private ReadFirstRows() {}

    static LogicalPlan apply(LogicalPlan plan) {
        return plan.rewrite((node, inputs) -> {
            if (node.operation() instanceof Operation.Limit limit
                    && limit.count() <= MOST_ROWS
                    && node.input().operation() instanceof Operation.Read read
                    && plan.consumers(node.input()) == 1) {
                Scannable undivided = read.source().undivided();
                if (undivided != read.source()) {
                    Operation first = read.through(undivided, read.remarks());
                    return node.withInputs(
                            List.of(new Node(first, List.of(), node.input().site())));
                }
            }
            return node.withInputs(inputs);
        });
    }
}
