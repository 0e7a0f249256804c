package dev.windrow.internal.expression;

import static dev.windrow.internal.expression.Expressions.FALSE;
import static dev.windrow.internal.expression.Expressions.TRUE;
import static dev.windrow.internal.expression.Expressions.is;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.expression.Expression.Call;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Field;
import dev.windrow.internal.expression.Expression.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Where an expression may throw. Running out of memory does not count, nor a number or a text too large for Java. */
public final class Failures {
    private static final Set<Class<?>> SURE_KEYS = Set.of(String.class, Long.class, Integer.class);

    private Failures() {}

    /** Whether it may throw for some row, given which parameters and fields may be null. */
    public static boolean mayThrow(Expression expression, Predicate<FieldPath> mayBeNull) {
        return mayThrow(expression, mayBeNull, new HashSet<>());
    }

    /**
     * The expression without those checks that cannot throw, given which parameters and fields may be null, and without
     * tests that repeat an earlier one. It may read fewer fields than the function needs.
     */
    public static Expression withoutIdleChecks(Expression expression, Predicate<FieldPath> mayBeNull) {
        return withoutIdleChecks(expression, mayBeNull, new HashSet<>());
    }

    private static Expression withoutIdleChecks(
            Expression node, Predicate<FieldPath> mayBeNull, Set<Expression> known) {
        if (node.type() == boolean.class && !known.isEmpty()) {
            if (known.contains(node)) {
                return TRUE;
            } else if (known.contains(Expressions.not(node))) {
                return FALSE;
            }
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : node.operands()) {
            operands.add(withoutIdleChecks(operand, mayBeNull, knownAt(node, operands.size(), known)));
        }
        Expression rebuilt = Expressions.withOperands(node, operands);
        List<Expression> needed = new ArrayList<>();
        for (; rebuilt instanceof Checked checked; rebuilt = checked.value()) {
            if (mayThrow(checked.check(), mayBeNull, known)) {
                needed.add(checked.check());
            }
        }
        return Expressions.checked(needed, rebuilt);
    }

    private static Set<Expression> knownAt(Expression node, int operand, Set<Expression> known) {
        return operand < alwaysEvaluated(node) ? known : with(known, guard(node, operand));
    }

    /** {@code known} holds tests that are true wherever the expression is evaluated. */
    private static boolean mayThrow(Expression node, Predicate<FieldPath> mayBeNull, Set<Expression> known) {
        List<Expression> operands = node.operands();
        for (int i = 0; i < operands.size(); i++) {
            if (mayThrow(operands.get(i), mayBeNull, knownAt(node, i, known))) {
                return true;
            }
        }
        for (Expression check : ownChecks(node)) {
            if (!is(check, Operator.REQUIRE) || !holds(check.operands().get(0), mayBeNull, known)) {
                return true;
            }
        }
        return false;
    }

    /** The test under which an operand that is not always evaluated is. */
    private static Expression guard(Expression node, int operand) {
        Expression test = node.operands().get(0);
        return operand == 2 || is(node, Operator.OR) ? Expressions.not(test) : test;
    }

    private static Set<Expression> with(Set<Expression> known, Expression test) {
        Set<Expression> more = new HashSet<>(known);
        for (Expression passed : checksMissingFrom(TRUE, List.of(test))) {
            if (is(passed, Operator.REQUIRE)) {
                more.add(passed.operands().get(0));
            }
        }
        for (Expression term : Expressions.conjuncts(test)) {
            Expression fact = Expressions.unchecked(term);
            more.add(fact);
            if (is(fact, Operator.INSTANCE_OF)) {
                more.add(isPresent(fact.operands().get(0)));
            }
        }
        return more;
    }

    private static boolean holds(Expression test, Predicate<FieldPath> mayBeNull, Set<Expression> known) {
        if (test.equals(TRUE) || known.contains(test)) {
            return true;
        }
        List<Expression> operands = test.operands();
        if (is(test, Operator.AND)) {
            return holds(operands.get(0), mayBeNull, known) && holds(operands.get(1), mayBeNull, known);
        } else if (is(test, Operator.OR)) {
            return holds(operands.get(0), mayBeNull, known)
                    || holds(operands.get(1), mayBeNull, knownAt(test, 1, known));
        } else if (is(test, Operator.NOT) && is(operands.get(0), Operator.IS_NULL)) {
            Expression value = Expressions.unchecked(operands.get(0).operands().get(0));
            if (value instanceof Conditional choice) {
                return holds(isPresent(choice.then()), mayBeNull, with(known, guard(choice, 1)))
                        && holds(isPresent(choice.otherwise()), mayBeNull, with(known, guard(choice, 2)));
            }
            FieldPath path = FieldPath.of(value);
            return Simplifier.neverNull(value) || (path != null && !mayBeNull.test(path));
        }
        return false;
    }

    /** How many of the first operands are evaluated whatever their values. */
    static int alwaysEvaluated(Expression node) {
        return node instanceof Conditional || is(node, Operator.AND) || is(node, Operator.OR)
                ? 1
                : node.operands().size();
    }

    /** The least that must be evaluated before {@code value}, so that it throws wherever one of the others does. */
    static List<Expression> checksMissingFrom(Expression value, List<Expression> evaluated) {
        Set<Expression> checks = new LinkedHashSet<>();
        Set<Expression> made = new HashSet<>();
        collect(value, checks, made);
        checks.clear();
        for (Expression expression : evaluated) {
            collect(expression, checks, made);
        }
        return new ArrayList<>(checks);
    }

    /** Adds the checks that the node makes, but for those made already. */
    private static void collect(Expression node, Set<Expression> checks, Set<Expression> made) {
        List<Expression> operands = node.operands();
        int always = alwaysEvaluated(node);
        for (Expression operand : operands.subList(0, always)) {
            if (!operand.operands().isEmpty()) {
                // Planning makes this hot, and inlined into itself it would keep the JIT from the job's loops for a
                // second.
                NoInline.run(() -> collect(operand, checks, made));
            }
        }
        if (always < operands.size()) {
            NoInline.run(() -> collectGuarded(node, checks, made));
        }
        for (Expression check : NoInline.get(() -> ownChecks(node))) {
            if (made.add(check)) {
                checks.add(check);
            }
        }
    }

    /** The same for the operands that only some rows evaluate. */
    private static void collectGuarded(Expression node, Set<Expression> checks, Set<Expression> made) {
        List<Expression> operands = node.operands();
        for (int i = alwaysEvaluated(node); i < operands.size(); i++) {
            if (operands.get(i).operands().isEmpty()) {
                continue;
            }
            Set<Expression> inner = new LinkedHashSet<>();
            collect(operands.get(i), inner, new HashSet<>(made));
            List<Expression> guards = inner.isEmpty() ? List.of() : Expressions.conjuncts(guard(node, i));
            for (Expression check : inner) {
                // One form for each, so that equal checks are known as such.
                Expression guarded = check;
                for (int term = guards.size() - 1; term >= 0; term--) {
                    guarded = new Conditional(guards.get(term), new Checked(guarded, TRUE), TRUE, boolean.class);
                }
                if (is(check, Operator.REQUIRE)
                        && guards.contains(check.operands().get(0))) {
                    continue;
                }
                if (made.add(guarded)) {
                    checks.add(guarded);
                }
            }
        }
    }

    /** What throws exactly if the node does, once its operands have their values. */
    private static List<Expression> ownChecks(Expression node) {
        List<Expression> checks = new ArrayList<>();
        if (node instanceof Field field) {
            requirePresent(field.record(), checks);
            if (field.isColumn()) {
                checks.add(require(new Operation(Operator.READABLE, boolean.class, List.of(field))));
            }
        } else if (node instanceof Call call) {
            if (!call.method().isTotal() && !dividesByConstant(call)) {
                return List.of(call);
            }
            for (int i = 0; i < call.operands().size(); i++) {
                if (!call.method().takesNull(i)) {
                    requirePresent(call.operands().get(i), checks);
                }
            }
        } else if (node instanceof Operation operation) {
            switch (operation.operator()) {
                case WITHOUT ->
                    checks.addAll(ownChecks(new Field(
                            operation.operand(0), Field.COLUMN, Expressions.changedColumn(operation), Void.class)));
                case UNBOX, OPTIONAL_VALUE, WITH -> requirePresent(operation.operand(0), checks);
                case CAST, REQUIRE, FORMAT, APPLY -> checks.add(node);
                case IN_SHARE -> {
                    if (!SURE_KEYS.contains(operation.operand(0).type())) {
                        checks.add(node);
                    }
                }
                case DIVIDE, REMAINDER -> {
                    if (node.type() == int.class || node.type() == long.class) {
                        Expression zero = Expressions.as(node.type(), new Constant(0, int.class));
                        Expression divisor = operation.operand(1);
                        if (!(divisor instanceof Constant) || divisor.equals(zero)) {
                            checks.add(
                                    require(new Operation(Operator.NOT_EQUAL, boolean.class, List.of(divisor, zero))));
                        }
                    }
                }
                default -> {}
            }
        }
        return checks;
    }

    private static boolean dividesByConstant(Call call) {
        return call.method().name().startsWith("floor")
                && call.operands().get(1) instanceof Constant divisor
                && divisor.value() instanceof Number number
                && number.longValue() != 0;
    }

    private static void requirePresent(Expression value, List<Expression> checks) {
        if (!Simplifier.neverNull(value)) {
            checks.add(require(value instanceof Constant ? FALSE : isPresent(value)));
        }
    }

    private static Expression isPresent(Expression value) {
        return new Operation(
                Operator.NOT, boolean.class, List.of(new Operation(Operator.IS_NULL, boolean.class, List.of(value))));
    }

    private static Expression require(Expression test) {
        return new Operation(Operator.REQUIRE, boolean.class, List.of(test));
    }
}
