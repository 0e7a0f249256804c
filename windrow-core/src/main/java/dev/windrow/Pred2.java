package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A test of two values. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Pred2<A extends @Nullable Object, B extends @Nullable Object> extends Serializable {
    boolean test(A first, B second) throws Exception;
}
