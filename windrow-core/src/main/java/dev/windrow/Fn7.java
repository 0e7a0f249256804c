package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of seven arguments. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn7<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                D extends @Nullable Object,
                E extends @Nullable Object,
                F extends @Nullable Object,
                G extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second, C third, D fourth, E fifth, F sixth, G seventh) throws Exception;
}
