package dev.windrow.internal.driver;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.planner.Planner;
import dev.windrow.internal.stage.StageSink;
import java.io.IOException;
import java.util.List;

/** Decides whether a job's functions are read. It is settled by the plan and the sizes of its inputs alone. */
final class LiftingPolicy {
    /** A longer plan was made by a loop, and reading all its functions would take longer than it could save. */
    private static final int MOST_NODES = 1000;

    private LiftingPolicy() {}

    static boolean repays(LogicalPlan plan, List<Planner.Goal> goals, Environment environment) {
        if (plan.nodes().size() > MOST_NODES || !isLarge(plan.nodes(), environment)) {
            return false;
        }
        for (Planner.Goal goal : goals) {
            if (goal.end() instanceof StageEnd.Result result
                    && (result.sink() instanceof StageSink.Total || result.sink() instanceof StageSink.Write)) {
                return true;
            }
        }
        for (Node node : plan.nodes()) {
            if (node.operation() instanceof Operation.WithFunctions) {
                return true;
            }
        }
        return false;
    }

    /** Never in checked mode, which is there to call the functions. */
    static boolean isLarge(List<Node> nodes, Environment environment) {
        Settings settings = environment.settings();
        if (!settings.optimize() || environment.options().checked()) {
            return false;
        }
        long weight = 0;
        for (Node node : nodes) {
            weight += node.operation() instanceof Operation.Cached cached ? cached.weight() : 0;
            try {
                weight += node.operation() instanceof Operation.Read read
                        ? environment.extent(read).weight()
                        : 0;
            } catch (IOException | RuntimeException e) {
                throw Failure.of(e).at(node.site());
            }
        }
        return weight >= settings.specializeFrom();
    }
}
