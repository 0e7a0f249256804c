package dev.windrow.internal.driver;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.StageSource;
import dev.windrow.internal.stage.Step;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a physical node in one run: a source that the compiler can take, and the real units to run it on.
 *
 * @param steps those after the source. They are kept apart until the units change, so that more can be fused to them.
 */
record StageInput(StageSource source, @Nullable LastStep steps, Units units, Footprint footprint) {
    /**
     * A list that grows without being copied, since a stage may have many thousands of steps.
     *
     * @param share a guess at how many of its rows the step passes on
     */
    record LastStep(
            Step.Placed step, double share, @Nullable LastStep earlier) {}

    /**
     * What it takes to compute the rows.
     *
     * @param reads the exchanges that units read parts of
     * @param copied those that every worker reads whole
     * @param copiedBytes the heap for the sides that joins chose to copy
     * @param operators how many need memory at once
     * @param sourceWeight that of the heaviest source or cache that the rows come from, through any number of stages
     */
    record Footprint(List<Exchange> reads, List<Exchange> copied, long copiedBytes, int operators, long sourceWeight) {
        static Footprint of(List<Exchange> reads, long sourceWeight) {
            return new Footprint(reads, List.of(), 0, 0, sourceWeight);
        }

        static Footprint together(List<Footprint> inputs, int operators) {
            Set<Exchange> reads = new LinkedHashSet<>();
            Set<Exchange> copied = new LinkedHashSet<>();
            long copiedBytes = 0;
            long sourceWeight = 0;
            for (Footprint input : inputs) {
                reads.addAll(input.reads);
                copied.addAll(input.copied);
                copiedBytes += input.copiedBytes;
                sourceWeight = Math.max(sourceWeight, input.sourceWeight);
            }
            return new Footprint(List.copyOf(reads), List.copyOf(copied), copiedBytes, operators, sourceWeight);
        }

        List<Exchange> exchanges() {
            if (copied.isEmpty()) {
                return reads;
            }
            Set<Exchange> all = new LinkedHashSet<>(reads);
            all.addAll(copied);
            return List.copyOf(all);
        }
    }

    StageInput(StageSource source, Units units, Footprint footprint) {
        this(source, null, units, footprint);
    }

    StageInput with(Units others) {
        return new StageInput(source, steps, others, footprint);
    }

    StageInput then(Step step, CallSite site) {
        return new StageInput(
                source, new LastStep(new Step.Placed(step, site), Estimates.share(step), steps), units, footprint);
    }

    /** The same rows without a last step that only blanks fields. */
    StageInput unblanked() {
        return steps != null
                        && steps.step.step() instanceof Step.Call call
                        && call.isHint()
                        && call.kind() == Step.Kind.MAP
                ? new StageInput(source, steps.earlier, units, footprint)
                : this;
    }

    /** The same rows, with a better guess for their last step. */
    StageInput passing(double share) {
        LastStep last = Objects.requireNonNull(steps);
        return new StageInput(source, new LastStep(last.step, share, last.earlier), units, footprint);
    }

    /** The rows of an operator that needs memory, and whose input is this one's source. */
    StageInput through(StageSource operator, Units results) {
        return new StageInput(
                operator,
                results,
                new Footprint(
                        footprint.reads,
                        footprint.copied,
                        footprint.copiedBytes,
                        footprint.operators + 1,
                        footprint.sourceWeight));
    }

    List<Step.Placed> stepList() {
        Deque<Step.Placed> all = new ArrayDeque<>();
        for (LastStep last = steps; last != null; last = last.earlier) {
            all.push(last.step);
        }
        return List.copyOf(all);
    }

    /** The same rows with the steps made part of the source, and so with each unit's input numbered. */
    StageInput fused() {
        if (steps == null) {
            return this;
        }
        List<Unit> numbered = new ArrayList<>(units.list().size());
        for (Unit unit : units.list()) {
            numbered.add(unit.with(new UnitInput.Numbered(unit.position(), unit.input())));
        }
        return new StageInput(new StageSource.Steps(source, stepList()), units.with(numbered), footprint);
    }

    /** Whether the rows are blocks as they stand, which can be read twice or in slices. */
    boolean isStored() {
        return steps == null
                && source instanceof StageSource.Stored
                && (units.list().isEmpty() || units.list().get(0).input() instanceof UnitInput.FromPart);
    }
}
