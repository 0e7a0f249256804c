package dev.windrow.internal.kernel;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.ListElements;
import dev.windrow.internal.expression.Operator;
import org.jspecify.annotations.Nullable;

/** Puts a {@code flatMap} into a program: it gives a row for each element of a list, or for each piece of a text. */
public final class Unnesting {
    private Unnesting() {}

    /** Whether the step needs no file's list, and so may also run on stored rows. */
    public static boolean needsNoFile(@Nullable Expression lifted) {
        ListElements elements = ListElements.in(lifted);
        return elements == null ? Splitting.isSplit(lifted) : elements.isMade();
    }

    /** If it is false, the program must be rewound or given up. */
    public static boolean addTo(BatchProgram program, @Nullable Expression lifted) {
        ListElements elements = ListElements.in(lifted);
        if (elements == null) {
            return Splitting.addTo(program, lifted);
        }
        Expression row = program.value();
        Expression element = filter(program, program.apply(elements.when(), row)) ? unnest(program, elements) : null;
        Expression result = element != null && filter(program, program.apply(elements.test(), row, element))
                ? program.apply(elements.result(), row, element)
                : null;
        if (result == null || buildsBean(result)) {
            return false;
        }
        program.setRow(program.key(), program.check(result));
        return true;
    }

    private static boolean filter(BatchProgram program, @Nullable Expression test) {
        Expression rest = test == null ? null : program.check(test);
        if (rest != null && !rest.equals(Expressions.TRUE)) {
            program.filter(rest);
        }
        return rest != null;
    }

    private static @Nullable Expression unnest(BatchProgram program, ListElements elements) {
        if (Splitting.isSplit(elements.list())) {
            return Splitting.addTo(program, elements.list()) ? program.value() : null;
        }
        Expression list = program.apply(elements.list(), program.value());
        if (list == null) {
            return null;
        }
        Expression rest = program.check(list);
        return Expressions.is(rest, Operator.INDICES)
                ? Repeating.addTo(program, rest.operands().get(0))
                : program.unnest(rest);
    }

    /** The results of one row would each get their own, where the function lets them share one that may be changed. */
    private static boolean buildsBean(Expression node) {
        boolean found = node instanceof Expression.Construct && !node.type().isRecord();
        for (Expression operand : node.operands()) {
            found = found || buildsBean(operand);
        }
        return found;
    }
}
