package dev.windrow.internal.flow;

import org.jspecify.annotations.Nullable;

/** Takes the rows that are pushed through a stage. Rows of an unkeyed pipe have a null key. */
@FunctionalInterface
public interface RowSink {
    /** Whatever this throws is a {@code Failure} or an {@code Error}, and the caller must let it pass. */
    void accept(@Nullable Object key, @Nullable Object value);

    /** Takes a value of an {@link Unboxed} kind. */
    default void acceptNumber(@Nullable Object key, int kind, long word) {
        accept(key, Unboxed.box(kind, word));
    }
}
