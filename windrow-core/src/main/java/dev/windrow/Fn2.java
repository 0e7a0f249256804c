package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of two arguments. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn2<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second) throws Exception;
}
