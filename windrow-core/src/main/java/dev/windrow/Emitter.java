package dev.windrow;

import org.jspecify.annotations.Nullable;

/** Where a {@link DoFn} puts its results. */
@FunctionalInterface
public interface Emitter<T extends @Nullable Object> {
    /** Passes a value on. It may be changed and emitted again, since whatever keeps it takes a copy. */
    void emit(T value);
}
