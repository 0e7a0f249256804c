package dev.windrow;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a value stands among the sorted values of its key. Use it only inside the function that was given it.
 *
 * @see Keyed#mapWindow
 */
public interface ValueWindow<V extends @Nullable Object> {
    /** The value's position, from 1. */
    long rowNumber();

    /**
     * The position of the first value that ties with this one in the sort: 1, 1, 3. It is an error if a step since the
     * sort has replaced the values, because the ordering no longer applies to them.
     */
    long rank();

    /** As {@link #rank}, without gaps: 1, 1, 2. */
    long denseRank();

    /** The value {@code n} places earlier, for 0 to 1,000; empty if there is none. A null value is an error. */
    Optional<V> lag(int n);

    /** The value {@code n} places later, for 0 to 1,000; empty if there is none. A null value is an error. */
    Optional<V> lead(int n);
}
