package dev.windrow.internal.planner;

import dev.windrow.Partitioner;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.JoinLimits;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.planner.Subplan.Arrangement;
import dev.windrow.internal.planner.Subplan.Load;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans one union. Inputs with one partitioner keep it; others are read one after another. */
record UnionPlanner(PlanBuilder builder, Node union, JoinLimits limits) {
    /** The partitioner is the one that the union's layout promises, if it does. */
    Subplan plan(List<Subplan> inputs, @Nullable Partitioner partitioner) {
        if (partitioner == null) {
            return concatenate(inputs.stream().map(builder::arranged).toList());
        }
        List<Subplan> branches = inputs.stream().map(builder::sorted).toList();
        if (branches.stream().noneMatch(branch -> branch.keys().mayBePlacedBy(partitioner))) {
            Subplan all = concatenate(branches);
            return all.with(all.keys().wanting(builder.routing(partitioner, union.site())));
        }
        List<Subplan> placed = branches.stream()
                .map(branch -> builder.place(
                        branch, partitioner, union.site(), "the other inputs are partitioned; every row moves", false))
                .toList();
        Arrangement keys = keys(placed).placedBy(placed.get(0).keys().placed());
        if (branches.stream().anyMatch(branch -> branch.keys().isPlacedBy(partitioner))) {
            return new Subplan(add(new PhysicalOperator.Union(true), placed), keys, load(placed));
        }
        return new Subplan(
                add(open(branches, placed, true), branches),
                keys.uncertain().wanting(builder.routing(partitioner, union.site())),
                load(Stream.concat(branches.stream(), placed.stream()).toList()));
    }

    private Subplan concatenate(List<Subplan> branches) {
        boolean mayOverflow =
                branches.stream().filter(branch -> branch.load().copies()).count() > 1;
        PhysicalOperator operator = mayOverflow ? open(branches, branches, false) : new PhysicalOperator.Union(false);
        return new Subplan(add(operator, branches), keys(branches), load(branches));
    }

    private Choice open(List<Subplan> branches, List<Subplan> placed, boolean mayZip) {
        List<Choice.Side> sides = new ArrayList<>();
        for (Subplan branch : branches) {
            Subplan stored = branch.load().copies()
                    ? builder.cut(branch, "because the sides that the joins copy would not fit together")
                    : branch;
            sides.add(new Choice.Side(branch.node(), placed.get(sides.size()).node(), stored.node()));
        }
        return new Choice.OpenUnion(List.copyOf(sides), mayZip, limits.stageBytes());
    }

    private PhysicalNode add(PhysicalOperator operator, List<Subplan> branches) {
        return builder.add(operator, branches.stream().map(Subplan::node).toList(), union.site(), "");
    }

    private Arrangement keys(List<Subplan> branches) {
        return Arrangement.of(
                union.keyed(),
                null,
                branches.stream().anyMatch(branch -> branch.keys().inOrder()));
    }

    /** One branch is open at a time. */
    private static Load load(List<Subplan> branches) {
        int operators = 0;
        int depth = 0;
        long runs = 0;
        boolean sorted = true;
        boolean copies = false;
        for (Subplan branch : branches) {
            Load load = branch.load();
            operators = Math.max(operators, load.operators());
            depth = Math.max(depth, load.depth());
            runs += load.sortedRuns();
            sorted &= load.sortedRuns() > 0;
            copies |= load.copies();
        }
        return new Load(
                operators, depth + Load.OPERATOR_DEPTH, sorted ? (int) Math.min(runs, Integer.MAX_VALUE) : 0, copies);
    }
}
