package dev.windrow.internal.aggregation;

import dev.windrow.Fn;
import dev.windrow.Fn0;
import dev.windrow.Fn2;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.order.SortOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregations behind the combinable operations. */
public final class Aggregations {
    private Aggregations() {}

    public static Aggregation of(Aggregator<?, ?> aggregator) {
        return TypedAggregation.of(aggregator).aggregation();
    }

    public static Aggregation fold(Fn0<?> create, Fn2<?, ?, ?> add, Fn2<?, ?, ?> merge, Fn<?, ?> finish) {
        Checks.present(create, "create");
        Checks.present(add, "add");
        Checks.present(merge, "merge");
        Checks.present(finish, "finish");
        return new Combiner(
                (coder, hot) ->
                        ClassCopies.create(hot, Accumulators.class, Folds.class, create, add, merge, finish, coder),
                create,
                add,
                merge,
                finish);
    }

    /** Has no result for no values. */
    public static Aggregation reduce(Fn2<?, ?, ?> reducer) {
        Checks.present(reducer, "reducer");
        return Combiner.reducing(
                reducer, (coder, hot) -> ClassCopies.create(hot, Accumulators.class, Reductions.class, reducer, coder));
    }

    /** Has no result for no values. */
    public static Aggregation sum(Semigroup<?> semigroup) {
        Checks.present(semigroup, "semigroup");
        return hasBulkSum(semigroup)
                ? Combiner.reducing(
                        (left, right) -> Casts.as(
                                sumLeft(semigroup, Arrays.asList(left, right).iterator())),
                        (coder, hot) -> new BatchedSums(Casts.as(semigroup), coder))
                : reduce(semigroup);
    }

    /** The inherited {@code sumAll} is a plain reduction, which needs no batches. */
    private static boolean hasBulkSum(Semigroup<?> semigroup) {
        try {
            return semigroup.getClass().getMethod("sumAll", Iterator.class).getDeclaringClass() != Semigroup.class;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Has no result for no values. */
    public static Aggregation first() {
        return (coder, hot) -> new Firsts(coder);
    }

    /** Gives the first value of a stable sort. Has no result for no values. */
    public static Aggregation least(SortOrder order) {
        return (coder, hot) -> reduce(order.lesser(coder)).accumulators(coder, hot);
    }

    /** Lets an aggregation that has no result for no values start empty, and fail only if it stays so. */
    public static Aggregation requiringValues(String name, Aggregation aggregation) {
        return new Composite(Required.class, name, List.of(aggregation));
    }

    public static Aggregation count() {
        return (coder, hot) -> new Counts();
    }

    /** Gives the first {@code k} values of a stable sort, as a list. */
    public static Aggregation smallest(int k, SortOrder order) {
        checkLimit(k);
        return (coder, hot) -> new SmallestValues(k, order, coder);
    }

    public static void checkLimit(int k) {
        if (k < 0) {
            throw new IllegalArgumentException("The number of values to keep must not be negative, but is " + k + ".");
        }
    }

    /** The failure of an aggregator that has no result for no values. */
    public static Failure noValues(String name) {
        return new Failure("There are no values to take the " + name + " of. Check that the input is not empty,"
                + " or use smallest or largest, which give an empty list.");
    }

    /** Sums a group's values, of which there is at least one. The semigroup may change or keep them. */
    public static @Nullable Object sumLeft(Semigroup<?> semigroup, Iterator<?> values) throws Exception {
        return Casts.<Semigroup<@Nullable Object>>as(semigroup).sumAll(Casts.as(values));
    }
}
