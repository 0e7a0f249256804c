package dev.windrow.internal.planner.pushdown;

import static dev.windrow.internal.expression.Expressions.FALSE;
import static dev.windrow.internal.expression.Expressions.TRUE;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.logical.LogicalPlan;
import dev.windrow.internal.logical.Node;
import dev.windrow.internal.logical.Operation;
import dev.windrow.internal.stage.Joiner;
import dev.windrow.internal.stage.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A test of a scan's row that holds wherever the row could be observed: where it may pass the filters ahead of it, or
 * make a function throw on the way. It follows the row through every consumer, until a step that may have an effect.
 */
final class RowsWanted {
    /** Bounds the walk, which takes each way through a diamond. */
    private static final int MOST_STEPS = 200;

    private final Shapes shapes;
    private final Map<Node, List<Node>> consumers = new HashMap<>();
    private final Set<Node> roots;
    private int steps;
    private @Nullable CallSite lateFilter;
    private @Nullable Expression finalKey;

    /**
     * A row on its way, over parameter 0, which is the scan's row.
     *
     * @param facts tests that hold if it has come this far
     * @param joined whether it has passed a join
     */
    private record Row(Expression key, Expression value, Set<Expression> facts, boolean joined) {
        Row knowing(Expression fact) {
            Set<Expression> more = new HashSet<>(facts);
            more.add(fact);
            return new Row(key, value, more, joined);
        }
    }

    RowsWanted(LogicalPlan plan, Functions functions) {
        this.shapes = new Shapes(functions);
        this.roots = new HashSet<>(plan.roots());
        for (Node node : plan.nodes()) {
            shapes.add(node);
            consumers.put(node, new ArrayList<>());
            for (Node input : node.inputs()) {
                Objects.requireNonNull(consumers.get(input)).add(node);
            }
        }
    }

    /** Takes what the constructor of the scan's rows checks. */
    Expression of(Node scan, Class<?> rowClass, Expression checks) {
        steps = 0;
        lateFilter = null;
        Expression row = new Expression.Parameter(0, rowClass);
        Expression wanted = throughStep(
                scan, Step.Effect.FILTERS, checks, new Row(shapes.unknown(Object.class), row, Set.of(), false));
        return Expressions.isLargerThan(wanted, Shapes.MOST_NODES) ? TRUE : wanted;
    }

    /** The first filter after a join that had a part in the latest test, if any did. */
    @Nullable
    CallSite lateFilter() {
        return lateFilter;
    }

    /** The key that the row had when it last reached a result of the plan, if it did. */
    @Nullable
    Expression finalKey() {
        return finalKey;
    }

    private Expression after(Node node, Row row) {
        finalKey = roots.contains(node) ? row.key() : finalKey;
        if (roots.contains(node) || ++steps > MOST_STEPS) {
            return TRUE;
        }
        Expression wanted = FALSE;
        for (Node consumer : Objects.requireNonNull(consumers.get(node))) {
            wanted = or(wanted, through(node, consumer, row));
        }
        return wanted;
    }

    private Expression through(Node input, Node node, Row row) {
        Operation operation = node.operation();
        if (operation instanceof Operation.Union
                || (operation instanceof Operation.Arrange arrange && Functions.hashes(arrange))) {
            return after(node, row);
        } else if (operation instanceof Operation.Join join) {
            return throughJoin(input, node, join.joiner(), row);
        } else if (!(operation instanceof Operation.Transform transform)) {
            return TRUE;
        } else if (transform.step() instanceof Step.Call call && call.atMostOne()) {
            Expression result = Shapes.apply(call, row.key(), row.value());
            return result == null ? TRUE : throughStep(node, call.effect(), result, row);
        } else if (transform.step() instanceof Step.KeyFilter filter) {
            Expression test = Shapes.apply(filter.liftedFor(row.key().type()), List.of(row.key()));
            return test == null ? TRUE : throughStep(node, Step.Effect.FILTERS, test, row);
        }
        return TRUE;
    }

    private Expression throughStep(Node node, Step.Effect effect, Expression result, Row before) {
        boolean filters = effect == Step.Effect.FILTERS;
        List<Expression> throwing = new ArrayList<>();
        List<Expression> passing = new ArrayList<>();
        Row row = before;
        for (Expression term : filters ? Expressions.conjuncts(result) : List.of(result)) {
            Expression throwsHere = FALSE;
            Expression checks = Expressions.checked(term, TRUE);
            for (; checks instanceof Expression.Checked checked; checks = checked.value()) {
                Expression safe = passes(checked.check(), row);
                throwsHere = or(throwsHere, safe == null ? TRUE : implied(Expressions.not(safe)));
                row = safe == null ? row : row.knowing(safe);
            }
            throwing.add(throwsHere);
            passing.add(filters ? implied(term) : TRUE);
            if (throwsHere.equals(TRUE)) {
                break;
            }
            row = filters ? row.knowing(Expressions.unchecked(term)) : row;
        }
        Expression value = Expressions.unchecked(result);
        Row next = switch (effect) {
            case FILTERS -> row;
            case SETS_KEY -> new Row(value, row.value(), row.facts(), row.joined());
            case KEEPS_KEY, DROPS_KEY -> new Row(row.key(), value, row.facts(), row.joined());
        };
        Expression wanted = throwing.contains(TRUE) ? TRUE : after(node, next);
        for (int i = throwing.size() - 1; i >= 0; i--) {
            wanted = or(throwing.get(i), and(passing.get(i), wanted));
            if (row.joined() && !passing.get(i).equals(TRUE) && !wanted.equals(TRUE)) {
                lateFilter = node.site();
            }
        }
        return wanted;
    }

    /** A row that is left out must take only its own results with it, and must not change which of equal keys is kept. */
    @SuppressWarnings("ReferenceEquality")
    private Expression throughJoin(Node input, Node node, Joiner joiner, Row row) {
        boolean isLeft = node.input() == input;
        Node otherSide = node.inputs().get(isLeft ? 1 : 0);
        Expression other = shapes.of(otherSide);
        // A null on the optional side is an error, which a row that matches it must still raise.
        boolean separable = switch (joiner.kind()) {
            case INNER -> true;
            case SEMI, ANTI -> isLeft;
            case LEFT -> isLeft && Shapes.isPresent(other);
            case RIGHT -> !isLeft && Shapes.isPresent(other);
            case OUTER, COGROUP -> false;
        };
        Expression result =
                isLeft ? shapes.apply(joiner, row.value(), other) : shapes.apply(joiner, other, row.value());
        if (!separable || result == null || otherSide == input || input.keysVary() || otherSide.keysVary()) {
            return TRUE;
        }
        Row joined = new Row(shapes.unknown(row.key().type()), row.value(), row.facts(), true);
        return throughStep(node, Step.Effect.KEEPS_KEY, result, joined);
    }

    /** The test under which a check does not throw, or null if there is none. */
    private @Nullable Expression passes(Expression check, Row row) {
        if (Expressions.is(check, Operator.REQUIRE)) {
            Expression test = check.operands().get(0);
            return row.facts().contains(test) || row.facts().contains(askedBefore(test)) || holdsAlways(test)
                    ? TRUE
                    : test;
        } else if (check instanceof Expression.Conditional choice) {
            Expression test = Expressions.unchecked(choice.test());
            Expression then = passes(choice.then(), row.knowing(test));
            Expression otherwise = passes(choice.otherwise(), row.knowing(Expressions.not(test)));
            return then == null || otherwise == null ? null : and(or(Expressions.not(test), then), or(test, otherwise));
        } else if (check instanceof Expression.Checked checked) {
            return checked.value().equals(TRUE) ? passes(checked.check(), row) : null;
        }
        return check instanceof Expression.Constant ? TRUE : null;
    }

    /** What {@code !row.isNull(name)} knows of a column's value. Where it is not {@code READABLE}, no row is skipped. */
    private static Expression askedBefore(Expression test) {
        return Expressions.is(test, Operator.NOT)
                        && Expressions.is(test.operands().get(0), Operator.IS_NULL)
                        && test.operands().get(0).operands().get(0) instanceof Expression.Field field
                        && field.isColumn()
                ? Expressions.notNull(Expressions.column(field.record(), field.name(), Void.class))
                : test;
    }

    /** A scan gives no null row, no null Optional, and only plain beans. */
    private static boolean holdsAlways(Expression test) {
        if (Expressions.is(test, Operator.OVERRIDES_NOTHING)) {
            return readsOnlyRow(test);
        }
        if (!Expressions.is(test, Operator.NOT)
                || !Expressions.is(test.operands().get(0), Operator.IS_NULL)) {
            return false;
        }
        Expression value = test.operands().get(0).operands().get(0);
        FieldPath path = FieldPath.of(value);
        return path != null && path.parameter() == 0 && (path.names().isEmpty() || value.type() == Optional.class);
    }

    /** A test of the scan's row alone that holds wherever this one does. */
    private static Expression implied(Expression checked) {
        Expression test = Expressions.unchecked(checked);
        List<Expression> operands = test.operands();
        if (Expressions.is(test, Operator.AND)) {
            return and(implied(operands.get(0)), implied(operands.get(1)));
        } else if (Expressions.is(test, Operator.OR)) {
            return or(implied(operands.get(0)), implied(operands.get(1)));
        } else if (test instanceof Expression.Conditional choice) {
            return or(
                    and(implied(choice.test()), implied(choice.then())),
                    and(implied(Expressions.not(choice.test())), implied(choice.otherwise())));
        }
        return readsOnlyRow(test) ? test : TRUE;
    }

    private static boolean readsOnlyRow(Expression expression) {
        for (Expression operand : expression.operands()) {
            if (!readsOnlyRow(operand)) {
                return false;
            }
        }
        return !(expression instanceof Expression.Parameter parameter) || parameter.index() == 0;
    }

    private static Expression and(Expression first, Expression second) {
        return first.equals(FALSE) || second.equals(FALSE) ? FALSE : combined(Operator.AND, first, second);
    }

    private static Expression or(Expression first, Expression second) {
        return first.equals(TRUE) || second.equals(TRUE) ? TRUE : combined(Operator.OR, first, second);
    }

    private static Expression combined(Operator operator, Expression first, Expression second) {
        return first.equals(second) ? first : Expressions.test(operator, first, second);
    }
}
