package dev.windrow.internal.kernel;

import dev.windrow.internal.codec.share.KeyShare;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Call;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expression.Operation;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the kernel for each expression. Equal expressions get the same one, and so are computed once. */
final class KernelCompiler {
    // The largest dictionaries whose entries are evaluated in place of rows.
    private static final int ENTRIES_FOR_NUMBERS = 1 << 13;
    private static final int ENTRIES_FOR_CALLS = 1 << 17;

    private static final Set<String> CHEAP_CALLS =
            Set.of("compareTo", "isBefore", "isAfter", "isEqual", "add", "subtract", "multiply", "toEpochDay");

    private static final Set<Operator> COSTLY =
            Set.of(Operator.CONCAT, Operator.LOOKUP, Operator.FORMAT, Operator.APPLY);

    private final LiveBatch batch;
    private final Map<Expression, Kernel> kernels = new HashMap<>();
    private final Map<List<Parameter>, Kernel> flagged = new HashMap<>();

    /** What compiles the inside of a {@link PerEntry}, unless this one does. */
    private final @Nullable KernelCompiler inside;

    KernelCompiler(LiveBatch batch) {
        this(batch, new KernelCompiler(batch, null));
    }

    private KernelCompiler(LiveBatch batch, @Nullable KernelCompiler inside) {
        this.batch = batch;
        this.inside = inside;
    }

    Kernel compile(Expression expression) {
        Kernel kernel = kernels.get(expression);
        if (kernel == null) {
            Parameter column = inside == null ? null : onlyColumn(expression);
            Kernel both = inside == null || column != null ? null : inside.flaggedText(expression);
            if (inside != null && both != null) {
                kernel = new PerEntry(both, inside.compile(expression), expression.type(), ENTRIES_FOR_CALLS);
            } else if (inside == null || column == null) {
                kernel = create(expression);
            } else if (!computes(expression)) {
                kernel = inside.compile(expression);
            } else if (Values.isValue(expression.type())) {
                int entries =
                        column.type() == String.class || isCostly(expression) ? ENTRIES_FOR_CALLS : ENTRIES_FOR_NUMBERS;
                kernel = new PerEntry(inside.compile(column), inside.compile(expression), expression.type(), entries);
            } else {
                kernel = create(expression);
            }
            kernels.put(expression, kernel);
        }
        return kernel;
    }

    void define(Expression expression, Kernel kernel) {
        kernels.put(expression, kernel);
        if (inside != null) {
            inside.define(expression, kernel);
        }
    }

    /** The columns of an expression that gives a value from one boolean and one text, or else null. */
    private @Nullable Kernel flaggedText(Expression expression) {
        Set<Parameter> columns = new HashSet<>();
        collectColumns(expression, columns);
        Parameter flag = null;
        Parameter text = null;
        for (Parameter column : columns) {
            flag = column.type() == boolean.class ? column : flag;
            text = column.type() == String.class ? column : text;
        }
        if (flag == null || text == null || columns.size() > 2 || !Values.isValue(expression.type())) {
            return null;
        }
        Kernel both = flagged.get(List.of(flag, text));
        if (both == null) {
            both = new FlaggedEntries(compile(flag), compile(text));
            flagged.put(List.of(flag, text), both);
        }
        return both;
    }

    /** Null if it reads none, or several. */
    private static @Nullable Parameter onlyColumn(Expression expression) {
        Set<Parameter> columns = new HashSet<>();
        collectColumns(expression, columns);
        return columns.size() == 1 ? columns.iterator().next() : null;
    }

    private static void collectColumns(Expression expression, Set<Parameter> columns) {
        if (expression instanceof Parameter column) {
            columns.add(column);
        }
        for (Expression operand : expression.operands()) {
            collectColumns(operand, columns);
        }
    }

    /** Whether it does more than pass a column on or test it for null, which needs no look at the entries. */
    private static boolean computes(Expression expression) {
        boolean passes = expression instanceof Parameter
                || expression instanceof Constant
                || expression instanceof Checked
                || Expressions.is(expression, Operator.BOX)
                || Expressions.is(expression, Operator.REQUIRE)
                || Expressions.is(expression, Operator.READABLE)
                || Expressions.is(expression, Operator.NOT)
                || Expressions.is(expression, Operator.IS_NULL);
        for (Expression operand : expression.operands()) {
            passes = passes && !computes(operand);
        }
        return !passes;
    }

    private static boolean isCostly(Expression expression) {
        boolean costly = expression instanceof Call call
                ? !CHEAP_CALLS.contains(call.method().name())
                : expression instanceof Operation operation && COSTLY.contains(operation.operator());
        for (Expression operand : expression.operands()) {
            costly = costly || isCostly(operand);
        }
        return costly;
    }

    private Kernel create(Expression expression) {
        Kernel kernel = null;
        if (expression instanceof Parameter column) {
            kernel = new Kernel.ColumnKernel(batch, column.index());
        } else if (expression instanceof Constant constant) {
            kernel = new Kernel.ConstantKernel(constant);
        } else if (expression instanceof Checked checked) {
            kernel = new Logic.Guarded(compile(checked.check()), compile(checked.value()));
        } else if (expression instanceof Conditional choice) {
            kernel = new Logic.Branches(
                    compile(choice.test()), compile(choice.then()), compile(choice.otherwise()), choice.type());
        } else if (expression instanceof Construct) {
            kernel = new RecordKernel(expression.type(), operands(expression));
        } else if (expression instanceof Operation operation) {
            kernel = operation(operation);
        } else if (expression instanceof Call call) {
            kernel = CallKernels.find(call, this);
        }
        return kernel == null ? withoutLoop(expression) : kernel;
    }

    /** A costly call is made once for each combination of its operands, while those repeat. */
    private Kernel withoutLoop(Expression expression) {
        Kernel each = valueByValue(expression);
        List<Kernel> inputs = new ArrayList<>();
        boolean suits =
                isCostly(expression) && Values.isValue(expression.type()) && addValues(expression.operands(), inputs);
        return suits && !inputs.isEmpty()
                ? new PerEntry(
                        new Combinations(inputs.toArray(new Kernel[0])), each, expression.type(), ENTRIES_FOR_CALLS)
                : each;
    }

    /** Adds the kernels of the values that some operands are made of, and returns whether they are made of no more. */
    private boolean addValues(List<Expression> operands, List<Kernel> inputs) {
        boolean all = true;
        for (Expression operand : operands) {
            if (operand instanceof Construct) {
                all &= addValues(operand.operands(), inputs);
            } else if (!(operand instanceof Constant)) {
                all &= Values.isValue(operand.type());
                inputs.add(compile(operand));
            }
        }
        return all;
    }

    Kernel valueByValue(Expression expression) {
        return new ValueByValue(expression, operands(expression));
    }

    private Kernel[] operands(Expression expression) {
        Kernel[] operands = new Kernel[expression.operands().size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = compile(expression.operands().get(i));
        }
        return operands;
    }

    private @Nullable Kernel operation(Operation node) {
        Expression a = node.operand(0);
        Expression b = node.operand(node.operands().size() - 1);
        return switch (node.operator()) {
            case ADD,
                    SUBTRACT,
                    MULTIPLY,
                    DIVIDE,
                    REMAINDER,
                    BIT_AND,
                    BIT_OR,
                    BIT_XOR,
                    SHIFT_LEFT,
                    SHIFT_RIGHT,
                    SHIFT_RIGHT_UNSIGNED ->
                arithmetic(WordArithmetic.Op.valueOf(node.operator().name()), node.type(), a, b);
            case NEGATE -> signed(WordFunction.Op.NEGATE, WordFunction.Op.REAL_NEGATE, a);
            case EQUAL -> comparison(a, b, Comparison.EQUAL);
            case NOT_EQUAL -> comparison(a, b, Comparison.LESS | Comparison.GREATER);
            case LESS -> comparison(a, b, Comparison.LESS);
            case LESS_OR_EQUAL -> comparison(a, b, Comparison.LESS | Comparison.EQUAL);
            case GREATER -> comparison(a, b, Comparison.GREATER);
            case GREATER_OR_EQUAL -> comparison(a, b, Comparison.GREATER | Comparison.EQUAL);
            case NOT ->
                Expressions.is(a, Operator.IS_NULL)
                        ? new Logic.NullTest(compile(a.operands().get(0)), false)
                        : new Logic.Not(compile(a));
            case AND -> conjunction(node);
            case OR -> new Logic.Any(compile(a), compile(b));
            case CONVERT -> convert(compile(a), a.type(), node.type());
            case BOX -> compile(a);
            case UNBOX -> new Logic.Guarded(new Logic.Require(new Logic.NullTest(compile(a), false)), compile(a));
            case IS_NULL -> new Logic.NullTest(compile(a), true);
            case EQUALS -> equality(a, b);
            case IN ->
                b instanceof Constant set && set.value() instanceof Set<?> members
                        ? new Membership(compile(a), members)
                        : null;
            case IN_SHARE -> new InShare(compile(a), (KeyShare) Objects.requireNonNull(((Constant) b).value()));
            case READABLE -> new RowKernels.Evaluated(compile(a));
            case REQUIRE -> new Logic.Require(compile(a));
            default -> null;
        };
    }

    /** Neighbouring terms about one column stay together, so that its entries are looked up once. */
    private Kernel conjunction(Operation both) {
        List<Expression> terms = new ArrayList<>();
        Parameter previous = null;
        for (Expression term : Expressions.conjuncts(both)) {
            Parameter column = inside == null ? null : onlyColumn(term);
            if (column != null && column.equals(previous)) {
                Expression earlier = terms.remove(terms.size() - 1);
                terms.add(new Operation(Operator.AND, boolean.class, List.of(earlier, term)));
            } else {
                terms.add(term);
            }
            previous = column;
        }
        List<Kernel> compiled = new ArrayList<>();
        for (Expression term : terms) {
            compiled.add(compile(term));
        }
        return new Logic.Both(compiled);
    }

    private Kernel equality(Expression a, Expression b) {
        if (b instanceof Constant constant) {
            return new Membership(compile(a), Collections.singleton(constant.value()));
        }
        return a instanceof Constant ? equality(b, a) : new Membership.Equality(compile(a), compile(b));
    }

    private Kernel comparison(Expression a, Expression b, int passing) {
        if (a instanceof Constant && !(b instanceof Constant)) {
            return comparison(b, a, Comparison.mirrored(passing));
        }
        if (a instanceof Call call
                && b instanceof Constant zero
                && Integer.valueOf(0).equals(zero.value())) {
            Kernel ordered = CallKernels.ordering(call, passing, this);
            if (ordered != null) {
                return ordered;
            }
        }
        return new Comparison(widened(a), widened(b), passing, isReal(a.type()));
    }

    private static boolean isReal(Class<?> type) {
        return type == double.class || type == float.class;
    }

    private Kernel widened(Expression number) {
        return compile(number.type() == float.class ? Expressions.as(double.class, number) : number);
    }

    Kernel arithmetic(WordArithmetic.Op op, Class<?> type, Expression a, Expression b) {
        Class<?> wide = isReal(type) ? double.class : type;
        return convert(new WordArithmetic(op, wide, widened(a), widened(b)), wide, type);
    }

    /** A change of a primitive's sign. */
    Kernel signed(WordFunction.Op ofWhole, WordFunction.Op ofReal, Expression number) {
        boolean real = isReal(number.type());
        Class<?> wide = real ? double.class : long.class;
        return convert(new WordFunction(real ? ofReal : ofWhole, wide, widened(number), null), wide, number.type());
    }

    private static Kernel convert(Kernel value, Class<?> from, Class<?> to) {
        if (from == to) {
            return value;
        } else if (from == float.class) {
            return convert(
                    new WordFunction(WordFunction.Op.FLOAT_TO_DOUBLE, double.class, value, null), double.class, to);
        } else if (from == double.class && to != float.class && to != long.class) {
            return convert(new WordFunction(WordFunction.Op.DOUBLE_TO_INT, int.class, value, null), int.class, to);
        }
        WordFunction.Op op = switch (to.getName()) {
            case "byte" -> WordFunction.Op.TO_BYTE;
            case "short" -> WordFunction.Op.TO_SHORT;
            case "char" -> WordFunction.Op.TO_CHAR;
            case "int" -> WordFunction.Op.TO_INT;
            case "long" -> from == double.class ? WordFunction.Op.DOUBLE_TO_LONG : WordFunction.Op.SAME;
            case "float" -> from == double.class ? WordFunction.Op.DOUBLE_TO_FLOAT : WordFunction.Op.WHOLE_TO_FLOAT;
            default -> WordFunction.Op.WHOLE_TO_DOUBLE;
        };
        return new WordFunction(op, to, value, null);
    }
}
