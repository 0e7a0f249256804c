package dev.windrow.internal.stage;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.order.SortOrder;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is done with a key and the stream of its values, which is never empty. */
public sealed interface GroupOperation extends Serializable {
    /** What an operation gives for a key. */
    enum Result {
        ONE_VALUE,
        ITERATOR,
        STREAM
    }

    default Result result() {
        return Result.ITERATOR;
    }

    /** If it only passes on the first so many values, that number; else -1. */
    default long firstValues() {
        return this instanceof Take take ? take.count() : -1;
    }

    /** Whether it promises a result that follows from the order of unsorted values. */
    default boolean dependsOnPosition() {
        return this instanceof Aggregate aggregate && !aggregate.aggregation().combines();
    }

    /** An operation and the line that added it. */
    record Placed(GroupOperation operation, CallSite site) implements Serializable {}

    /** The method of {@code Keyed} that a {@link Call} stands for. */
    enum Kind {
        MAP_GROUP(Result.ITERATOR),
        REDUCE_GROUP(Result.ONE_VALUE),
        MAP_VALUE_STREAM(Result.STREAM),
        SPLIT_WHEN(Result.ITERATOR),
        TAKE_WHILE(Result.ITERATOR),
        DROP_WHILE(Result.ITERATOR),
        REDUCE_LEFT(Result.ONE_VALUE),
        SUM_LEFT(Result.ONE_VALUE);

        private final Result result;

        Kind(Result result) {
            this.result = result;
        }
    }

    /** An operation whose one argument is a user's function. */
    record Call(Kind kind, Serializable function) implements GroupOperation {
        @Override
        public Result result() {
            return kind.result;
        }
    }

    record Take(long count) implements GroupOperation {}

    record Drop(long count) implements GroupOperation {}

    record ScanLeft(Fn0<?> zero, Fn2<?, ?, ?> function) implements GroupOperation {}

    /**
     * Calls a function with each value and its window. Ranks need the order that the values were sorted by, or else their
     * sort keys, which only the first operation after a sort has.
     */
    record Windowed(Fn2<?, ?, ?> function, @Nullable SortOrder order, boolean bySortKeys) implements GroupOperation {}

    /** Calls a function with each value and the aggregate of the last so many values. */
    record Moving(long length, Aggregation aggregation, Fn2<?, ?, ?> function) implements GroupOperation {
        public static final long UNBOUNDED = Long.MAX_VALUE;
    }

    /** An operation that gives one value for each key. */
    sealed interface Folding extends GroupOperation {
        @Override
        default Result result() {
            return Result.ONE_VALUE;
        }
    }

    record FoldLeft(Fn0<?> zero, Fn2<?, ?, ?> function) implements Folding {}

    record ToList() implements Folding {}

    /** Runs an aggregation as a left fold, with no partial results. */
    record Aggregate(Aggregation aggregation) implements Folding {}

    /** Runs steps that keep the key and give at most one row, between two other operations. */
    record PerValue(List<Step.Placed> steps) implements GroupOperation {}

    /** Gives an operation its values in another order, for checked mode. */
    record Reordered(Fn<Iterator<@Nullable Object>, Iterator<@Nullable Object>> order, GroupOperation operation)
            implements GroupOperation {
        @Override
        public Result result() {
            return operation.result();
        }
    }
}
