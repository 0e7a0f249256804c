package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A test of one value. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Pred<T extends @Nullable Object> extends Serializable {
    boolean test(T value) throws Exception;
}
