package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Two values, either of which may be null. */
public record Pair<A extends @Nullable Object, B extends @Nullable Object>(A first, B second) implements Serializable {
    public static <A extends @Nullable Object, B extends @Nullable Object> Pair<A, B> of(A first, B second) {
        return new Pair<>(first, second);
    }

    @Override
    public String toString() {
        return "(" + first + ", " + second + ")";
    }
}
