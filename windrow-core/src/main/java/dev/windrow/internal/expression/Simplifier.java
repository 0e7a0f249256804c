package dev.windrow.internal.expression;

import static dev.windrow.internal.expression.Expressions.FALSE;
import static dev.windrow.internal.expression.Expressions.TRUE;
import static dev.windrow.internal.expression.Expressions.checked;
import static dev.windrow.internal.expression.Expressions.conditional;
import static dev.windrow.internal.expression.Expressions.is;
import static dev.windrow.internal.expression.Expressions.not;
import static dev.windrow.internal.expression.Expressions.test;
import static dev.windrow.internal.expression.Expressions.withOperands;

import dev.windrow.internal.base.Beans;
import dev.windrow.internal.expression.Expression.Call;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expression.Field;
import dev.windrow.internal.expression.Expression.Operation;
import dev.windrow.internal.schema.ColumnNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rewrites of one field, record, operation or call whose operands are simple already. */
final class Simplifier {
    private Simplifier() {}

    static Expression simplify(Expression node) {
        List<Expression> operands = node.operands();
        // A user's function may never be called with its constant, and executors may have another locale.
        boolean constant = !(node instanceof Construct
                || node instanceof Field
                || is(node, Operator.OPTIONAL_OF)
                || is(node, Operator.APPLY)
                || is(node, Operator.FORMAT));
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i) instanceof Checked checked && i < Failures.alwaysEvaluated(node)) {
                List<Expression> bare = new ArrayList<>(operands);
                bare.set(i, checked.value());
                return checked(checked.check(), withOperands(node, bare));
            }
            constant &= operands.get(i) instanceof Constant;
        }
        Expression simpler = constant ? fold(node) : null;
        if (simpler != null) {
            return simpler;
        }
        if (operands.size() == 1 && operands.get(0) instanceof Conditional choice && opens(node, choice)) {
            return conditional(
                    choice.test(),
                    withOperands(node, List.of(choice.then())),
                    withOperands(node, List.of(choice.otherwise())));
        }
        if (node instanceof Field field && field.record() instanceof Construct record) {
            return checked(record, record.operands().get(field.index()));
        }
        if (node instanceof Field field && Expressions.changesRow(field.record())) {
            return ofChangedRow(field, field.record());
        }
        return node instanceof Operation operation ? operation(operation) : node;
    }

    /** A name that only resembles the changed one could stand for either column. */
    private static Expression ofChangedRow(Field column, Expression change) {
        String changed = Expressions.changedColumn(change);
        if (ColumnNames.distance(changed, column.name()) == ColumnNames.UNRELATED) {
            return checked(change, Expressions.column(change.operands().get(0), column.name(), column.type()));
        } else if (!is(change, Operator.WITH) || !changed.equals(column.name())) {
            return column;
        }
        Expression value = change.operands().get(2);
        boolean asItIs = column.type() == Void.class
                || (column.type().isAssignableFrom(value.type())
                        && !value.type().isEnum());
        return asItIs ? checked(change, value) : column;
    }

    /** Null if it throws, which it must then do for each row that reaches it, or gives what cannot be a constant. */
    private static @Nullable Expression fold(Expression node) {
        try {
            Object value = Interpreter.evaluate(node);
            if (value == null || node.type().isPrimitive()) {
                return new Constant(value, node.type());
            }
            return Values.isValue(value.getClass()) ? Expressions.constant(value) : null;
        } catch (ReflectiveOperationException | RuntimeException e) {
            return null;
        }
    }

    /** Whether the node takes apart what a branch puts together. */
    private static boolean opens(Expression node, Conditional choice) {
        if (!(node instanceof Field
                || is(node, Operator.UNBOX)
                || is(node, Operator.CAST)
                || is(node, Operator.IS_NULL)
                || is(node, Operator.OPTIONAL_VALUE))) {
            return false;
        }
        for (Expression branch : List.of(choice.then(), choice.otherwise())) {
            Expression value = Expressions.unchecked(branch);
            if (value instanceof Construct
                    || value instanceof Constant
                    || is(value, Operator.BOX)
                    || is(value, Operator.OPTIONAL_OF)
                    || (value instanceof Conditional inner && opens(node, inner))) {
                return true;
            }
        }
        return false;
    }

    private static Expression operation(Operation node) {
        Expression a = node.operand(0);
        Expression b = node.operand(node.operands().size() - 1);
        return switch (node.operator()) {
            case NOT -> negation(node, a);
            case AND ->
                a.equals(TRUE) ? b : a.equals(FALSE) || b.equals(TRUE) ? a : b.equals(FALSE) ? checked(a, b) : node;
            case OR ->
                a.equals(FALSE) ? b : a.equals(TRUE) || b.equals(FALSE) ? a : b.equals(TRUE) ? checked(a, b) : node;
            case CAST -> node.type().isAssignableFrom(a.type()) ? a : node;
            case UNBOX -> is(a, Operator.BOX) ? a.operands().get(0) : node;
            case OPTIONAL_VALUE -> is(a, Operator.OPTIONAL_OF) ? a.operands().get(0) : node;
            case IS_NULL -> neverNull(a) ? checked(a, FALSE) : node;
            case EQUALS ->
                Values.isValue(a.type())
                                && Values.isValue(b.type())
                                && !a.type().isAssignableFrom(b.type())
                                && !b.type().isAssignableFrom(a.type())
                        ? checked(b, test(Operator.AND, test(Operator.IS_NULL, a), test(Operator.IS_NULL, b)))
                        : node;
            case OVERRIDES_NOTHING ->
                a instanceof Construct && Beans.overridesNothing(a.type()) ? checked(a, TRUE) : node;
            case READABLE -> a instanceof Field || a instanceof Expression.Parameter ? node : checked(a, TRUE);
            case IS_VALUE -> Values.isValue(a.type()) ? checked(a, TRUE) : node;
            case INSTANCE_OF ->
                b instanceof Constant named && named.value() instanceof Class<?> type && type.isAssignableFrom(a.type())
                        ? Expressions.notNull(a)
                        : node;
            default -> node;
        };
    }

    static boolean neverNull(Expression value) {
        return value.type().isPrimitive()
                || value instanceof Construct
                || value instanceof Call
                || (value instanceof Constant constant && constant.value() != null)
                || is(value, Operator.BOX)
                || is(value, Operator.CONCAT)
                || is(value, Operator.FORMAT)
                || is(value, Operator.SPLIT)
                || Expressions.changesRow(value)
                || is(value, Operator.OPTIONAL_OF);
    }

    private static Expression negation(Operation node, Expression negated) {
        if (!(negated instanceof Operation inner)) {
            return node;
        }
        Expression a = inner.operand(0);
        Expression b = inner.operand(inner.operands().size() - 1);
        // Neither a < b nor a >= b holds for NaN.
        boolean ordered = a.type() == int.class || a.type() == long.class;
        return switch (inner.operator()) {
            case NOT -> a;
            case AND -> test(Operator.OR, not(a), not(b));
            case OR -> test(Operator.AND, not(a), not(b));
            case EQUAL -> test(Operator.NOT_EQUAL, a, b);
            case NOT_EQUAL -> test(Operator.EQUAL, a, b);
            case LESS -> ordered ? test(Operator.GREATER_OR_EQUAL, a, b) : node;
            case LESS_OR_EQUAL -> ordered ? test(Operator.GREATER, a, b) : node;
            case GREATER -> ordered ? test(Operator.LESS_OR_EQUAL, a, b) : node;
            case GREATER_OR_EQUAL -> ordered ? test(Operator.LESS, a, b) : node;
            default -> node;
        };
    }
}
