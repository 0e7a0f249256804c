package dev.windrow.internal.lift;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expression.Construct;
import dev.windrow.internal.expression.Expression.Parameter;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.ListElements;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.lift.Closure.Target;
import dev.windrow.internal.lift.Symbols.Known;
import dev.windrow.internal.lift.Symbols.Parts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The symbol for a list or a stream that is written out in a {@code flatMap}'s function, such as {@code List.of(a, b)}.
 * It has the first {@code count} of the elements, and only those can be evaluated. What they may throw has been noted.
 */
record Listed(Class<?> type, Expression count, List<Expression> elements) implements Symbols.Sequence {
    private static final int MOST_ELEMENTS = 16;

    /** Null for any other call, and for a list of constants, which may also be searched. */
    static @Nullable Listed call(Target target, List<Object> operands, List<Expression> evaluated) {
        Class<?> owner = target.owner();
        String name = target.name();
        if ((owner == Optional.class && name.equals("stream"))
                || (owner == Stream.class && name.equals("ofNullable"))) {
            Expression given = Symbols.expression(operands.get(0));
            Expression value = (Expression)
                    Frame.settle(owner == Optional.class ? Expressions.optionalValue(given) : given, evaluated);
            Expression count =
                    Expressions.conditional(Expressions.notNull(value), Symbols.integer(1), Symbols.integer(0));
            return new Listed(Stream.class, count, List.of(value));
        }
        boolean lists = (owner == List.class || owner == Stream.class)
                ? name.equals("of")
                : (owner == Arrays.class && name.equals("asList"))
                        || (owner == Collections.class && name.equals("singletonList"));
        if (!lists || operands.isEmpty()) {
            return null;
        }
        List<?> given = operands;
        if (target.signature().parameterType(0).isArray()) {
            given = operands.get(0) instanceof Parts array ? array.parts() : List.of();
        }
        List<Expression> elements = new ArrayList<>();
        boolean constant = true;
        for (Object operand : given) {
            elements.add(Symbols.expression(operand));
            constant &= operand instanceof Constant;
        }
        if (elements.isEmpty() || elements.size() > MOST_ELEMENTS || (constant && owner != Stream.class)) {
            return null;
        }
        for (int i = 0; owner == List.class && i < elements.size(); i++) {
            evaluated.add(Symbols.requirePresent(elements.get(i)));
        }
        return new Listed(target.signature().returnType(), Symbols.integer(elements.size()), elements);
    }

    /** What two branches give, if one is such a list and the other is too, or is empty. Else null. */
    static @Nullable Listed either(Expression test, Object then, Object otherwise) {
        Listed a = beside(otherwise, then);
        Listed b = beside(then, otherwise);
        if (a == null || b == null || a.type != b.type) {
            return null;
        }
        List<Expression> elements = new ArrayList<>(a.elements.size() < b.elements.size() ? b.elements : a.elements);
        for (int i = 0; i < Math.min(a.elements.size(), b.elements.size()); i++) {
            elements.set(i, pick(test, a.elements.get(i), b.elements.get(i)));
        }
        return new Listed(a.type, Expressions.conditional(test, a.count, b.count), elements);
    }

    private static @Nullable Listed beside(Object other, Object symbol) {
        if (symbol instanceof Listed listed) {
            return listed;
        }
        return other instanceof Listed listed
                        && Splits.isEmpty(symbol)
                        && listed.type.isInstance(((Known) symbol).object())
                ? new Listed(listed.type, Symbols.integer(0), List.of())
                : null;
    }

    /** Records of one class are picked by component, so that they need not be built. */
    private static Expression pick(Expression test, Expression then, Expression otherwise) {
        if (!(then instanceof Construct && otherwise instanceof Construct && then.type() == otherwise.type())) {
            return Expressions.conditional(test, then, otherwise);
        }
        List<Expression> components = new ArrayList<>();
        for (int i = 0; i < then.operands().size(); i++) {
            components.add(
                    pick(test, then.operands().get(i), otherwise.operands().get(i)));
        }
        return Expressions.construct(then.type(), components);
    }

    /** The indices, each of which gives its element. */
    ListElements byIndex() {
        Expression result = elements.get(elements.size() - 1);
        for (int i = elements.size() - 2; i >= 0; i--) {
            Expression isIndex = Expressions.test(Operator.EQUAL, new Parameter(1, int.class), Symbols.integer(i));
            result = pick(isIndex, elements.get(i), result);
        }
        return ListElements.of(Expressions.operation(Operator.INDICES, List.class, count))
                .giving(result);
    }
}
