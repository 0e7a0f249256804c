package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one argument. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    R apply(T value) throws Exception;
}
