package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Step;
import dev.windrow.schema.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a node's values before any is read. A shape is an expression of the records, boxes and constants that
 * the value is certain to be made of. Each part that is unknown is a parameter of its own, numbered from 1.
 */
final class Shapes {
    /** Composing functions can double an expression at every step. */
    static final int MOST_NODES = 2000;

    private final Functions functions;
    private final Map<Node, Expression> known = new HashMap<>();
    private int unknowns;

    Shapes(Functions functions) {
        this.functions = functions;
    }

    Expression unknown(Class<?> type) {
        return new Expression.Parameter(++unknowns, type);
    }

    /** The shape of a node that was added, with unknown parts that no other expression has. */
    Expression of(Node node) {
        return strip(Objects.requireNonNull(known.get(node)));
    }

    void set(Node node, Expression value) {
        known.put(node, Expressions.isLargerThan(value, MOST_NODES) ? unknown(value.type()) : strip(value));
    }

    /** Works out a node's shape from those of its inputs. */
    void add(Node node) {
        Operation operation = node.operation();
        Class<?> rows = functions.plainRows(operation);
        Expression value = null;
        if (rows == Row.class) {
            value = unknown(rows);
        } else if (rows != null) {
            value = record(rows);
        } else if (operation instanceof Operation.Transform transform && transform.step() instanceof Step.Call call) {
            if (call.effect() == Step.Effect.FILTERS || call.effect() == Step.Effect.SETS_KEY) {
                value = of(node.input());
            } else if (call.atMostOne()) {
                value = apply(call, unknown(Object.class), of(node.input()));
            }
        } else if (operation instanceof Operation.Join join) {
            value = apply(join.joiner(), of(node.input()), of(node.inputs().get(1)));
        } else if (operation instanceof Operation.Arrange
                || (operation instanceof Operation.Transform transform
                        && transform.step() instanceof Step.FilterKeys)) {
            value = of(node.input());
        } else if (operation instanceof Operation.Union && !node.inputs().isEmpty()) {
            value = shared(node.inputs());
        }
        set(node, value == null ? unknown(Object.class) : value);
    }

    private Expression record(Class<?> type) {
        List<Expression> columns = new ArrayList<>();
        for (RecordShape.Component component : RecordShape.declared(type)) {
            columns.add(unknown(component.type()));
        }
        return Expressions.construct(type, columns);
    }

    /** The record that all of these nodes give, or null if there is none. */
    private @Nullable Expression shared(List<Node> branches) {
        Class<?> type = of(branches.get(0)).type();
        for (Node branch : branches) {
            Expression shape = of(branch);
            if (!(shape instanceof Expression.Construct) || shape.type() != type) {
                return null;
            }
        }
        return record(type);
    }

    /** What a step's function gives for a row, or null if that is not known. */
    static @Nullable Expression apply(Step.Call call, Expression key, Expression value) {
        boolean ofPair = call.kind() == Step.Kind.FILTER_PAIRS || call.kind() == Step.Kind.MAP_PAIRS;
        return apply(call.lifted(), ofPair ? List.of(key, value) : List.of(value));
    }

    /** What a join gives for two values, or null if that is not known. */
    @Nullable
    Expression apply(Joiner joiner, Expression left, Expression right) {
        return switch (joiner.kind()) {
            case INNER -> apply(joiner.lifted(), List.of(left, right));
            case LEFT -> apply(joiner.lifted(), List.of(left, optional(right)));
            case RIGHT -> apply(joiner.lifted(), List.of(optional(left), right));
            case SEMI, ANTI -> left;
            case OUTER, COGROUP -> null;
        };
    }

    static @Nullable Expression apply(@Nullable Expression expression, List<Expression> arguments) {
        Expression result = expression == null ? null : Expressions.substitute(expression, arguments);
        return result == null || Expressions.isLargerThan(result, MOST_NODES) ? null : result;
    }

    private Expression optional(Expression value) {
        return Expressions.operation(Operator.OPTIONAL_OF, Optional.class, unknown(value.type()));
    }

    /** Whether a value of this shape is never null. */
    static boolean isPresent(Expression shape) {
        return shape instanceof Expression.Construct || Expressions.is(shape, Operator.BOX);
    }

    private Expression strip(Expression checked) {
        Expression value = Expressions.unchecked(checked);
        if (!isPresent(value)) {
            return value instanceof Expression.Constant ? value : unknown(value.type());
        }
        List<Expression> parts = new ArrayList<>();
        for (Expression part : value.operands()) {
            parts.add(strip(part));
        }
        return Expressions.withOperands(value, parts);
    }
}
