package dev.windrow.internal.base;

import org.jspecify.annotations.Nullable;

/** The home of unchecked casts. The typed API checks a job, and the engine then moves its rows as objects. */
public final class Casts {
    private Casts() {}

    /** Gives a row back the type, nullness included, that it had in the API. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public static <T> T as(@Nullable Object value) {
        return (T) value;
    }
}
