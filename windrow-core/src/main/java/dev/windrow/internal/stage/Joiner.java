package dev.windrow.internal.stage;

import dev.windrow.internal.expression.Expression;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A join's kind and its function: an {@code Fn3} for a cogroup, an {@code Fn2} of the two sides otherwise.
 *
 * @param lifted the function as an expression of its parameters, if that is known
 */
public record Joiner(
        Kind kind, Serializable function, @Nullable Expression lifted) implements Serializable {
    public Joiner(Kind kind, Serializable function) {
        this(kind, function, null);
    }

    /** Whether its function must be called with objects, so that batches cannot take the join. */
    public boolean takesObjects() {
        return kind == Kind.COGROUP || (kind.pairs() && lifted == null);
    }

    /** The most heap that the planner must allow for a table of rows that take so many bytes when encoded. */
    public static long tableBytes(long encodedBytes, long rows) {
        return 4 * encodedBytes + 96 * rows;
    }

    /** Which rows a join gives. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        OUTER,
        SEMI,
        ANTI,
        COGROUP;

        /** Whether left values without a match are in the result. */
        public boolean keepsLeft() {
            return this == LEFT || this == OUTER || this == ANTI || this == COGROUP;
        }

        /** Whether right values without a match are in the result. */
        public boolean keepsRight() {
            return this == RIGHT || this == OUTER || this == COGROUP;
        }

        /** Whether matching values are given in pairs. */
        public boolean pairs() {
            return this == INNER || this == LEFT || this == RIGHT || this == OUTER;
        }
    }
}
