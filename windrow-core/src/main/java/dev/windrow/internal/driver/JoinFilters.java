package dev.windrow.internal.driver;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.JoinLimits;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.planner.pushdown.KeyColumn;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.KeySummary;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets the keys of a join's stored side keep rows of the other side from being read, built or shuffled. */
record JoinFilters(Job job, Scheduler scheduler) {
    /** Less than this is read sooner than the other side's keys are. */
    private static final long LEAST_BYTES = 256 << 10;

    /** So few keys are worth a try even if no step has dropped any. */
    private static final int FEW_KEYS = 10_000;

    /** A scan is given those one by one, unless there are more than it has pages of about this size to skip. */
    private static final int PAGE_BYTES = 256 << 10;

    private static final int KEYS_FOR_ANY_SCAN = 400;

    private static final int MOST_KEYS_FOR_A_SCAN = 1 << 18;

    /** For each key while they are read, and then in the filter. */
    private static final int KEY_BYTES = 18;

    /** The stage that would shuffle a side, if that is large and has yet to move. */
    @Nullable
    PhysicalNode shuffle(Choice.Side side, JoinLimits limits) {
        StageInput rows = scheduler.rows(side.rows());
        PhysicalNode stage = side.placed().operator() instanceof Choice.Either either
                        && rows.units().placed() == null
                ? either.otherwise()
                : side.placed();
        return stage.operator() instanceof PhysicalOperator.EndStage
                        && stage.input().equals(side.rows())
                        && Estimates.weight(rows, limits) >= LEAST_BYTES
                ? stage
                : null;
    }

    /** Has a shuffle drop the rows that match none of a stored side's, if that is likely to be many. */
    void beforeShuffle(PhysicalNode stage, PhysicalNode keys, CallSite site, JoinLimits limits) {
        long count = count(keys);
        if (scheduler.isWanted(stage) || count * KEY_BYTES > limits.copyBytes() || !isSelective(keys)) {
            return;
        }
        StageInput rows = scheduler.rows(stage.input());
        KeySummary summary = summarize(keys, rows, site);
        KeyColumn column = column(rows, rows.stepList());
        scheduler.feed(
                stage,
                (column == null ? rows : narrowed(rows, column, summary)).then(summary.filter(), site),
                site + ": drops rows whose keys the other side lacks");
    }

    /** The rows of a join with a copied side, from a scan that skips what cannot match. */
    StageInput throughCopy(PhysicalOperator.CopyJoin join, PhysicalNode node, StageInput joined) {
        PhysicalNode keys = node.inputs().get(1);
        Joiner.Kind kind = join.joiner().kind();
        if ((kind != Joiner.Kind.INNER && kind != Joiner.Kind.SEMI)
                || joined.units().weight() < LEAST_BYTES
                || count(keys) > MOST_KEYS_FOR_A_SCAN
                || !isSelective(keys)) {
            return joined;
        }
        KeyColumn column = column(joined, scheduler.rows(node.input()).stepList());
        if (column == null) {
            return joined;
        }
        KeySummary summary = summarize(keys, joined, node.site());
        StageInput rows = narrowed(joined, column, summary);
        return Estimates.dropsRows(keys) ? rows.passing(Estimates.matching(summary, count(keys))) : rows;
    }

    private long count(PhysicalNode stored) {
        long rows = 0;
        for (Unit unit : scheduler.rows(stored).units().list()) {
            rows += Units.rows(unit);
        }
        return rows;
    }

    /** A whole table usually has every key that the other side refers to. */
    private boolean isSelective(PhysicalNode keys) {
        return count(keys) <= FEW_KEYS || Estimates.dropsRows(keys);
    }

    private KeySummary summarize(PhysicalNode keys, StageInput other, CallSite site) {
        int count = (int) count(keys);
        boolean lists =
                count <= Math.min(FEW_KEYS, KEYS_FOR_ANY_SCAN + other.units().repeatableWeight() / PAGE_BYTES);
        return (KeySummary)
                job.runOnce("read the keys for " + site, new Stage.Program.Keys(count, lists), scheduler.rows(keys));
    }

    /** Null unless the rows come from a scan that can skip, by steps that need not run on what it skips. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable KeyColumn column(StageInput rows, List<Step.Placed> steps) {
        List<Unit> units = rows.units().list();
        if (!(rows.source() instanceof StageSource.Splits)
                || units.isEmpty()
                || !(units.get(0).input() instanceof UnitInput.FromSplit first)) {
            return null;
        }
        List<Step.Placed> calls = new ArrayList<>();
        for (Step.Placed placed : steps) {
            if (placed.step() instanceof Step.Call) {
                calls.add(placed);
            } else if (!(placed.step() instanceof Step.JoinCopy join
                    && onlyDrops(join.joiner().kind()))) {
                return null;
            }
        }
        KeyColumn column =
                KeyColumn.of(job.read(first.source()), calls, job.environment().codecs());
        Split split = first.split();
        return column == null || split.withFilter(ScanFilter.notNull(column.path())) == split ? null : column;
    }

    private static boolean onlyDrops(Joiner.Kind kind) {
        return kind == Joiner.Kind.SEMI || kind == Joiner.Kind.ANTI;
    }

    private static StageInput narrowed(StageInput rows, KeyColumn column, KeySummary keys) {
        ScanFilter filter = ScanFilter.or(matching(column.path(), keys), column.throwing());
        if (filter.keepsAll()) {
            return rows;
        }
        List<Unit> units = new ArrayList<>();
        for (Unit unit : rows.units().list()) {
            units.add(
                    unit.input() instanceof UnitInput.FromSplit from
                            ? unit.with(new UnitInput.FromSplit(
                                    from.source(), from.index(), from.split().withFilter(filter)))
                            : unit);
        }
        return rows.with(rows.units().with(units));
    }

    private static ScanFilter matching(List<String> path, KeySummary keys) {
        List<Object> values = keys.values();
        List<Long> bounds = keys.bounds();
        if (values != null && values.isEmpty()) {
            return keys.hasNull() ? ScanFilter.isNull(path) : ScanFilter.or();
        } else if (values != null && comparesAsKeys(values)) {
            return ScanFilter.in(path, values, keys.hasNull());
        }
        return bounds == null
                ? ScanFilter.all()
                : ScanFilter.and(
                        ScanFilter.compare(path, ScanFilter.Comparison.AT_LEAST, bounds.get(0), keys.hasNull()),
                        ScanFilter.compare(path, ScanFilter.Comparison.AT_MOST, bounds.get(1), keys.hasNull()));
    }

    /** Whether they are of one class, whose objects are one key only if they are equal. */
    private static boolean comparesAsKeys(List<Object> values) {
        Class<?> type = values.get(0).getClass();
        for (Object value : values) {
            if (value.getClass() != type) {
                return false;
            }
        }
        return type == Long.class || type == String.class || type == LocalDate.class || type.isEnum();
    }
}
