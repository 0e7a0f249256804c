package dev.windrow.internal.physical;

import dev.windrow.Fn;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.RowShape;
import dev.windrow.internal.stage.Step;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** What a physical node does. */
public sealed interface PhysicalOperator
        permits Choice,
                PhysicalOperator.ReadSource,
                PhysicalOperator.ReadCache,
                PhysicalOperator.Apply,
                PhysicalOperator.MapPartitions,
                PhysicalOperator.Aggregate,
                PhysicalOperator.Group,
                PhysicalOperator.Sort,
                PhysicalOperator.Gather,
                PhysicalOperator.Index,
                PhysicalOperator.Coalesce,
                PhysicalOperator.Coarsen,
                PhysicalOperator.Lookup,
                PhysicalOperator.Reverse,
                PhysicalOperator.Union,
                PhysicalOperator.CopyJoin,
                PhysicalOperator.PartJoin,
                PhysicalOperator.EndStage {
    <R> R accept(Visitor<R> visitor, PhysicalNode node);

    /** A pass over physical plans. One that misses an operator does not compile. */
    interface Visitor<R> {
        R readSource(ReadSource operator, PhysicalNode node);

        R readCache(ReadCache operator, PhysicalNode node);

        R apply(Apply operator, PhysicalNode node);

        R mapPartitions(MapPartitions operator, PhysicalNode node);

        R aggregate(Aggregate operator, PhysicalNode node);

        R group(Group operator, PhysicalNode node);

        R sort(Sort operator, PhysicalNode node);

        R gather(Gather operator, PhysicalNode node);

        R index(Index operator, PhysicalNode node);

        R coalesce(Coalesce operator, PhysicalNode node);

        R coarsen(Coarsen operator, PhysicalNode node);

        R lookup(Lookup operator, PhysicalNode node);

        R reverse(Reverse operator, PhysicalNode node);

        R union(Union operator, PhysicalNode node);

        R copyJoin(CopyJoin operator, PhysicalNode node);

        R partJoin(PartJoin operator, PhysicalNode node);

        R endStage(EndStage operator, PhysicalNode node);

        R choice(Choice operator, PhysicalNode node);
    }

    /** How the two sides of a part meet. */
    enum JoinMethod {
        MERGE,
        MERGE_BUCKETS,
        HASH_LEFT,
        HASH_RIGHT,
        /** For a side that has not been measured. A part that turns out too large is merged. */
        TRY_HASH_LEFT,
        TRY_HASH_RIGHT
    }

    /** Reads a source's splits. A table's are its {@code buckets}. */
    record ReadSource(
            Operation.Read read, int partitions, @Nullable Routing buckets) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.readSource(this, node);
        }
    }

    /** Reads the rows that an earlier action kept. */
    record ReadCache(Operation.Cache cache) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.readCache(this, node);
        }
    }

    /** A narrow step. */
    record Apply(Step step) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.apply(this, node);
        }
    }

    /** Calls a function with an iterator over each partition. */
    record MapPartitions(Fn<?, ? extends Iterator<?>> function) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.mapPartitions(this, node);
        }
    }

    /** Aggregates each unit in a hash table. Its rows are values, or {@code partials} that a combiner made. */
    record Aggregate(Aggregation aggregation, boolean partials) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.aggregate(this, node);
        }
    }

    /** Brings each key's values together, by sorting or by merging {@code pulled} runs, for a function if there is one. If it {@code aggregates}, it stands in for an {@link Aggregate}. */
    record Group(RowShape shape, boolean pulled, @Nullable GroupOperation function, boolean aggregates)
            implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.group(this, node);
        }
    }

    /** Sorts each unit. */
    record Sort(RowShape shape) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.sort(this, node);
        }
    }

    /** Makes one unit of all. Unless it is negative, later choices go by {@code guessedWeight}. */
    record Gather(long guessedWeight) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.gather(this, node);
        }
    }

    /** Pairs each row of a stored input, or of a sort of one, with its index. */
    record Index() implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.index(this, node);
        }
    }

    /** Merges neighbouring partitions until there are at most so many. */
    record Coalesce(int partitions) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.coalesce(this, node);
        }
    }

    /** Reads several buckets of a table as one. */
    record Coarsen(Routing buckets) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.coarsen(this, node);
        }
    }

    /** Leaves out the units that cannot hold a key. */
    record Lookup(@Nullable Object key) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.lookup(this, node);
        }
    }

    /** See {@link Operation.Reverse}. */
    record Reverse(boolean placed) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.reverse(this, node);
        }
    }

    /** The units of each input in turn or, if it {@code zips} inputs that are placed alike, each part of them all as one. */
    record Union(boolean zips) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.union(this, node);
        }
    }

    /** Looks the first input's rows up in a copy of the second, which is stored. {@code chosen} is false if the user asked for it. */
    record CopyJoin(Joiner joiner, boolean copiedIsLeft, boolean chosen) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.copyJoin(this, node);
        }
    }

    /** Joins two inputs that are placed alike, part by part. To {@code spread} hot parts over tasks, both must be stored. */
    record PartJoin(Joiner joiner, JoinMethod method, RowShape left, RowShape right, boolean spread, JoinLimits limits)
            implements PhysicalOperator {
        /** How many need memory: one for each side, and the buffer of a key's right values. */
        public static final int OPERATORS = 3;

        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.partJoin(this, node);
        }
    }

    /** Runs its input as a stage. Its own rows are the blocks which that wrote. */
    record EndStage(StageEnd end) implements PhysicalOperator {
        @Override
        public <R> R accept(Visitor<R> visitor, PhysicalNode node) {
            return visitor.endStage(this, node);
        }
    }
}
