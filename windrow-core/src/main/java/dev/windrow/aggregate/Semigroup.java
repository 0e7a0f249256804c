package dev.windrow.aggregate;

import dev.windrow.Fn2;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * An associative way to add two values, which on unsorted values must be commutative too. In a job it is handed
 * copies, so it may add into an argument and return it. {@link Semigroups} has the usual ones.
 */
@FunctionalInterface
public interface Semigroup<T extends @Nullable Object> extends Fn2<T, T, T> {
    T plus(T left, T right) throws Exception;

    /**
     * Adds one or more values in order. Override it where that is cheaper than repeated {@link #plus}, as when each
     * sum builds a new collection: {@code sum} calls it on batches, and {@code sumLeft} on all of a key's values.
     */
    default T sumAll(Iterator<T> values) throws Exception {
        T sum = values.next();
        while (values.hasNext()) {
            sum = plus(sum, values.next());
        }
        return sum;
    }

    /** The same as {@link #plus}, so that a semigroup serves wherever a reducer does. */
    @Override
    default T apply(T left, T right) throws Exception {
        return plus(left, right);
    }
}
