package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each consumer of a columnar input a scan of its own, with its own columns and filter. That is quicker than
 * keeping the rows that any of them needs, and shows in nothing, as the records are plain and the files are the same.
 */
final class SeparateScans {
    private static final int MOST_SCANS = 8;

    private SeparateScans() {}

    static LogicalPlan apply(LogicalPlan plan, Functions functions) {
        // Outputs are written in one run so that their input is read once.
        if (plan.roots().size() > 1) {
            return plan;
        }
        Map<Node, Operation.Read> shared = new HashMap<>();
        for (Node node : plan.nodes()) {
            if (node.operation() instanceof Operation.Read read
                    && plan.consumers(node) > 1
                    && plan.consumers(node) <= MOST_SCANS
                    && functions.plainRows(read) != null) {
                Scannable pinned = read.source().pinned();
                if (pinned != null) {
                    shared.put(node, read.through(pinned, List.of()));
                }
            }
        }
        return shared.isEmpty()
                ? plan
                : plan.rewrite((node, inputs) -> {
                    for (int i = 0; i < inputs.size(); i++) {
                        Operation.Read read = shared.get(inputs.get(i));
                        if (read != null) {
                            inputs.set(
                                    i, new Node(read, List.of(), inputs.get(i).site()));
                        }
                    }
                    return node.withInputs(inputs);
                });
    }
}
