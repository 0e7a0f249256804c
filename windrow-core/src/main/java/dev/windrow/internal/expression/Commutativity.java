package dev.windrow.internal.expression;

import dev.windrow.internal.base.RecordShape;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the reducers whose result, rounding apart, is the same for any order and grouping of the values. */
public final class Commutativity {
    private static final Set<Operator> OPERATORS =
            Set.of(Operator.ADD, Operator.MULTIPLY, Operator.BIT_AND, Operator.BIT_OR, Operator.BIT_XOR);

    /** A decimal's minimum is left out: of 2.5 and 2.50 it keeps the first. */
    private static final Set<String> METHODS = Set.of(
            "BigDecimal.add(BigDecimal)",
            "BigInteger.add(BigInteger)",
            "Math.min(int,int)",
            "Math.max(int,int)",
            "Math.min(long,long)",
            "Math.max(long,long)",
            "Math.min(double,double)",
            "Math.max(double,double)");

    private Commutativity() {}

    /** Whether it is such an operation on its two parameters, or on each component of two records. */
    public static boolean holds(Expression reducer) {
        return holds(reducer, new FieldPath(0, List.of()));
    }

    /** Whether it {@link #holds} and never rounds. */
    public static boolean holdsExactly(Expression reducer) {
        return holds(reducer) && !hasFloatingPoint(reducer);
    }

    private static boolean hasFloatingPoint(Expression node) {
        boolean found = node.type() == double.class || node.type() == float.class;
        for (Expression operand : node.operands()) {
            found |= hasFloatingPoint(operand);
        }
        return found;
    }

    private static boolean holds(Expression node, FieldPath path) {
        List<Expression> operands = node.operands();
        if (Expressions.is(node, Operator.BOX)) {
            return holds(operands.get(0), path);
        } else if (node instanceof Expression.Construct) {
            List<RecordShape.Component> components = RecordShape.declared(node.type());
            boolean all = true;
            for (int i = 0; i < components.size(); i++) {
                all &= holds(operands.get(i), path.child(components.get(i).name()));
            }
            return all;
        }
        boolean listed = node instanceof Expression.Call call
                ? METHODS.contains(call.method().signature())
                : node instanceof Expression.Operation operation && OPERATORS.contains(operation.operator());
        if (!listed) {
            return false;
        }
        FieldPath left = source(operands.get(0));
        FieldPath right = source(operands.get(1));
        return left != null
                && right != null
                && left.parameter() != right.parameter()
                && left.names().equals(path.names())
                && right.names().equals(path.names());
    }

    private static @Nullable FieldPath source(Expression operand) {
        return FieldPath.of(
                Expressions.is(operand, Operator.UNBOX) ? operand.operands().get(0) : operand);
    }
}
