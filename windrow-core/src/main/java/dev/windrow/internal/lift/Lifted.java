package dev.windrow.internal.lift;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.FieldPath;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a function.
 *
 * @param expression what it computes, which may be a call of the function itself, or null if it is opaque
 * @param reads all that it can observe of its arguments, opaque or not; an argument that escapes is read whole
 * @param reason why it is opaque or must be called, such as {@code Job.java:12: has a loop}, or empty
 */
public record Lifted(@Nullable Expression expression, Set<FieldPath> reads, String reason) implements Serializable {
    public boolean isOpaque() {
        return expression == null;
    }
}
