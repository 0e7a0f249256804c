package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.RowFilters;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Interpreter;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.ScanFilter.Comparison;
import dev.windrow.internal.scan.ValueSet;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a test of a row into a filter that keeps every row for which the test gives true. */
final class ScanFilters {
    /** The classes whose {@code compareTo}, {@code isBefore} and {@code isAfter} follow the order of files' bounds. */
    private static final Set<Class<?>> ORDERED = Set.of(
            String.class,
            BigDecimal.class,
            Integer.class,
            Long.class,
            LocalDate.class,
            LocalTime.class,
            LocalDateTime.class,
            Instant.class);

    private ScanFilters() {}

    static ScanFilter of(Expression checked) {
        Expression test = Expressions.unchecked(checked);
        List<Expression> operands = test.operands();
        if (test instanceof Expression.Constant) {
            return test.equals(Expressions.FALSE) ? ScanFilter.or() : ScanFilter.all();
        } else if (Expressions.is(test, Operator.AND)) {
            return ScanFilter.and(of(operands.get(0)), of(operands.get(1)));
        } else if (Expressions.is(test, Operator.OR)) {
            return ScanFilter.or(of(operands.get(0)), of(operands.get(1)));
        }
        boolean negated = Expressions.is(test, Operator.NOT);
        ScanFilter filter = simple(negated ? operands.get(0) : test, negated);
        return filter == null ? ofOneColumn(test) : filter;
    }

    private static @Nullable ScanFilter simple(Expression test, boolean negated) {
        List<String> flag = column(test);
        if (flag != null) {
            return ScanFilter.in(flag, List.of(!negated), false);
        } else if (test instanceof Expression.Call call) {
            return ofCall(call, negated);
        }
        if (!(test instanceof Expression.Operation operation)) {
            return null;
        }
        Expression left = operation.operand(0);
        Expression right = operation.operand(operation.operands().size() - 1);
        List<String> column = column(left);
        return switch (operation.operator()) {
            case READABLE -> column == null || !negated ? ScanFilter.all() : RowFilters.unreadable(column, left.type());
            case IS_NULL -> column == null ? null : negated ? ScanFilter.notNull(column) : ScanFilter.isNull(column);
            case EQUALS -> column == null ? equal(right, left, negated) : equal(left, right, negated);
            case IN ->
                !negated && constant(right) instanceof Set<?> members && column != null
                        ? in(column, left.type(), members)
                        : null;
            case EQUAL -> compare(left, Comparison.EQUAL, right, negated);
            case NOT_EQUAL -> compare(left, Comparison.NOT_EQUAL, right, negated);
            case LESS -> compare(left, Comparison.LESS, right, negated);
            case LESS_OR_EQUAL -> compare(left, Comparison.AT_MOST, right, negated);
            case GREATER -> compare(left, Comparison.GREATER, right, negated);
            case GREATER_OR_EQUAL -> compare(left, Comparison.AT_LEAST, right, negated);
            default -> null;
        };
    }

    private static @Nullable ScanFilter ofCall(Expression.Call call, boolean negated) {
        List<Expression> operands = call.operands();
        if (!comparesAlike(call)) {
            return null;
        }
        List<String> column = column(operands.get(0));
        return switch (call.method().name()) {
            case "isBefore" -> compare(operands.get(0), Comparison.LESS, operands.get(1), negated);
            case "isAfter" -> compare(operands.get(0), Comparison.GREATER, operands.get(1), negated);
            case "isEqual" -> compare(operands.get(0), Comparison.EQUAL, operands.get(1), negated);
            case "startsWith" ->
                !negated && column != null && constant(operands.get(1)) instanceof String prefix
                        ? ScanFilter.startsWith(column, prefix, false)
                        : null;
            default -> null;
        };
    }

    private static boolean comparesAlike(Expression.Call call) {
        List<Expression> operands = call.operands();
        return operands.size() == 2
                && operands.get(0).type() == operands.get(1).type()
                && ORDERED.contains(Values.boxed(operands.get(0).type()));
    }

    private static @Nullable ScanFilter compare(Expression left, Comparison how, Expression right, boolean negated) {
        if (left instanceof Expression.Constant && !(right instanceof Expression.Constant)) {
            return compare(right, mirrored(how), left, negated);
        }
        Object constant = constant(right);
        if (left instanceof Expression.Call call
                && (call.method().name().equals("compareTo")
                        || call.method().name().equals("compare"))
                && comparesAlike(call)
                && Objects.equals(constant, 0)) {
            return compare(call.operands().get(0), how, call.operands().get(1), negated);
        }
        List<String> column = column(left);
        boolean floating = constant instanceof Double || constant instanceof Float;
        if (column == null || constant == null || (floating && Double.isNaN(((Number) constant).doubleValue()))) {
            return null;
        }
        ScanFilter filter = ScanFilter.compare(column, negated ? opposite(how) : how, constant, false);
        return negated && floating ? ScanFilter.or(filter, ScanFilter.isNaN(column)) : filter;
    }

    private static Comparison mirrored(Comparison how) {
        return switch (how) {
            case LESS -> Comparison.GREATER;
            case AT_MOST -> Comparison.AT_LEAST;
            case AT_LEAST -> Comparison.AT_MOST;
            case GREATER -> Comparison.LESS;
            case EQUAL, NOT_EQUAL -> how;
        };
    }

    private static Comparison opposite(Comparison how) {
        return switch (how) {
            case LESS -> Comparison.AT_LEAST;
            case AT_MOST -> Comparison.GREATER;
            case AT_LEAST -> Comparison.LESS;
            case GREATER -> Comparison.AT_MOST;
            case EQUAL -> Comparison.NOT_EQUAL;
            case NOT_EQUAL -> Comparison.EQUAL;
        };
    }

    private static @Nullable ScanFilter equal(Expression value, Expression other, boolean negated) {
        List<String> column = column(value);
        Object constant = constant(other);
        if (column == null || constant == null) {
            return null;
        } else if (!negated) {
            return in(column, value.type(), Set.of(constant));
        }
        // Two decimals that compare as equal may still differ.
        boolean oneForm = value.type().isEnum() || (ORDERED.contains(value.type()) && value.type() != BigDecimal.class);
        return oneForm && value.type().isInstance(constant)
                ? ScanFilter.compare(column, Comparison.NOT_EQUAL, constant, true)
                : null;
    }

    private static @Nullable ScanFilter in(List<String> column, Class<?> type, Set<?> members) {
        List<Object> constants = new ArrayList<>();
        for (Object member : members) {
            if (type.isInstance(member)) {
                constants.add(member);
            }
        }
        boolean keepsNull = constants.size() < members.size();
        return type.isEnum() || type == Boolean.class || ORDERED.contains(type)
                ? ScanFilter.in(column, constants, keepsNull)
                : null;
    }

    private static @Nullable Object constant(Expression expression) {
        return expression instanceof Expression.Constant constant ? constant.value() : null;
    }

    /** The path of the column whose value this is, if need be as a wider number. An Optional itself is no column. */
    static @Nullable List<String> column(Expression value) {
        if (Expressions.is(value, Operator.BOX) || Expressions.is(value, Operator.UNBOX) || isWidening(value)) {
            return column(value.operands().get(0));
        }
        List<String> path = path(value);
        return path == null
                        || path.isEmpty()
                        || !(Values.isValue(value.type())
                                || RecordShape.has(value.type())
                                || (value instanceof Expression.Field field && field.isColumn()))
                ? null
                : path;
    }

    private static boolean isWidening(Expression value) {
        if (!Expressions.is(value, Operator.CONVERT)) {
            return false;
        }
        Class<?> from = value.operands().get(0).type();
        Class<?> to = value.type();
        return from == float.class
                ? to == double.class
                : (from == int.class || from == short.class || from == byte.class)
                        && (to == long.class || to == int.class);
    }

    private static @Nullable List<String> path(Expression value) {
        if (value instanceof Expression.Field field) {
            List<String> parent = path(field.record());
            return parent == null
                    ? null
                    : new FieldPath(0, parent).child(field.name()).names();
        } else if (Expressions.is(value, Operator.OPTIONAL_VALUE)) {
            return path(value.operands().get(0));
        }
        return value instanceof Expression.Parameter row && row.index() == 0 ? List.of() : null;
    }

    /** Any other test of one column can still be tried on a directory's value or a dictionary's entries. */
    private static ScanFilter ofOneColumn(Expression test) {
        Set<Expression> read = new HashSet<>();
        Expression ofValue = onParameter(test, read);
        Expression value = read.size() == 1 ? read.iterator().next() : null;
        List<String> column = value == null ? null : column(value);
        if (value == null
                || column == null
                || value.type().isEnum()
                || RecordShape.has(value.type())
                || value.type() == Void.class
                || value.type() == Row.class) {
            return ScanFilter.all();
        }
        ValueTest check = new ValueTest(ofValue, Values.boxed(value.type()));
        return ScanFilter.matching(
                column, check, "passes a test", !value.type().isPrimitive() && check.holds(null, false));
    }

    private static Expression onParameter(Expression expression, Set<Expression> read) {
        if (path(expression) != null) {
            read.add(expression);
            return new Expression.Parameter(0, expression.type());
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            operands.add(onParameter(operand, read));
        }
        return Expressions.withOperands(expression, operands);
    }

    private record ValueTest(Expression test, Class<?> type) implements ValueSet.Check {
        @Override
        public boolean keeps(Object value) {
            return !type.isInstance(value) || holds(value, true);
        }

        boolean holds(@Nullable Object value, boolean ifThrown) {
            try {
                return Objects.equals(Interpreter.evaluate(test, new Object[] {value}), true);
            } catch (ReflectiveOperationException | RuntimeException e) {
                return ifThrown;
            }
        }
    }
}
