package dev.windrow.internal.stage;

import dev.windrow.Fn;
import dev.windrow.internal.base.CallSite;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stage's rows come from. Sources nest, and each takes its own level of a unit's {@link UnitInput} apart. */
public sealed interface StageSource extends Serializable {

    /**
     * Reads the splits of a file, a list or the like. A table's sorted buckets may be pulled instead.
     *
     * @param plain whether the driver found that building a row runs no code of the user's, so that it may be left out
     */
    record Splits(boolean plain, CallSite site) implements StageSource {}

    /** Reads parts that earlier stages wrote, as rows of a known shape. */
    record Stored(RowShape shape, CallSite site) implements StageSource {}

    /** Pushes rows through fused steps. A unit's input is numbered with the unit's position. */
    record Steps(StageSource input, List<Step.Placed> steps) implements StageSource {}

    /** Reads one of several sources. A unit's input is numbered with the branch, or is a sequence of such inputs. */
    record Union(List<StageSource> branches) implements StageSource {}

    /** Hands each partition to a function as an iterator. A unit's input is the sequence of the partition's units. */
    record Partitions(StageSource input, Fn<?, ? extends @Nullable Iterator<?>> function, CallSite site)
            implements StageSource {}

    /** Sorts the rows of each unit. */
    record Sort(StageSource input, RowShape shape, CallSite site) implements StageSource {}

    /**
     * Gives one result for each key of a unit, in key-hash order.
     *
     * @param partials whether the input is a shuffle's partial results, and not rows
     */
    record Aggregate(StageSource input, boolean partials, Aggregation aggregation, CallSite site)
            implements StageSource {}

    /**
     * Brings each key's values together, sorts them if the shape says so, and streams them through operations in turn.
     * Every row of a key must be in one unit of the input.
     *
     * @param pulled whether the input has sorted runs, which are then merged instead of sorted
     */
    record Groups(
            StageSource input, RowShape shape, boolean pulled, List<GroupOperation.Placed> operations, CallSite site)
            implements StageSource {
        /** The aggregate whose lists are these groups, if there is one. They then need no sorting. */
        public @Nullable StageSource lists() {
            return shape.sorting() == null
                            && input instanceof Steps flat
                            && flat.input() instanceof Aggregate
                            && flat.steps().size() == 1
                            && flat.steps().get(0).step() instanceof Step.Call call
                            && call.function() instanceof Elements
                    ? new Steps(flat.input(), List.of())
                    : null;
        }

        public Groups then(GroupOperation operation, CallSite place) {
            List<GroupOperation.Placed> longer = new ArrayList<>(operations);
            longer.add(new GroupOperation.Placed(operation, place));
            return new Groups(input, shape, pulled, List.copyOf(longer), site);
        }
    }

    /**
     * Joins two inputs whose units hold the same keys: it radix-sorts each side by key hash and merges them or, if they are
     * {@code pulled}, merges the sorted runs that they have. The left values of a key are streamed, and its right values
     * are buffered where they can spill.
     *
     * <p>A unit's input is that of the left and the right side, numbered with the results that the unit is to give. A hot
     * part is several units, each with a slice of one side, so only one of them may give the other side's unmatched rows.
     */
    record MergeJoin(
            StageSource left,
            RowShape leftShape,
            StageSource right,
            RowShape rightShape,
            boolean pulled,
            Joiner joiner,
            CallSite site)
            implements StageSource {
        public static final int MATCHED = 1;
        public static final int LEFT_ONLY = 2;
        public static final int RIGHT_ONLY = 4;
        public static final int EVERYTHING = MATCHED | LEFT_ONLY | RIGHT_ONLY;

        public static UnitInput input(int results, UnitInput left, UnitInput right) {
            return new UnitInput.Numbered(results, new UnitInput.Sequence(List.of(left, right)));
        }
    }

    /**
     * Joins two inputs whose units hold the same keys, by loading each part of a stored side into a table and streaming
     * the other side past it. The planner has measured that every such part fits. Its units are as for {@link MergeJoin}.
     *
     * @param unmeasured the source of the table's side, if its parts may not fit after all. Those that do not are merged.
     */
    record HashJoin(
            StageSource streamed, @Nullable StageSource unmeasured, boolean tableIsLeft, Joiner joiner, CallSite site)
            implements StageSource {}
}
