package dev.windrow.internal.planner;

import dev.windrow.Partitioner;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.BucketedSource.Buckets;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.physical.PhysicalPlan;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.planner.Subplan.Arrangement;
import dev.windrow.internal.planner.Subplan.Load;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.RowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects a physical plan's nodes, and knows the ways to end a stage. */
final class PlanBuilder {
    /** A stage is cut before its calls nest deeper than any thread's stack allows. */
    private static final int MOST_DEPTH = 192;

    private final List<PhysicalNode> nodes = new ArrayList<>();
    private final long weight;

    /** @param weight what the number of parts of every shuffle goes by */
    PlanBuilder(long weight) {
        this.weight = weight;
    }

    PhysicalPlan build(List<PhysicalNode> results) {
        return new PhysicalPlan(nodes, results, Map.of());
    }

    PhysicalNode add(PhysicalOperator operator, List<PhysicalNode> inputs, CallSite site, @Nullable String note) {
        PhysicalNode node = new PhysicalNode(nodes.size(), operator, inputs, site, note);
        nodes.add(node);
        return node;
    }

    PhysicalNode add(PhysicalOperator operator, PhysicalNode input, CallSite site, @Nullable String note) {
        return add(operator, List.of(input), site, note);
    }

    PhysicalNode endStage(PhysicalNode input, StageEnd end, CallSite site, String note) {
        return add(new PhysicalOperator.EndStage(end), input, site, note);
    }

    PhysicalNode either(Choice.Condition condition, PhysicalNode tested, PhysicalNode then, PhysicalNode otherwise) {
        return add(new Choice.Either(condition, then, otherwise), tested, then.site(), null);
    }

    /** Keeps the rows as they are, in their units. What is put off stays so. */
    Subplan keep(Subplan input, String why) {
        return keep(input, false, why);
    }

    /** Ends a stage that has grown too large. */
    Subplan cut(Subplan input, String why) {
        return keep(input, true, why);
    }

    private Subplan keep(Subplan input, boolean cut, String why) {
        StageEnd end = new StageEnd.Kept(RowShape.of(input.keys().keyed()), cut, null);
        return new Subplan(endStage(input.node(), end, input.node().site(), "keep " + why), input.keys(), Load.NONE);
    }

    /** Keeps the rows unless they are blocks already. */
    Subplan stored(Subplan input, String why) {
        if (input.isStored()) {
            return input;
        }
        PhysicalNode kept = keep(input, why).node();
        return new Subplan(either(Choice.Condition.STORED, input.node(), input.node(), kept), input.keys(), Load.NONE);
    }

    /** Ends the stage here if it is too deep, or may end it if it turns out to have too many operators. */
    Subplan bounded(Subplan input) {
        Load load = input.load();
        if (load.depth() <= MOST_DEPTH && load.operators() <= Choice.Condition.MOST_OPERATORS) {
            return input;
        }
        Subplan cut = cut(input, "because the stage is long");
        if (load.depth() > MOST_DEPTH) {
            return cut;
        }
        return new Subplan(
                either(Choice.Condition.CROWDED, input.node(), cut.node(), input.node()),
                input.keys(),
                new Load(Choice.Condition.MOST_OPERATORS, load.depth(), 0, load.copies()));
    }

    /** Brings each key's rows into one unit, unless they are already. A sort of the values is left to the caller. */
    Subplan place(Subplan input, Partitioner partitioner, CallSite site, String why, boolean reducedLater) {
        return place(input, partitioner, site, why, reducedLater, false);
    }

    /** The same, where the rows may move as {@linkplain StageEnd.ByKey#inRuns runs}. */
    Subplan place(
            Subplan input, Partitioner partitioner, CallSite site, String why, boolean reducedLater, boolean inRuns) {
        Arrangement keys = input.keys();
        if (keys.isPlacedBy(partitioner)) {
            return input.with(keys.placedBy(keys.placed()));
        }
        String mismatch = "";
        Buckets own = keys.buckets();
        if (own != null && partitioner instanceof Buckets wanted) {
            if (own.refines(wanted)) {
                return coarsen(input, own, wanted, site);
            }
            mismatch = ", since it lies in " + own + " and "
                    + (own.hashesLike(wanted)
                            ? "that is no multiple of the other count"
                            : "the other scheme or key type hashes differently");
        }
        Routing routing = routing(keys, partitioner, site);
        PhysicalNode shuffle = shuffle(
                input.node(),
                new StageEnd.ByKey(routing, keys.shape(), null, false, reducedLater, inRuns),
                site,
                why + mismatch + (keys.sorting() == null ? "" : "; values sorted on arrival"));
        return keys.mayBePlacedBy(partitioner)
                ? new Subplan(
                        either(Choice.Condition.PLACED, input.node(), input.node(), shuffle),
                        keys.placedBy(routing),
                        input.load())
                : new Subplan(shuffle, keys.placedBy(routing), Load.NONE);
    }

    private Subplan coarsen(Subplan input, Buckets fine, Buckets coarse, CallSite site) {
        Routing routing = Routing.of(coarse, site);
        long runs = (long) input.load().sortedRuns() * (fine.numPartitions() / coarse.numPartitions());
        return new Subplan(
                add(
                        new PhysicalOperator.Coarsen(routing),
                        input.node(),
                        site,
                        "reads " + fine.numPartitions() + " buckets as " + coarse.numPartitions()),
                input.keys().placedBy(routing),
                input.load().plus(0, Load.OPERATOR_DEPTH, (int) Math.min(runs, Integer.MAX_VALUE)));
    }

    /** A partitioner's failures are put down to the step that asked for it. */
    Routing routing(Arrangement keys, Partitioner partitioner, CallSite site) {
        Routing wanted = keys.wanted();
        return wanted != null && partitioner.equals(wanted.partitioner()) ? wanted : routing(partitioner, site);
    }

    Routing routing(Partitioner partitioner, CallSite site) {
        return Routing.of(partitioner, weight, site);
    }

    PhysicalNode shuffle(PhysicalNode input, StageEnd.ByKey end, CallSite site, String why) {
        return endStage(
                input,
                end,
                site,
                "shuffle for " + site + ": " + why + "; " + end.routing().partitioner());
    }

    /** Does the placing and sorting that were put off. */
    Subplan arranged(Subplan input) {
        Routing wanted = input.keys().wanted();
        RowShape.Sorting sorting = input.keys().sorting();
        if (sorting == null) {
            return wanted == null
                    ? input
                    : place(
                            input,
                            wanted.partitioner(),
                            wanted.site(),
                            "the layout was asked for; every row moves",
                            false);
        }
        Subplan placed = wanted == null
                ? input
                : place(
                        input,
                        wanted.partitioner(),
                        sorting.site(),
                        "a key's values must meet; every row moves",
                        false);
        Arrangement keys = placed.keys();
        return new Subplan(
                add(new PhysicalOperator.Group(keys.shape(), false, null, false), placed.node(), sorting.site(), null),
                keys.ordered(null, keys.inOrder()),
                placed.load().withOperator());
    }

    /** As {@link #arranged}, but a placement alone stays put off. */
    Subplan sorted(Subplan input) {
        return input.keys().sorting() == null ? input : arranged(input);
    }
}
