package dev.windrow.internal.lift;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Separator;
import dev.windrow.internal.lift.Closure.Target;
import dev.windrow.internal.lift.Symbols.Known;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code String.split}, the lists and streams of its array, and the empty ones that a function gives in their place. */
final class Splits {
    private static final Constant NO_TEXT = new Constant(null, String.class);

    private Splits() {}

    /** Null for any other call. */
    static @Nullable Object call(Target target, List<Object> operands) {
        Class<?> owner = target.owner();
        String name = target.name();
        if (owner == String.class && name.equals("split")) {
            return operands.get(1) instanceof Constant regex
                            && regex.value() instanceof String text
                            && Separator.of(text) != null
                            && (operands.size() > 2 ? operands.get(2) : Symbols.integer(0)) instanceof Constant limit
                            && limit.value() instanceof Integer most
                            && most <= 0
                    ? Expressions.operation(
                            Operator.SPLIT, String[].class, Symbols.expression(operands.get(0)), regex, limit)
                    : null;
        } else if (owner == Stream.class && name.equals("empty")) {
            return new Known(Stream.empty(), true);
        } else if (owner == Collections.class && name.equals("emptyList")) {
            return new Known(List.of(), true);
        }
        Expression split = operands.size() == 1 ? splitIn(operands.get(0)) : null;
        if (split == null) {
            return null;
        }
        boolean keepsElements = target.hasReceiver()
                ? split.type() == List.class && name.equals("stream")
                : target.signature().parameterType(0) == Object[].class
                        && (owner == Arrays.class
                                ? name.equals("asList") || name.equals("stream")
                                : (owner == List.class || owner == Stream.class) && name.equals("of"));
        return keepsElements
                ? over(split, target.signature().returnType(), split.operands().get(0))
                : null;
    }

    /** The symbol, or a split of no text if it is empty and the other branch gives a split. */
    static Object beside(Object other, Object symbol) {
        Expression split = splitIn(other);
        return split != null && isEmpty(symbol) ? over(split, split.type(), NO_TEXT) : symbol;
    }

    static boolean isEmpty(Object symbol) {
        return symbol instanceof Known known
                && known.fixed()
                && (known.object() instanceof Stream || List.of().equals(known.object()));
    }

    /** One split of either text. Null unless both branches split in the same way. */
    static @Nullable Expression either(Expression test, Expression then, Expression otherwise) {
        Expression a = splitIn(then);
        Expression b = splitIn(otherwise);
        if (a == null || b == null || !over(a, a.type(), NO_TEXT).equals(over(b, b.type(), NO_TEXT))) {
            return null;
        }
        Expression text = Expressions.conditional(
                test,
                Expressions.checked(then, a.operands().get(0)),
                Expressions.checked(otherwise, b.operands().get(0)));
        return over(a, a.type(), text);
    }

    /** Whether a function's result is a split, and it does nothing else with one. */
    static boolean isResult(Expression function) {
        return splitIn(function) != null && count(function) == 1;
    }

    static int count(Expression node) {
        int splits = Expressions.is(node, Operator.SPLIT) ? 1 : 0;
        for (Expression operand : node.operands()) {
            splits += count(operand);
        }
        return splits;
    }

    private static @Nullable Expression splitIn(Object symbol) {
        return symbol instanceof Expression value && Expressions.is(Expressions.unchecked(value), Operator.SPLIT)
                ? Expressions.unchecked(value)
                : null;
    }

    private static Expression over(Expression split, Class<?> type, Expression text) {
        return Expressions.operation(
                Operator.SPLIT,
                type,
                text,
                split.operands().get(1),
                split.operands().get(2));
    }
}
