package dev.windrow.internal.physical;

import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.RowShape;
import dev.windrow.internal.stage.StageSink;
import org.jspecify.annotations.Nullable;

/** Where a stage's rows go. The driver makes a {@link StageSink} of it, once it knows the stage's units. */
public sealed interface StageEnd {
    /** The form of the rows in its blocks. */
    default RowShape shape() {
        return RowShape.of(false);
    }

    /** Whether the report counts its blocks as shuffled. */
    default boolean shuffles() {
        return false;
    }

    /**
     * To the parts of their keys.
     *
     * @param combiner what combines them first, if anything does
     * @param anyOrder whether no result depends on the order in which the partial results arrive
     * @param reducedLater whether they move whole for a step that then gives one value for each key
     * @param inRuns whether several values of a key may go as one row, since they are only to be grouped
     */
    record ByKey(
            Routing routing,
            RowShape shape,
            @Nullable Aggregation combiner,
            boolean anyOrder,
            boolean reducedLater,
            boolean inRuns)
            implements StageEnd {
        @Override
        public boolean shuffles() {
            return true;
        }
    }

    /** To even ranges of their order. The stage's input is a {@link Sampled} stage, whose samples give the bounds. */
    record ByRange(RowShape shape, int partitions) implements StageEnd {
        @Override
        public boolean shuffles() {
            return true;
        }
    }

    /** To each partition in turn. */
    record Dealt(int partitions) implements StageEnd {
        @Override
        public boolean shuffles() {
            return true;
        }
    }

    /**
     * Into blocks, in their units.
     *
     * @param cut whether the stage ends only because it grew large. That may depend on the machine, so no later choice
     *     may go by what it measures.
     * @param cache what they are offered to the context as, if they are
     */
    record Kept(RowShape shape, boolean cut, Operation.@Nullable Cached cache) implements StageEnd {}

    /**
     * Into blocks, with a sample for the driver.
     *
     * @param whole whether every unit must be run. Else a few may stand for all, and the next stage runs the others.
     */
    record Sampled(RowShape shape, boolean whole) implements StageEnd {}

    /** Into blocks, until there are enough. */
    record First(long count) implements StageEnd {}

    /** To the action. */
    record Result(StageSink sink) implements StageEnd {}
}
