package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of three arguments. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn3<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second, C third) throws Exception;
}
