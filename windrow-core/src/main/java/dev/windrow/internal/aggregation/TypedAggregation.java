package dev.windrow.internal.aggregation;

import dev.windrow.aggregate.Aggregator;
import org.jspecify.annotations.Nullable;

/** An aggregation with the types that the API checks. */
public record TypedAggregation<T extends @Nullable Object, R extends @Nullable Object>(Aggregation aggregation)
        implements Aggregator<T, R> {}
