package dev.windrow.internal.driver;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.driver.StageInput.Footprint;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.Router;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gives each physical node its {@link StageInput}, from those of its inputs. It opens sources, and runs only chores. */
final class StageAssembler implements PhysicalOperator.Visitor<StageInput> {
    private final Job job;
    private final Scheduler scheduler;

    StageAssembler(Job job, Scheduler scheduler) {
        this.job = job;
        this.scheduler = scheduler;
    }

    private StageInput input(PhysicalNode node) {
        return scheduler.rows(node.input());
    }

    @Override
    public StageInput readSource(PhysicalOperator.ReadSource operator, PhysicalNode node) {
        Routing buckets = operator.buckets();
        Job.OpenScan scan = job.open(operator.read(), operator.partitions(), node.site());
        List<Unit> list = new ArrayList<>();
        for (Scan.Placed placed : scan.scan().splits()) {
            list.add(new Unit(
                    placed.partition(),
                    buckets == null ? list.size() : placed.partition(),
                    Math.max(1, placed.split().weight()),
                    new UnitInput.FromSplit(scan.number(), list.size(), placed.split())));
        }
        Units units = new Units(
                list, buckets == null ? list.size() : buckets.parts(), operator.partitions(), buckets, Units.MEASURED);
        boolean plain = job.readsPlainRows(operator.read());
        StageInput rows = new StageInput(
                new StageSource.Splits(plain, node.site()), units, Footprint.of(List.of(), units.weight()));
        BucketedSource.KeyFunction key =
                operator.read().source() instanceof BucketedSource table ? table.keyFunction() : null;
        return key == null
                ? rows
                : rows.then(new Step.Call(Step.Kind.KEY_BY, key.function(), plain ? key.lifted() : null), node.site());
    }

    @Override
    public StageInput readCache(PhysicalOperator.ReadCache operator, PhysicalNode node) {
        StageInput rows = job.cachedRows(operator.cache());
        return new StageInput(
                rows.source(),
                rows.units(),
                Footprint.of(rows.footprint().reads(), rows.units().weight()));
    }

    @Override
    public StageInput apply(PhysicalOperator.Apply operator, PhysicalNode node) {
        StageInput rows = input(node).then(operator.step(), node.site());
        Step.Effect effect = operator.step().effect();
        return effect == Step.Effect.SETS_KEY || effect == Step.Effect.DROPS_KEY
                ? rows.with(rows.units().unplaced())
                : rows;
    }

    @Override
    public StageInput mapPartitions(PhysicalOperator.MapPartitions operator, PhysicalNode node) {
        StageInput rows = input(node).fused();
        return rows.through(
                new StageSource.Partitions(rows.source(), operator.function(), node.site()),
                rows.units().byPartition());
    }

    @Override
    public StageInput aggregate(PhysicalOperator.Aggregate operator, PhysicalNode node) {
        StageInput rows = input(node).fused();
        return rows.through(
                new StageSource.Aggregate(rows.source(), operator.partials(), operator.aggregation(), node.site()),
                rows.units().guessing(rows.footprint().sourceWeight()));
    }

    @Override
    public StageInput group(PhysicalOperator.Group operator, PhysicalNode node) {
        StageInput grouped =
                grouped(HotGroups.inRanges(input(node), operator.shape(), node.site(), job), operator, node.site());
        return operator.aggregates()
                ? grouped.with(grouped.units().guessing(grouped.footprint().sourceWeight()))
                : grouped;
    }

    private static StageInput grouped(StageInput input, PhysicalOperator.Group group, CallSite site) {
        GroupOperation function = group.function();
        if (function != null
                && group.shape().sorting() == null
                && input.source() instanceof StageSource.Groups earlier) {
            List<Step.Placed> steps = input.stepList();
            // The values are still together, so they go straight on.
            if (steps.stream().allMatch(placed -> placed.step().atMostOne())) {
                StageSource.Groups stepped =
                        steps.isEmpty() ? earlier : earlier.then(new GroupOperation.PerValue(steps), site);
                return new StageInput(stepped.then(function, site), input.units(), input.footprint());
            }
        }
        StageInput rows = input.fused();
        StageSource.Groups groups =
                new StageSource.Groups(rows.source(), group.shape(), group.pulled(), List.of(), site);
        return rows.through(function == null ? groups : groups.then(function, site), rows.units());
    }

    @Override
    public StageInput sort(PhysicalOperator.Sort operator, PhysicalNode node) {
        StageInput rows = input(node);
        return rows.through(new StageSource.Sort(rows.source(), operator.shape(), node.site()), rows.units());
    }

    @Override
    public StageInput gather(PhysicalOperator.Gather operator, PhysicalNode node) {
        StageInput rows = input(node);
        Units units = rows.units();
        return units.list().isEmpty()
                ? rows
                : rows.with(new Units(
                        List.of(Unit.batch(0, 0, units.list())),
                        1,
                        units.partitions(),
                        null,
                        operator.guessedWeight()));
    }

    @Override
    public StageInput index(PhysicalOperator.Index operator, PhysicalNode node) {
        StageInput rows = input(node);
        List<Unit> numbered = new ArrayList<>();
        long before = 0;
        for (Unit unit : rows.units().list()) {
            numbered.add(unit.with(new UnitInput.Numbered(before, unit.input())));
            before += Units.rows(unit);
        }
        return new StageInput(
                new StageSource.Steps(rows.source(), List.of(new Step.Placed(new Step.Index(), node.site()))),
                rows.units().with(numbered),
                rows.footprint());
    }

    @Override
    public StageInput coalesce(PhysicalOperator.Coalesce operator, PhysicalNode node) {
        return input(node).with(input(node).units().coalesce(operator.partitions()));
    }

    @Override
    public StageInput coarsen(PhysicalOperator.Coarsen operator, PhysicalNode node) {
        StageInput rows = input(node).fused();
        int factor = rows.units().partitions() / operator.buckets().partitions();
        return new StageInput(
                new StageSource.Union(Collections.nCopies(factor, rows.source())),
                rows.units().coarsen(operator.buckets()),
                rows.footprint());
    }

    @Override
    public StageInput lookup(PhysicalOperator.Lookup operator, PhysicalNode node) {
        StageInput rows = input(node);
        Units units = rows.units();
        if (units.placed() == null || units.list().isEmpty()) {
            return rows;
        }
        KeyEncoder key =
                new KeyEncoder(job.newCoder(), job.environment().settings().keyHash());
        key.set(operator.key());
        int part = new Router(units.placed(), job.newCoder()).part(key, operator.key());
        return rows.with(units.with(
                units.list().stream().filter(unit -> unit.position() == part).toList()));
    }

    @Override
    public StageInput reverse(PhysicalOperator.Reverse operator, PhysicalNode node) {
        if (operator.placed() != (input(node).units().placed() != null)) {
            return input(node);
        }
        // The steps so far keep their positions.
        StageInput rows = input(node).fused();
        return rows.with(rows.units().reversed());
    }

    @Override
    public StageInput union(PhysicalOperator.Union operator, PhysicalNode node) {
        List<StageSource> sources = new ArrayList<>();
        List<Units> units = new ArrayList<>();
        List<Footprint> footprints = new ArrayList<>();
        int operators = 0;
        for (PhysicalNode input : node.inputs()) {
            StageInput branch = scheduler.rows(input).fused();
            sources.add(branch.source());
            units.add(branch.units());
            footprints.add(branch.footprint());
            operators = Math.max(operators, branch.footprint().operators());
        }
        return new StageInput(
                new StageSource.Union(List.copyOf(sources)),
                operator.zips() ? Units.zip(units) : Units.concatenate(units),
                Footprint.together(footprints, operators));
    }

    @Override
    public StageInput copyJoin(PhysicalOperator.CopyJoin operator, PhysicalNode node) {
        StageInput copied = scheduler.rows(node.inputs().get(1));
        List<UnitInput.FromPart> parts = new ArrayList<>();
        for (Unit unit : copied.units().list()) {
            parts.add((UnitInput.FromPart) unit.input());
        }
        Joiner joiner = operator.joiner();
        // Blanking fields for a function that takes each row where it is would only make a second object.
        StageInput rows = (joiner.takesObjects() ? input(node).unblanked() : input(node))
                .then(new Step.JoinCopy(List.copyOf(parts), operator.copiedIsLeft(), joiner), node.site());
        Footprint copy = new Footprint(
                List.of(),
                parts.isEmpty() ? List.of() : copied.footprint().reads(),
                operator.chosen() ? Choices.tableBytes(copied.units()) : 0,
                0,
                copied.footprint().sourceWeight());
        return new StageInput(
                rows.source(),
                rows.steps(),
                operator.chosen() ? rows.units().unplaced() : rows.units(),
                Footprint.together(
                        List.of(rows.footprint(), copy), rows.footprint().operators() + 1));
    }

    @Override
    public StageInput partJoin(PhysicalOperator.PartJoin join, PhysicalNode node) {
        StageInput left = input(node).fused();
        StageInput right = scheduler.rows(node.inputs().get(1)).fused();
        StageSource source = switch (join.method()) {
            case HASH_LEFT -> new StageSource.HashJoin(right.source(), null, true, join.joiner(), node.site());
            case HASH_RIGHT -> new StageSource.HashJoin(left.source(), null, false, join.joiner(), node.site());
            case TRY_HASH_LEFT ->
                new StageSource.HashJoin(right.source(), left.source(), true, join.joiner(), node.site());
            case TRY_HASH_RIGHT ->
                new StageSource.HashJoin(left.source(), right.source(), false, join.joiner(), node.site());
            case MERGE, MERGE_BUCKETS ->
                new StageSource.MergeJoin(
                        left.source(),
                        join.left(),
                        right.source(),
                        join.right(),
                        join.method() == PhysicalOperator.JoinMethod.MERGE_BUCKETS,
                        join.joiner(),
                        node.site());
        };
        Units lefts = left.units();
        List<Unit> parts = new HotParts(left, right, join.joiner().kind(), join.limits()).units(join.spread());
        return new StageInput(
                source,
                Units.madeOf(
                        List.of(lefts, right.units()),
                        parts,
                        lefts.span(),
                        lefts.partitions(),
                        join.spread() ? null : lefts.placed()),
                Footprint.together(
                        List.of(left.footprint(), right.footprint()),
                        left.footprint().operators()
                                + right.footprint().operators()
                                + PhysicalOperator.PartJoin.OPERATORS));
    }

    @Override
    public StageInput endStage(PhysicalOperator.EndStage operator, PhysicalNode node) {
        throw new IllegalStateException("A stage must be run");
    }

    @Override
    public StageInput choice(Choice operator, PhysicalNode node) {
        throw new IllegalStateException("A choice must be settled");
    }
}
