package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function that gives a {@code long} without boxing it. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface ToLongFn<T extends @Nullable Object> extends Serializable {
    long apply(T value) throws Exception;
}
