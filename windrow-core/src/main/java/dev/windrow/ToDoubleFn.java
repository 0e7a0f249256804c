package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function that gives a {@code double} without boxing it. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface ToDoubleFn<T extends @Nullable Object> extends Serializable {
    double apply(T value) throws Exception;
}
