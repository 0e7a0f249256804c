package dev.windrow.internal.expression;

import dev.windrow.internal.expression.Expression.Operation;
import dev.windrow.internal.expression.Expression.Parameter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code flatMap} gives for a row, which is parameter 0. If {@code when} holds, each element of {@code list}
 * that passes {@code test} gives a {@code result}. In those two, the element is parameter 1.
 */
public record ListElements(Expression when, Expression list, Expression test, Expression result) {
    /** All of a list, as they are. */
    public static ListElements of(Expression list) {
        return new ListElements(Expressions.TRUE, list, Expressions.TRUE, new Parameter(1, Object.class));
    }

    /** Null unless a step's expression was {@link #packed} from one. */
    public static @Nullable ListElements in(@Nullable Expression lifted) {
        return lifted instanceof Operation all && all.operator() == Operator.ELEMENTS
                ? new ListElements(all.operand(0), all.operand(1), all.operand(2), all.operand(3))
                : null;
    }

    /** Whether the function makes the list itself, by a split or by writing it out, so that it is of no user's class. */
    public boolean isMade() {
        Expression made = Expressions.unchecked(list);
        return Expressions.is(made, Operator.SPLIT) || Expressions.is(made, Operator.INDICES);
    }

    public Expression packed() {
        return new Operation(Operator.ELEMENTS, List.class, List.of(when, list, test, result));
    }

    /** With a condition that is asked before its own. */
    public ListElements onlyWhen(Expression earlier) {
        return new ListElements(Expressions.test(Operator.AND, earlier, when), list, test, result);
    }

    /** With a test that is made after its own. */
    public ListElements keeping(Expression later) {
        return new ListElements(when, list, Expressions.test(Operator.AND, test, later), result);
    }

    public ListElements giving(Expression other) {
        return new ListElements(when, list, test, other);
    }
}
