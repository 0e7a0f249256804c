package dev.windrow.internal.driver;

import dev.windrow.internal.bind.BatchSplit;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.physical.Choice;
import dev.windrow.internal.physical.JoinLimits;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.physical.StageEnd;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.KeySummary;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Guesses at rows that have not been computed, from the plan alone. They choose which side of a join is measured first. */
final class Estimates {
    // The shares of rows that are taken to pass a test for one value, for one of a set, and any other.
    private static final double EQUAL = 0.2;
    private static final double MEMBER = 0.3;
    private static final double OTHER = 0.5;

    private static final double LEAST_MATCHING = 0.04;

    private Estimates() {}

    /** The weight of the units, before any steps. */
    static long weight(StageInput rows, JoinLimits limits) {
        return limits.repeatable()
                ? rows.units().repeatableWeight()
                : rows.units().weight();
    }

    /** What the lifted filters and joins among the steps may leave of that. */
    static double remaining(StageInput rows, JoinLimits limits) {
        double weight = (double) weight(rows, limits);
        for (StageInput.LastStep last = rows.steps(); last != null; last = last.earlier()) {
            weight *= last.share();
        }
        return weight;
    }

    static double share(Step step) {
        if (step instanceof Step.Call call && call.effect() == Step.Effect.FILTERS && call.lifted() != null) {
            return share(call.lifted());
        }
        return step instanceof Step.JoinCopy join && join.joiner().lifted() != null && drops(join.joiner()) ? OTHER : 1;
    }

    /** The share of rows that match a side's keys. Ids tend to be consecutive, so the gaps show what its filters dropped. */
    static double matching(KeySummary keys, long count) {
        List<Long> bounds = keys.bounds();
        return bounds == null || keys.filter().bitmap() == null
                ? OTHER
                : Math.max(
                        LEAST_MATCHING, Math.min(OTHER, (double) count / (double) (bounds.get(1) - bounds.get(0) + 1)));
    }

    /** Whether the rows are a scan's, after steps that can all run on batches. */
    static boolean areBatches(StageInput rows) {
        for (StageInput.LastStep last = rows.steps(); last != null; last = last.earlier()) {
            Step step = last.step().step();
            if (!(step instanceof Step.Call call && call.atMostOne() && call.lifted() != null)
                    && !(step instanceof Step.JoinCopy join && join.joiner().lifted() != null)) {
                return false;
            }
        }
        return rows.source() instanceof StageSource.Splits && rows.steps() != null;
    }

    /** Whether such rows lie in a table's buckets, whose files are read as batches. */
    static boolean areBucketsOfBatches(StageInput rows) {
        List<Unit> units = rows.units().list();
        return areBatches(rows)
                && !units.isEmpty()
                && units.get(0).input() instanceof UnitInput.FromSplit first
                && first.split() instanceof BatchSplit;
    }

    private static double share(Expression checked) {
        Expression test = Expressions.unchecked(checked);
        if (Expressions.is(test, Operator.AND)) {
            return share(test.operands().get(0)) * share(test.operands().get(1));
        } else if (Expressions.is(test, Operator.OR)) {
            return 1
                    - (1 - share(test.operands().get(0)))
                            * (1 - share(test.operands().get(1)));
        } else if (Expressions.is(test, Operator.NOT)) {
            return 1 - share(test.operands().get(0));
        } else if (Expressions.is(test, Operator.EQUAL)
                || Expressions.is(test, Operator.EQUALS)
                || Expressions.is(test, Operator.IS_NULL)) {
            return EQUAL;
        }
        return Expressions.is(test, Operator.NOT_EQUAL)
                ? 1 - EQUAL
                : Expressions.is(test, Operator.IN) ? MEMBER : OTHER;
    }

    private static boolean drops(Joiner joiner) {
        return joiner.kind() == Joiner.Kind.INNER
                || joiner.kind() == Joiner.Kind.SEMI
                || joiner.kind() == Joiner.Kind.ANTI;
    }

    /** Whether a filter, a limit or a semi or anti join comes anywhere before these rows. */
    static boolean dropsRows(PhysicalNode rows) {
        Set<PhysicalNode> seen = new HashSet<>();
        Deque<PhysicalNode> open = new ArrayDeque<>();
        for (PhysicalNode node = rows; node != null; node = open.poll()) {
            PhysicalOperator operator = node.operator();
            if ((operator instanceof PhysicalOperator.Apply apply
                            && apply.step().effect() == Step.Effect.FILTERS)
                    || (operator instanceof PhysicalOperator.EndStage stage && stage.end() instanceof StageEnd.First)
                    || (operator instanceof Choice.OpenJoin join
                            && !join.merge().joiner().kind().pairs())) {
                return true;
            }
            if (seen.add(node)) {
                open.addAll(node.inputs());
            }
        }
        return false;
    }
}
