package dev.windrow.internal.aggregation;

import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pred;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregation with the types that the API checks.
 *
 * @param combines whether it has partial results; if not, it must see all of a key's values in one slot, in order
 */
public record TypedAggregation<T extends @Nullable Object, R extends @Nullable Object>(
        Aggregation aggregation, boolean combines) implements Aggregator<T, R> {
    public TypedAggregation(Aggregation aggregation) {
        this(aggregation, true);
    }

    /** The results of zipped aggregators, by position. */
    public static final class Results {
        private final @Nullable Object[] values;

        /** Unpacks pairs that nest to the right. */
        private Results(@Nullable Object nested, int count) {
            values = new Object[count];
            Object rest = nested;
            for (int i = 0; i < count - 1; i++) {
                Pair<?, ?> pair = Casts.as(rest);
                values[i] = pair.first();
                rest = pair.second();
            }
            values[count - 1] = rest;
        }

        @SuppressWarnings("TypeParameterUnusedInFormals")
        public <V> V get(int index) {
            return Casts.as(values[index]);
        }
    }

    public static TypedAggregation<?, ?> of(Aggregator<?, ?> aggregator) {
        return (TypedAggregation<?, ?>) Checks.present(aggregator, "aggregator");
    }

    public static <T, R> Aggregator<T, R> mapping(Fn<?, ?> valueFn, Aggregator<?, ?> aggregator) {
        return of(aggregator).wrap(Mapped.class, Checks.present(valueFn, "valueFn"));
    }

    public static <T, R> Aggregator<T, R> filtering(Pred<?> test, Aggregator<?, ?> aggregator) {
        return of(aggregator).wrap(Filtered.class, Checks.present(test, "test"));
    }

    public static <T, R> Aggregator<T, R> zip(List<Aggregator<?, ?>> parts, Fn<Results, R> combine) {
        int count = parts.size();
        TypedAggregation<?, ?> rest = of(parts.get(count - 1));
        for (int i = count - 2; i >= 0; i--) {
            rest = of(parts.get(i)).pairedWith(rest);
        }
        return Casts.as(rest.andThen(nested -> combine.apply(new Results(nested, count))));
    }

    @Override
    public <S extends @Nullable Object> Aggregator<T, S> andThen(Fn<? super R, ? extends S> resultFn) {
        return wrap(Finished.class, Checks.present(resultFn, "resultFn"));
    }

    private <U, S> Aggregator<U, S> wrap(Class<? extends Accumulators> template, Serializable function) {
        return new TypedAggregation<>(new Composite(template, function, List.of(aggregation)), combines);
    }

    private TypedAggregation<?, ?> pairedWith(TypedAggregation<?, ?> other) {
        return new TypedAggregation<>(
                new Composite(Paired.class, null, List.of(aggregation, other.aggregation)), combines && other.combines);
    }
}
