package dev.windrow.internal.planner.pushdown;

import dev.windrow.Fn;
import dev.windrow.Fn2;
import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Commutativity;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.stage.Aggregation;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Splits a reducer that works on each component of a record by itself into one aggregation for each. Those run on
 * vectors and keep words, where the record would be built for every row.
 */
final class FieldReducers {
    private final Functions functions;

    private final Class<?> type;

    private FieldReducers(Functions functions, Class<?> type) {
        this.functions = functions;
        this.type = type;
    }

    /** The same reduction of values of this shape, which is returned as it is if it cannot be split. */
    static Aggregation split(Aggregation.Reduce reduce, Expression shape, Functions functions) {
        Expression lifted = reduce.lifted();
        if (lifted instanceof Expression.Construct
                && shape instanceof Expression.Construct
                && lifted.type() == shape.type()
                && !shape.operands().isEmpty()
                && functions.isPlain(shape.type())
                && RecordShape.isOpen(shape.type())
                && Commutativity.holds(lifted)) {
            Aggregation parts = new FieldReducers(functions, shape.type()).from(0, lifted, shape);
            return parts == null ? reduce : new Aggregation.Finished(new Assembler(shape.type()), parts);
        }
        return reduce;
    }

    /** The components from one on, as a chain of pairs. */
    private @Nullable Aggregation from(int index, Expression lifted, Expression shape) {
        Expression result = lifted.operands().get(index);
        Expression step =
                Expressions.is(result, Operator.BOX) ? result.operands().get(0) : result;
        Fn2<?, ?, ?> own = reducerOf(step);
        if (own == null || Values.boxed(shape.operands().get(index).type()) != Values.boxed(step.type())) {
            return null;
        }
        Expression field = Expressions.field(
                new Expression.Parameter(0, type),
                RecordShape.of(type).components().get(index).name());
        Aggregation first = new Aggregation.Mapped(
                new Getter(type, index),
                new Aggregation.Reduce(own, functions.expression(own)),
                Expressions.as(Values.boxed(step.type()), field));
        if (index + 1 == shape.operands().size()) {
            return first;
        }
        Aggregation rest = from(index + 1, lifted, shape);
        return rest == null ? null : new Aggregation.Paired(first, rest);
    }

    private static @Nullable Fn2<?, ?, ?> reducerOf(Expression step) {
        String name = step instanceof Expression.Call call
                ? call.method().signature()
                : Expressions.is(step, Operator.ADD) ? step.type().getName() : "";
        return switch (name) {
            case "long" -> (Fn2<Long, Long, Long>) Long::sum;
            case "int" -> (Fn2<Integer, Integer, Integer>) Integer::sum;
            case "double" -> (Fn2<Double, Double, Double>) Double::sum;
            case "BigDecimal.add(BigDecimal)" -> (Fn2<BigDecimal, BigDecimal, BigDecimal>) BigDecimal::add;
            case "Math.min(long,long)" -> (Fn2<Long, Long, Long>) Math::min;
            case "Math.max(long,long)" -> (Fn2<Long, Long, Long>) Math::max;
            case "Math.min(int,int)" -> (Fn2<Integer, Integer, Integer>) Math::min;
            case "Math.max(int,int)" -> (Fn2<Integer, Integer, Integer>) Math::max;
            case "Math.min(double,double)" -> (Fn2<Double, Double, Double>) Math::min;
            case "Math.max(double,double)" -> (Fn2<Double, Double, Double>) Math::max;
            default -> null;
        };
    }

    private record Getter(Class<?> type, int index) implements Fn<Object, Object> {
        @Override
        public Object apply(Object record) {
            try {
                return Casts.as(RecordShape.of(type).components().get(index).get(record));
            } catch (Throwable e) {
                throw Failure.of(e);
            }
        }
    }

    private record Assembler(Class<?> type) implements Fn<Object, Object> {
        @Override
        public Object apply(Object chain) {
            RecordShape shape = RecordShape.of(type);
            @Nullable Object[] parts = new Object[shape.components().size()];
            Object rest = chain;
            for (int i = 0; i < parts.length - 1; i++) {
                Pair<?, ?> pair = Casts.as(rest);
                parts[i] = pair.first();
                rest = pair.second();
            }
            parts[parts.length - 1] = rest;
            try {
                return shape.construct(parts);
            } catch (Throwable e) {
                throw Failure.of(e);
            }
        }
    }
}
