package dev.windrow.internal.planner;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import dev.windrow.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** What a step holds of the user's code, beside the step, so that a capture that cannot travel can be placed. */
record Cargo(CallSite site, Object code) {
    static List<Cargo> of(Plan plan) {
        List<Cargo> all = new ArrayList<>();
        for (Node node : plan.nodes()) {
            Operation operation = node.operation();
            // The others hold either no code or something that stays on the driver.
            if (operation instanceof Operation.Transform
                    || operation instanceof Operation.MapPartitions
                    || operation instanceof Operation.SortValues
                    || operation instanceof Operation.Aggregate
                    || operation instanceof Operation.MapGroups
                    || operation instanceof Operation.Join
                    || operation instanceof Operation.Sort) {
                all.add(new Cargo(node.site(), operation));
            }
        }
        return all;
    }
}
