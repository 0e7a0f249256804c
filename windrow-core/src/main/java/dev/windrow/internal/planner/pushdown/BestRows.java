package dev.windrow.internal.planner.pushdown;

import dev.windrow.Fn;
import dev.windrow.Fn2;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Failures;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.order.SortOrder;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the aggregations that keep a key's first rows in some order, however they were written, and has those kept encoded. */
final class BestRows {
    /** Their comparisons agree with their sort keys. Those of doubles and strings do not. */
    private static final Set<Class<?>> ORDERED =
            Set.of(Long.class, Integer.class, BigDecimal.class, LocalDate.class, LocalDateTime.class, Instant.class);

    private BestRows() {}

    /** The same aggregation of values of this shape, or null if it is of another kind or does better as it is. */
    static Aggregation.@Nullable Encoded of(Aggregation aggregation, Expression shape, Functions functions) {
        boolean record = shape instanceof Expression.Construct;
        if (!record && shape.type() != Row.class && !Values.isValue(shape.type())) {
            return null;
        } else if (aggregation instanceof Aggregation.Required required
                && required.inner() instanceof Aggregation.Least least
                && least.order().onBytes()
                && (record || !least.order().isNatural())) {
            return new Aggregation.Encoded(1, true, false, least.order());
        } else if (aggregation instanceof Aggregation.Smallest smallest
                && smallest.k() > 0
                && smallest.order().onBytes()) {
            return new Aggregation.Encoded(smallest.k(), false, false, smallest.order());
        } else if (aggregation == Aggregation.Simple.FIRST) {
            return new Aggregation.Encoded(1, true, false, order(new Tie(), new Expression.Constant(0, int.class)));
        }
        return record && functions.isPlain(shape.type()) && aggregation instanceof Aggregation.Reduce reduce
                ? choosing(reduce, shape.type())
                : null;
    }

    private static SortOrder order(Fn<Object, ?> keyFn, Expression lifted) {
        return SortOrder.byKey(keyFn).withLifted(function -> lifted);
    }

    /** Takes a reducer that picks one of two records by one component, as {@code a.time() > b.time() ? a : b} does. */
    private static Aggregation.@Nullable Encoded choosing(Aggregation.Reduce reduce, Class<?> type) {
        if (reduce.lifted() == null || !type.isRecord() || !RecordShape.isOpen(type)) {
            return null;
        }
        Expression left = new Expression.Parameter(0, type);
        Expression lifted = Expressions.substitute(reduce.lifted(), List.of(left, new Expression.Parameter(1, type)));
        if (!(Expressions.unchecked(lifted) instanceof Expression.Conditional choice)) {
            return null;
        }
        int then = parameter(choice.then());
        if (then < 0 || parameter(choice.otherwise()) != 1 - then) {
            return null;
        }

        List<RecordShape.Component> components = RecordShape.declared(type);
        for (int i = 0; i < components.size(); i++) {
            List<String> path = List.of(components.get(i).name());
            Boolean less = holds(choice.test(), path, -1);
            Boolean tied = holds(choice.test(), path, 0);
            if (less != null
                    && tied != null
                    && !less.equals(holds(choice.test(), path, 1))
                    && ORDERED.contains(Values.boxed(components.get(i).type()))
                    && !Failures.mayThrow(
                            lifted,
                            field -> !field.names().isEmpty() && !field.names().equals(path))) {
                Expression key = Expressions.field(left, path.get(0));
                SortOrder order = order(new Compared(type, i, reduce.reducer()), present(key));
                return new Aggregation.Encoded(
                        1, true, tied != (then == 0), less == (then == 0) ? order : order.reversed());
            }
        }
        return null;
    }

    private static Expression present(Expression key) {
        return key.type().isPrimitive()
                ? key
                : Expressions.checked(Expressions.test(Operator.REQUIRE, Expressions.notNull(key)), key);
    }

    private static int parameter(Expression value) {
        FieldPath path = FieldPath.of(Expressions.unchecked(value));
        return path != null && path.names().isEmpty() ? path.parameter() : -1;
    }

    /** The test's result where the component of the first record compares so with that of the second, or null if that does not settle it. */
    private static @Nullable Boolean holds(Expression checked, List<String> component, int sign) {
        Expression test = Expressions.unchecked(checked);
        if (Expressions.is(test, Operator.NOT)) {
            Boolean opposite = holds(test.operands().get(0), component, sign);
            return opposite == null ? null : !opposite;
        }

        Expression compared = test;
        String relation = name(test);
        if (test.operands().size() == 2
                && test.operands().get(1).equals(new Expression.Constant(0, int.class))
                && Set.of("compare", "compareTo").contains(name(test.operands().get(0)))) {
            compared = test.operands().get(0);
        }
        List<Expression> operands = compared.operands();
        int first = operands.size() == 2 ? source(operands.get(0), component) : -1;
        if (first < 0 || source(operands.get(1), component) != 1 - first) {
            return null;
        }

        int order = first == 0 ? sign : -sign;
        return switch (relation) {
            case "LESS", "isBefore" -> order < 0;
            case "LESS_OR_EQUAL" -> order <= 0;
            case "GREATER", "isAfter" -> order > 0;
            case "GREATER_OR_EQUAL" -> order >= 0;
            default -> null;
        };
    }

    private static String name(Expression node) {
        return node instanceof Expression.Call call
                ? call.method().name()
                : node instanceof Expression.Operation operation
                        ? operation.operator().name()
                        : "";
    }

    /** The parameter whose component the operand is, or -1. */
    private static int source(Expression operand, List<String> component) {
        FieldPath path = FieldPath.of(
                Expressions.is(operand, Operator.UNBOX) ? operand.operands().get(0) : operand);
        return path != null && path.names().equals(component) ? path.parameter() : -1;
    }

    /** All rows have the same key, so the earliest wins. */
    private record Tie() implements Fn<Object, Object> {
        @Override
        public Object apply(Object row) {
            return 0;
        }
    }

    /** The component that a reducer compares. If it is null, the reducer is called so that it throws. */
    private record Compared(Class<?> type, int index, Fn2<?, ?, ?> reducer) implements Fn<Object, Object> {
        @Override
        public Object apply(Object row) throws Exception {
            Object key;
            try {
                key = RecordShape.of(type).components().get(index).get(row);
            } catch (Throwable e) {
                throw Failure.of(e);
            }
            if (key == null) {
                reducer.apply(Casts.as(row), Casts.as(row));
            }
            return Objects.requireNonNull(key);
        }
    }
}
