package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of five arguments. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn5<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object,
                E extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second, C third, D fourth, E fifth) throws Exception;
}
