package dev.windrow.internal.logical;

import dev.windrow.Fn;
import dev.windrow.Partitioner;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.GroupOperation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Routing;
import dev.windrow.internal.stage.Step;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node does. The rest of the API is a library over these. */
public sealed interface Operation {
    <R> R accept(Visitor<R> visitor, Node node);

    /** A pass over plans. One that misses a kind of node does not compile. */
    interface Visitor<R> {
        R read(Read operation, Node node);

        R transform(Transform operation, Node node);

        R mapPartitions(MapPartitions operation, Node node);

        R union(Node node);

        R arrange(Arrange operation, Node node);

        R sortValues(SortValues operation, Node node);

        R aggregate(Aggregate operation, Node node);

        R mapGroups(MapGroups operation, Node node);

        R join(Join operation, Node node);

        R lookup(Lookup operation, Node node);

        R sort(Sort operation, Node node);

        R limit(Limit operation, Node node);

        R index(Node node);

        R repartition(Repartition operation, Node node);

        R cache(Cache operation, Node node);

        R cached(Cached operation, Node node);

        R reverse(Reverse operation, Node node);
    }

    /** An operation that holds users' functions, which must be able to travel to the workers. */
    sealed interface WithFunctions extends Operation {}

    /** Reads a source. It has identity, by which a context remembers the source's partition count. */
    final class Read implements Operation {
        private final Scannable source;
        private final @Nullable Read written;
        private final List<String> remarks;

        public Read(Scannable source) {
            this(source, null, List.of());
        }

        private Read(Scannable source, @Nullable Read written, List<String> remarks) {
            this.source = source;
            this.written = written;
            this.remarks = List.copyOf(remarks);
        }

        /** The same read, of a source that has the same partitions and was told what the remarks say. */
        public Read through(Scannable narrowed, List<String> told) {
            return new Read(narrowed, written(), told);
        }

        /** The read that the user asked for. */
        public Read written() {
            return written == null ? this : written;
        }

        public List<String> remarks() {
            return remarks;
        }

        public Scannable source() {
            return source;
        }

        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.read(this, node);
        }
    }

    /** A narrow step. */
    record Transform(Step step) implements WithFunctions {
        public boolean keepsKey() {
            return step.effect() == Step.Effect.FILTERS || step.effect() == Step.Effect.KEEPS_KEY;
        }

        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.transform(this, node);
        }
    }

    /** Calls a function with an iterator over each partition. */
    record MapPartitions(Fn<?, ? extends Iterator<?>> function) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.mapPartitions(this, node);
        }
    }

    /** The rows of each input in turn. */
    record Union() implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.union(node);
        }
    }

    /**
     * Places keys by a partitioner, or by the default one if it is null.
     *
     * @param inOrder whether later combinable operations must fold left
     */
    record Arrange(@Nullable Partitioner partitioner, boolean inOrder) implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.arrange(this, node);
        }
    }

    /** Sorts each key's values. */
    record SortValues(SortOrder order) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.sortValues(this, node);
        }
    }

    /** Combines each key's values. {@code firstOnly} says that the result is simply the first of them. */
    record Aggregate(Aggregation aggregation, boolean firstOnly) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.aggregate(this, node);
        }
    }

    /** Calls a function with the stream of each key's values. */
    record MapGroups(GroupOperation function) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.mapGroups(this, node);
        }
    }

    /** Joins two inputs. {@code copiesRight} is a hash join, which leaves the left side where it is. */
    record Join(Joiner joiner, boolean copiesRight) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.join(this, node);
        }
    }

    /** Says that only this key's rows matter, so that other partitions need not be computed. */
    record Lookup(@Nullable Object key) implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.lookup(this, node);
        }
    }

    /** Sorts all rows. */
    record Sort(SortOrder order) implements WithFunctions {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.sort(this, node);
        }
    }

    /** The first rows. */
    record Limit(long count) implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.limit(this, node);
        }
    }

    /** Pairs each row with its index. */
    record Index() implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.index(node);
        }
    }

    /** Changes the number of partitions, by dealing out rows or else by merging neighbours. */
    record Repartition(int partitions, boolean deals) implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.repartition(this, node);
        }
    }

    /** Keeps the rows for later jobs. It has identity, by which the context finds them. */
    final class Cache implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.cache(this, node);
        }
    }

    /**
     * Reads the rows of a cache that has been filled.
     *
     * @param placed how their keys lie, if they are placed
     * @param inOrder whether the order of a key's values means something
     * @param weight that of the sources of the rows, once they are at hand
     */
    record Cached(Cache cache, Layout layout, @Nullable Routing placed, boolean inOrder, long weight)
            implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.cached(this, node);
        }
    }

    /**
     * For checked mode, reverses the units: within each partition if their keys are {@code placed}, or else all of them.
     * It leaves units of the other kind alone.
     */
    record Reverse(boolean placed) implements Operation {
        @Override
        public <R> R accept(Visitor<R> visitor, Node node) {
            return visitor.reverse(this, node);
        }
    }
}
