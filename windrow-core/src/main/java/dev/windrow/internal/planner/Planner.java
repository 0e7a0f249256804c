package dev.windrow.internal.planner;

import dev.windrow.Partitioner;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.JoinLimits;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.physical.PhysicalPlan;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.planner.Subplan.Arrangement;
import dev.windrow.internal.planner.Subplan.Load;
import dev.windrow.internal.planner.rules.FlattenUnions;
import dev.windrow.internal.planner.rules.Rules;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.RowShape;
import dev.windrow.internal.stage.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Chooses the physical nodes for each logical one, from the sources on. */
public final class Planner implements Operation.Visitor<Subplan> {
    /** Any memory will do for merging this many runs. */
    private static final int FEW_RUNS = 4;

    /** What a run may hold, with a page and a dictionary for each column. */
    private static final long RUN_BYTES = 4 << 20;

    private static final Arrangement UNKEYED = Arrangement.of(false, null, false);

    private final LogicalPlan plan;
    private final Catalog catalog;
    private final boolean optimize;
    private final Layouts layouts;
    private final Map<Node, Set<Requirement>> requirements;
    private final PlanBuilder builder;
    private final Map<Node, Subplan> planned = new HashMap<>();

    /** What an action does with the rows of one of a plan's roots, and what it can tell about them. */
    public record Goal(Set<Requirement> required, StageEnd end, CallSite site, String note) {}

    private Planner(LogicalPlan plan, Layouts layouts, List<Goal> goals, Catalog catalog, boolean optimize) {
        this.plan = plan;
        this.catalog = catalog;
        this.optimize = optimize;
        this.layouts = layouts;
        this.requirements = Requirement.of(plan, goals);
        this.builder = new PlanBuilder(weight());
    }

    /** There is a goal for each root. Without {@code optimize}, every join is merged. */
    public static PhysicalPlan plan(LogicalPlan plan, List<Goal> goals, Catalog catalog, boolean optimize) {
        Layouts layouts = new Layouts(catalog);
        LogicalPlan flat = plan.has(Operation.Union.class) ? FlattenUnions.apply(plan, layouts::of) : plan;
        return new Planner(flat, layouts, goals, catalog, optimize).reach(goals);
    }

    /**
     * That of the heaviest source. A cache, and a step that can tell parts, must meet the same parts in every job whatever
     * else that reads, so beside one nothing counts.
     */
    private long weight() {
        long weight = 0;
        for (Node node : plan.nodes()) {
            Operation operation = node.operation();
            if (operation instanceof Operation.Cache
                    || operation instanceof Operation.Cached
                    || (node.keyed() && partsShow(node))) {
                return 0;
            }
            try {
                weight = Math.max(weight, operation instanceof Operation.Read read ? catalog.weight(read) : 0);
            } catch (IOException | RuntimeException e) {
                throw Failure.of(e).at(node.site());
            }
        }
        return weight;
    }

    /** Groups leave in hash order however they are cut. Rows that are only placed leave part by part. */
    private boolean partsShow(Node node) {
        boolean onlyPlaced =
                node.operation() instanceof Operation.Arrange || node.operation() instanceof Operation.Union;
        return required(node).contains(Requirement.UNITS)
                || (onlyPlaced && required(node).contains(Requirement.ORDER));
    }

    private PhysicalPlan reach(List<Goal> goals) {
        for (Node root : plan.roots()) {
            // One walk gives every layout, and puts a missing input down to its own step.
            layouts.of(root);
        }
        for (Node node : plan.nodes()) {
            try {
                Subplan rows = node.operation().accept(this, node);
                planned.put(node, plan.consumers(node) > 1 ? shared(rows, node) : builder.bounded(rows));
            } catch (RuntimeException e) {
                throw Failure.of(e).at(node.site());
            }
        }
        List<PhysicalNode> results = new ArrayList<>();
        for (Goal goal : goals) {
            PhysicalNode rows = planned(plan.roots().get(results.size())).node();
            results.add(builder.endStage(rows, goal.end(), goal.site(), goal.note()));
        }
        return builder.build(results);
    }

    private Subplan shared(Subplan rows, Node node) {
        return node.operation() instanceof Operation.Read read && read.source().inMemory()
                ? rows
                : builder.stored(
                        builder.arranged(rows),
                        "for " + plan.consumers(node) + " consumers, so that it is computed once");
    }

    private Subplan planned(Node node) {
        return Objects.requireNonNull(planned.get(node));
    }

    private Partitioner partitioner(Node node) {
        return Objects.requireNonNull(layouts.of(node).partitioner());
    }

    private Set<Requirement> required(Node node) {
        return Objects.requireNonNull(requirements.get(node));
    }

    private JoinLimits limits(Node node) {
        return Requirement.forbidMachine(required(node))
                ? JoinLimits.ON_ANY_MACHINE
                : JoinLimits.of(catalog.session().memory(), catalog.session().parallelism());
    }

    /** Whether a node can get an input's groups by merging its runs. Where later steps see the order, memory has no say. */
    private boolean canMerge(Subplan input, Node node) {
        int runs = input.load().sortedRuns();
        if (runs == 0 || input.keys().placed() == null || input.keys().sorting() != null) {
            return false;
        }
        Session session = catalog.session();
        return runs <= FEW_RUNS
                || (!Requirement.forbidMachine(required(node))
                        && runs <= session.memory() / session.parallelism() / RUN_BYTES);
    }

    @Override
    public Subplan read(Operation.Read operation, Node node) {
        Routing buckets = null;
        int runs = 0;
        if (operation.source() instanceof BucketedSource table) {
            buckets = Routing.of(table.buckets(), node.site());
            try {
                runs = table.sortedRuns(catalog.session().storage());
            } catch (IOException e) {
                throw Failure.of(e);
            }
        }
        PhysicalOperator read =
                new PhysicalOperator.ReadSource(operation, layouts.of(node).partitions(), buckets);
        return new Subplan(
                builder.add(read, List.of(), node.site(), operation.source().describe()),
                Arrangement.of(node.keyed(), buckets, false),
                Load.NONE.plus(0, 0, runs));
    }

    @Override
    public Subplan transform(Operation.Transform operation, Node node) {
        Step step = operation.step();
        Subplan input = planned(node.input());
        // A filter commutes with a sort, and whatever keeps the key commutes with placing it.
        if (step.effect() != Step.Effect.FILTERS) {
            input = operation.keepsKey() ? builder.sorted(input) : builder.arranged(input);
        }
        // The steps of a chain share a few calls, unless one gives several rows.
        int depth = (step.atMostOne() ? 0 : 1) + (input.node().operator() instanceof PhysicalOperator.Apply ? 0 : 1);
        return new Subplan(
                builder.add(
                        new PhysicalOperator.Apply(step), input.node(), node.site(), node.continuesCall() ? null : ""),
                operation.keepsKey() ? input.keys() : Arrangement.of(node.keyed(), null, false),
                input.load().plus(0, depth, step.canPull() ? input.load().sortedRuns() : 0));
    }

    @Override
    public Subplan mapPartitions(Operation.MapPartitions operation, Node node) {
        Subplan input = planned(node.input());
        return new Subplan(
                builder.add(new PhysicalOperator.MapPartitions(operation.function()), input.node(), node.site(), ""),
                UNKEYED,
                input.load().withOperator());
    }

    @Override
    public Subplan union(Node node) {
        List<Subplan> branches = node.inputs().stream().map(this::planned).toList();
        return new UnionPlanner(builder, node, limits(node))
                .plan(branches, layouts.of(node).partitioner());
    }

    @Override
    public Subplan arrange(Operation.Arrange operation, Node node) {
        Subplan input = planned(node.input());
        Arrangement keys = input.keys().wanting(builder.routing(partitioner(node), node.site()));
        return input.with(keys.ordered(keys.sorting(), keys.inOrder() || operation.inOrder()));
    }

    @Override
    public Subplan sortValues(Operation.SortValues operation, Node node) {
        Subplan input = builder.sorted(planned(node.input()));
        return input.with(input.keys()
                .wanting(builder.routing(partitioner(node), node.site()))
                .ordered(new RowShape.Sorting(operation.order(), node.site()), true));
    }

    @Override
    public Subplan aggregate(Operation.Aggregate operation, Node node) {
        Subplan input = planned(node.input());
        Arrangement keys = input.keys();
        Partitioner partitioner = partitioner(node);
        Aggregation aggregation = operation.aggregation();
        CallSite site = node.site();
        if (keys.inOrder() || (keys.isPlacedBy(partitioner) && canMerge(input, node))) {
            Subplan folded = group(
                    node, new GroupOperation.Aggregate(aggregation), "values are folded in order, so every row moves");
            return folded.with(folded.keys().ordered(null, false));
        }
        PhysicalNode inPlace = keys.mayBePlacedBy(partitioner)
                ? builder.add(
                        new PhysicalOperator.Aggregate(aggregation, false), input.node(), site, "already partitioned")
                : null;
        Routing routing = builder.routing(keys, partitioner, site);
        if (inPlace != null && keys.certain()) {
            return new Subplan(
                    inPlace, keys.placedBy(keys.placed()), input.load().withOperator());
        }
        PhysicalNode partials = builder.shuffle(
                input.node(),
                new StageEnd.ByKey(
                        routing,
                        RowShape.of(true),
                        aggregation,
                        node.hasKnownKeyForm() && aggregation.mergesInAnyOrder(),
                        false,
                        false),
                site,
                "a key's values must meet; combines first");
        PhysicalNode merged = builder.add(new PhysicalOperator.Aggregate(aggregation, true), partials, site, "");
        return inPlace == null
                ? new Subplan(merged, keys.placedBy(routing), Load.NONE.withOperator())
                : new Subplan(
                        builder.either(Choice.Condition.PLACED, input.node(), inPlace, merged),
                        keys.placedBy(routing),
                        input.load().withOperator());
    }

    @Override
    public Subplan mapGroups(Operation.MapGroups operation, Node node) {
        return group(node, operation.function(), "it reads a key's values as a stream, so every row moves");
    }

    private Subplan group(Node node, GroupOperation function, String why) {
        Subplan input = planned(node.input());
        Partitioner partitioner = partitioner(node);
        boolean unsorted = input.keys().sorting() == null;
        // The size of runs depends on the tasks, and the method of a join on sizes.
        boolean inRuns =
                unsorted && optimize && !(plan.has(Operation.Join.class) && Requirement.forbidMachine(required(node)));
        Subplan placed = builder.place(
                input,
                partitioner,
                node.site(),
                why,
                unsorted && function.result() == GroupOperation.Result.ONE_VALUE,
                inRuns);
        boolean pulled = canMerge(placed, node);
        String note = pulled
                ? "streams the sorted buckets"
                : input.keys().isPlacedBy(partitioner) ? "already partitioned" : "";
        PhysicalOperator group = new PhysicalOperator.Group(
                placed.keys().shape(), pulled, function, node.operation() instanceof Operation.Aggregate);
        return new Subplan(
                builder.add(group, placed.node(), node.site(), note),
                placed.keys().ordered(null, true),
                placed.load().withOperator());
    }

    @Override
    public Subplan join(Operation.Join operation, Node node) {
        Subplan left = planned(node.inputs().get(0));
        Subplan right = planned(node.inputs().get(1));
        JoinPlanner planner = new JoinPlanner(builder, operation.joiner(), node.site());
        return operation.copiesRight()
                ? planner.copyRight(left, right)
                : planner.plan(
                        left,
                        right,
                        partitioner(node),
                        required(node),
                        limits(node),
                        optimize,
                        side -> canMerge(side, node));
    }

    @Override
    public Subplan lookup(Operation.Lookup operation, Node node) {
        Subplan input = builder.arranged(planned(node.input()));
        return new Subplan(
                builder.add(new PhysicalOperator.Lookup(operation.key()), input.node(), node.site(), null),
                input.keys(),
                input.load());
    }

    /** Stores and samples the rows, so that they are computed once; sends them to ranges; then sorts each range. */
    @Override
    public Subplan sort(Operation.Sort operation, Node node) {
        CallSite site = node.site();
        RowShape shape = new RowShape(false, new RowShape.Sorting(operation.order(), site));
        boolean limited = node.input().operation() instanceof Operation.Transform transform
                && transform.step() instanceof Step.Smallest;
        // Which units would stand for all depends on what the job skips or keeps of its input.
        boolean rangesShow = Requirement.showRanges(required(node));
        PhysicalNode sampled = builder.endStage(
                planned(node.input()).node(),
                new StageEnd.Sampled(shape, limited || rangesShow),
                site,
                "keep and sample for " + site);
        PhysicalNode ranges = builder.endStage(
                sampled,
                new StageEnd.ByRange(shape, layouts.of(node).partitions()),
                site,
                "shuffle for " + site + ": rows go to even ranges of the order; every row moves");
        if (!rangesShow && !required(node).contains(Requirement.PARTITIONS)) {
            PhysicalNode whole = builder.add(new PhysicalOperator.Gather(-1), sampled, site, null);
            ranges = builder.either(limited ? Choice.Condition.MODEST : Choice.Condition.SMALL, sampled, whole, ranges);
        }
        return new Subplan(
                builder.add(new PhysicalOperator.Sort(shape), ranges, site, ""), UNKEYED, Load.NONE.withOperator());
    }

    @Override
    public Subplan limit(Operation.Limit operation, Node node) {
        CallSite site = node.site();
        long count = operation.count();
        PhysicalNode kept = builder.endStage(
                planned(node.input()).node(),
                new StageEnd.First(count),
                site,
                "keep the first " + count + " rows for " + site + ", stopping early");
        PhysicalNode first = builder.add(new PhysicalOperator.Coalesce(1), kept, site, "");
        // A bounded heap lets more rows into the sort when memory is short, and so moves the bounds of its ranges.
        if (node.input().operation() instanceof Operation.Sort && count <= Rules.MOST_HEAP_ROWS) {
            first = builder.add(new PhysicalOperator.Gather(count), first, site, null);
        }
        return new Subplan(first, UNKEYED, Load.NONE);
    }

    @Override
    public Subplan index(Node node) {
        Subplan input = planned(node.input());
        // A sort gives as many rows as its ranges hold.
        Subplan counted = input.node().operator() instanceof PhysicalOperator.Sort
                ? input
                : builder.stored(input, "and count for " + node.site());
        return new Subplan(
                builder.add(new PhysicalOperator.Index(), counted.node(), node.site(), ""), UNKEYED, counted.load());
    }

    @Override
    public Subplan repartition(Operation.Repartition operation, Node node) {
        Subplan input = planned(node.input());
        CallSite site = node.site();
        int partitions = operation.partitions();
        if (!operation.deals()) {
            return new Subplan(
                    builder.add(new PhysicalOperator.Coalesce(partitions), input.node(), site, ""),
                    UNKEYED,
                    input.load());
        }
        String note = "shuffle for " + site + ": rows are dealt to " + partitions + " partitions; every row moves";
        return new Subplan(
                builder.endStage(input.node(), new StageEnd.Dealt(partitions), site, note), UNKEYED, Load.NONE);
    }

    @Override
    public Subplan cache(Operation.Cache operation, Node node) {
        if (catalog.isUncached(operation)) {
            return planned(node.input());
        }
        Subplan input = builder.arranged(planned(node.input()));
        Arrangement keys = input.keys();
        Operation.Cached cached = new Operation.Cached(operation, layouts.of(node), keys.placed(), keys.inOrder(), 0);
        StageEnd end = new StageEnd.Kept(RowShape.of(keys.keyed()), false, cached);
        return new Subplan(
                builder.endStage(input.node(), end, node.site(), "keep for " + node.site()), keys, Load.NONE);
    }

    @Override
    public Subplan cached(Operation.Cached operation, Node node) {
        return new Subplan(
                builder.add(
                        new PhysicalOperator.ReadCache(operation.cache()),
                        List.of(),
                        node.site(),
                        "rows kept by an earlier action"),
                Arrangement.of(node.keyed(), operation.placed(), operation.inOrder()),
                Load.NONE);
    }

    @Override
    public Subplan reverse(Operation.Reverse operation, Node node) {
        Subplan input = operation.placed() ? builder.arranged(planned(node.input())) : planned(node.input());
        return new Subplan(
                builder.add(new PhysicalOperator.Reverse(operation.placed()), input.node(), node.site(), null),
                input.keys(),
                input.load());
    }
}
