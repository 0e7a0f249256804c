package dev.windrow.internal.expression;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Expression.Call;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expression.Field;
import dev.windrow.internal.expression.Expression.Operation;
import dev.windrow.internal.expression.Expression.Parameter;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds expressions in their simplest form. Constants are folded, what is taken out of a new record, box or Optional
 * is what was put in, and checks move outwards as far as the nearest condition. Nothing that may throw is lost.
 */
public final class Expressions {
    public static final Constant TRUE = new Constant(true, boolean.class);
    public static final Constant FALSE = new Constant(false, boolean.class);
    public static final Constant NULL = new Constant(null, Object.class);

    private Expressions() {}

    public static boolean is(Expression expression, Operator operator) {
        return expression instanceof Operation operation && operation.operator() == operator;
    }

    /** A constant of a reference type. */
    public static Constant constant(@Nullable Object value) {
        return value == null
                ? NULL
                : new Constant(value, value instanceof Enum<?> symbol ? symbol.getDeclaringClass() : value.getClass());
    }

    /** What stands for a component that nothing reads. */
    public static Constant blank(Class<?> type) {
        return new Constant(type == Optional.class ? Optional.empty() : Array.get(Array.newInstance(type, 1), 0), type);
    }

    /** The component of that name. The type of {@code record} must be a record or a bean. */
    public static Expression field(Expression record, String name) {
        List<RecordShape.Component> components = RecordShape.declared(record.type());
        for (int i = 0; i < components.size(); i++) {
            if (components.get(i).name().equals(name)) {
                return simplify(new Field(record, i, name, components.get(i).type()));
            }
        }
        throw new IllegalArgumentException(record.type().getName() + " has no component " + name);
    }

    /** A row's column as a class that is not primitive. */
    public static Expression column(Expression row, String name, Class<?> type) {
        return simplify(new Field(row, Field.COLUMN, name, type));
    }

    public static boolean changesRow(Expression expression) {
        return is(expression, Operator.WITH) || is(expression, Operator.WITHOUT);
    }

    /** The name that a {@code WITH} or a {@code WITHOUT} is given. */
    public static String changedColumn(Expression change) {
        return String.valueOf(((Constant) change.operands().get(1)).value());
    }

    public static Expression construct(Class<?> record, List<Expression> components) {
        return simplify(new Construct(record, List.copyOf(components)));
    }

    public static Expression call(PureMethod method, List<Expression> operands) {
        return simplify(new Call(method, List.copyOf(operands)));
    }

    public static Expression operation(Operator operator, Class<?> type, Expression... operands) {
        return simplify(new Operation(operator, type, List.of(operands)));
    }

    /** An operation that gives a boolean. */
    public static Expression test(Operator operator, Expression... operands) {
        return operation(operator, boolean.class, operands);
    }

    public static Expression not(Expression test) {
        return test(Operator.NOT, test);
    }

    public static Expression notNull(Expression value) {
        return not(test(Operator.IS_NULL, value));
    }

    /** Boxes, unboxes, converts or casts, as needed. */
    public static Expression as(Class<?> type, Expression value) {
        Class<?> from = value.type();
        if (from == type) {
            return value;
        } else if (from.isPrimitive()) {
            return type.isPrimitive()
                    ? operation(Operator.CONVERT, type, value)
                    : as(type, operation(Operator.BOX, Values.boxed(from), value));
        } else if (!type.isPrimitive()) {
            return operation(Operator.CAST, type, value);
        }
        Class<?> primitive = Values.unboxed(from).isPrimitive() ? Values.unboxed(from) : type;
        return as(type, operation(Operator.UNBOX, primitive, as(Values.boxed(primitive), value)));
    }

    /** The content of an Optional, or null, with its class where a record's component declares it. */
    public static Expression optionalValue(Expression optional) {
        Class<?> type = Object.class;
        if (optional instanceof Field field
                && RecordShape.declared(field.record().type())
                                .get(field.index())
                                .genericType()
                        instanceof ParameterizedType generic
                && generic.getRawType() == Optional.class
                && generic.getActualTypeArguments()[0] instanceof Class<?> content) {
            type = content;
        }
        return operation(Operator.OPTIONAL_VALUE, type, optional);
    }

    public static Expression conditional(Expression test, Expression then, Expression otherwise) {
        if (test instanceof Checked checked) {
            return checked(checked.check(), conditional(checked.value(), then, otherwise));
        } else if (test instanceof Constant) {
            return test.equals(TRUE) ? then : otherwise;
        } else if (then.equals(otherwise)) {
            return checked(test, then);
        } else if (then.type() == boolean.class) {
            if (otherwise instanceof Constant) {
                return otherwise.equals(FALSE) ? test(Operator.AND, test, then) : test(Operator.OR, not(test), then);
            } else if (then instanceof Constant) {
                return then.equals(TRUE)
                        ? test(Operator.OR, test, otherwise)
                        : test(Operator.AND, not(test), otherwise);
            }
        }
        Expression joined = Branches.joined(test, then, otherwise);
        if (joined != null) {
            return joined;
        } else if (is(test, Operator.NOT)) {
            return conditional(test.operands().get(0), otherwise, then);
        } else if (then.type() == otherwise.type() && isBoxed(then) && isBoxed(otherwise)) {
            Class<?> primitive = Values.unboxed(then.type());
            return as(then.type(), conditional(test, as(primitive, then), as(primitive, otherwise)));
        }
        Class<?> type = isNull(then)
                ? otherwise.type()
                : isNull(otherwise) || then.type() == otherwise.type() ? then.type() : Object.class;
        return new Conditional(test, then, otherwise, type);
    }

    private static boolean isBoxed(Expression expression) {
        Expression value = unchecked(expression);
        return is(value, Operator.BOX)
                || (value instanceof Constant && !isNull(value) && Values.unboxed(value.type()) != value.type());
    }

    private static boolean isNull(Expression expression) {
        return unchecked(expression) instanceof Constant constant && constant.value() == null;
    }

    /** The value without the checks in front of it, for a caller that has dealt with them. */
    public static Expression unchecked(Expression expression) {
        return expression instanceof Checked checked ? unchecked(checked.value()) : expression;
    }

    /** Gives {@code value}, but throws if {@code evaluated} does. Keeps only the parts of that which may throw. */
    public static Expression checked(Expression evaluated, Expression value) {
        return checked(List.of(evaluated), value);
    }

    public static Expression checked(List<Expression> evaluated, Expression value) {
        if (evaluated.isEmpty()) {
            return value;
        }
        List<Expression> checks = Failures.checksMissingFrom(value, evaluated);
        Expression result = value;
        for (int i = checks.size() - 1; i >= 0; i--) {
            result = new Checked(checks.get(i), result);
        }
        return result;
    }

    /** Calls a function: puts the arguments for its parameters, and throws if any does, even an unused one. */
    public static Expression apply(Expression function, List<Expression> arguments) {
        return checked(arguments, substitute(function, arguments));
    }

    /** Puts the arguments for the parameters. What an argument may throw is kept only where it is used. */
    public static Expression substitute(Expression expression, List<Expression> arguments) {
        if (expression instanceof Parameter parameter) {
            return as(parameter.type(), arguments.get(parameter.index()));
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            operands.add(substitute(operand, arguments));
        }
        return withOperands(expression, operands);
    }

    /** The same node over other operands, simplified. */
    public static Expression withOperands(Expression expression, List<Expression> operands) {
        if (expression instanceof Field field) {
            return simplify(new Field(operands.get(0), field.index(), field.name(), field.type()));
        } else if (expression instanceof Construct) {
            return construct(expression.type(), operands);
        } else if (expression instanceof Operation operation) {
            return simplify(new Operation(operation.operator(), operation.type(), List.copyOf(operands)));
        } else if (expression instanceof Call call) {
            return call(call.method(), operands);
        } else if (expression instanceof Conditional) {
            return conditional(operands.get(0), operands.get(1), operands.get(2));
        }
        return expression instanceof Checked ? checked(operands.get(0), operands.get(1)) : expression;
    }

    /** The terms of {@code a && b && c}, in order. Each is evaluated only if those before it hold. */
    public static List<Expression> conjuncts(Expression test) {
        List<Expression> terms = new ArrayList<>();
        if (test instanceof Checked checked) {
            terms.addAll(conjuncts(checked.value()));
            terms.set(0, checked(checked.check(), terms.get(0)));
        } else if (is(test, Operator.AND)) {
            terms.addAll(conjuncts(test.operands().get(0)));
            terms.addAll(conjuncts(test.operands().get(1)));
        } else {
            terms.add(test);
        }
        return terms;
    }

    /** Whether it has more nodes than that, counting a shared one each time. Takes no more steps than the limit. */
    public static boolean isLargerThan(Expression expression, int nodes) {
        return size(expression, nodes) > nodes;
    }

    /** The number of nodes, or one more than the limit. */
    public static int size(Expression expression, int limit) {
        return limit - spend(expression, limit);
    }

    private static int spend(Expression expression, int budget) {
        int left = budget - 1;
        for (Expression operand : expression.operands()) {
            if (left >= 0) {
                left = spend(operand, left);
            }
        }
        return left;
    }

    private static Expression simplify(Expression node) {
        return Simplifier.simplify(node);
    }
}
