package dev.windrow.internal.planner;

import dev.windrow.Partitioner;
import dev.windrow.internal.flow.BucketedSource.Buckets;
import dev.windrow.internal.physical.PhysicalNode;
import dev.windrow.internal.physical.PhysicalOperator;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.RowShape;
import org.jspecify.annotations.Nullable;

/** The physical node that gives a logical node's rows, and what the planner knows of them. */
record Subplan(PhysicalNode node, Arrangement keys, Load load) {
    /**
     * Where the keys are, and what was asked for them. Requests are put off, so that steps on values and a combiner can
     * run first.
     *
     * @param placed if set, each unit is one part of this routing and holds all the rows of its keys
     * @param certain false if a choice that is still open may leave the rows unplaced after all
     * @param wanted a placement that is put off
     * @param sorting a sort of each key's values that is put off
     * @param inOrder whether the order of a key's values means something
     */
    record Arrangement(
            boolean keyed,
            @Nullable Routing placed,
            boolean certain,
            @Nullable Routing wanted,
            RowShape.@Nullable Sorting sorting,
            boolean inOrder) {
        static Arrangement of(boolean keyed, @Nullable Routing placed, boolean inOrder) {
            return new Arrangement(keyed, placed, true, null, null, inOrder);
        }

        boolean mayBePlacedBy(Partitioner partitioner) {
            return placed != null && placed.partitioner().equals(partitioner);
        }

        boolean isPlacedBy(Partitioner partitioner) {
            return certain && mayBePlacedBy(partitioner);
        }

        /** The table's buckets that the rows are certain to lie in, if they do. */
        @Nullable
        Buckets buckets() {
            return certain && placed != null && placed.partitioner() instanceof Buckets buckets ? buckets : null;
        }

        Arrangement placedBy(@Nullable Routing routing) {
            return new Arrangement(keyed, routing, true, null, sorting, inOrder);
        }

        Arrangement uncertain() {
            return new Arrangement(keyed, placed, false, wanted, sorting, inOrder);
        }

        Arrangement wanting(Routing routing) {
            return new Arrangement(
                    keyed, placed, certain, isPlacedBy(routing.partitioner()) ? null : routing, sorting, inOrder);
        }

        Arrangement ordered(RowShape.@Nullable Sorting toSort, boolean ordered) {
            return new Arrangement(keyed, placed, certain, wanted, toSort, ordered);
        }

        /** The shape of the rows, with the sort that is still to be done. */
        RowShape shape() {
            return new RowShape(keyed, sorting);
        }
    }

    /**
     * The size of the stage so far, at the worst that its choices allow.
     *
     * @param operators how many need memory at once
     * @param depth how deep a row's calls nest
     * @param sortedRuns the most runs in key order that a unit can be pulled as, or 0 if it cannot
     * @param copies whether a join may choose to copy a side
     */
    record Load(int operators, int depth, int sortedRuns, boolean copies) {
        static final Load NONE = new Load(0, 0, 0, false);

        /** The calls that an operator puts between its input and its output. */
        static final int OPERATOR_DEPTH = 4;

        Load plus(int moreOperators, int moreDepth, int runs) {
            return new Load(operators + moreOperators, depth + moreDepth, runs, copies);
        }

        Load withOperator() {
            return plus(1, OPERATOR_DEPTH, 0);
        }
    }

    Subplan with(Arrangement other) {
        return new Subplan(node, other, load);
    }

    /** Whether the rows are certain to be blocks as they stand, which can be read twice or in slices. */
    boolean isStored() {
        PhysicalOperator operator =
                (node.operator() instanceof PhysicalOperator.Coalesce ? node.input() : node).operator();
        return operator instanceof PhysicalOperator.EndStage || operator instanceof PhysicalOperator.ReadCache;
    }
}
