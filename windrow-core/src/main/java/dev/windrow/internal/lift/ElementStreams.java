package dev.windrow.internal.lift;

import static dev.windrow.internal.expression.Expressions.TRUE;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.ListElements;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.lift.Closure.Target;
import dev.windrow.internal.lift.Symbols.Known;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stream of a list or a split in a {@code flatMap}'s function, with its maps and filters. There may be only one,
 * and each call must go on from the last, so that no stream is used twice and no work on one is dropped.
 */
final class ElementStreams {
    /** The symbol for a stream, or for the list that it was collected in. It comes after so many calls. */
    private record Chain(Class<?> type, ListElements elements, int calls) implements Symbols.Sequence {}

    private static final Known TO_LIST = new Known(Collectors.toList(), true);

    private final Calls calls;
    private int made;

    ElementStreams(Calls calls) {
        this.calls = calls;
    }

    /** Null for any other call. */
    @Nullable
    Object call(Target target, List<Object> operands) {
        if (target.owner() == Collectors.class && target.name().equals("toList")) {
            return TO_LIST;
        }
        ListElements in = target.hasReceiver() ? latest(operands.get(0)) : null;
        Object last = in == null ? Symbols.NOTHING : operands.get(operands.size() - 1);
        if (in == null || target.owner() != Stream.class) {
            return in != null && target.name().equals("stream") ? new Chain(Stream.class, in, ++made) : null;
        }
        // A stream within the lambda is then not the first.
        int number = ++made;
        ListElements out = switch (target.name()) {
            case "map" -> in.giving(calls.apply(last, Function.class, "apply", Object.class, in.result()));
            case "filter" -> in.keeping(calls.apply(last, Predicate.class, "test", boolean.class, in.result()));
            case "toList" -> in;
            case "collect" -> operands.size() == 2 && TO_LIST.equals(last) ? in : null;
            default -> null;
        };
        return out == null
                ? null
                : new Chain(target.signature().returnType() == Stream.class ? Stream.class : List.class, out, number);
    }

    boolean hasBegun() {
        return made > 0;
    }

    /** What a symbol's elements are, unless it has none or another stream has been made since. */
    @Nullable
    ListElements latest(Object symbol) {
        if (symbol instanceof Chain chain) {
            return chain.calls() == made ? chain.elements() : null;
        } else if (symbol instanceof Listed listed) {
            return made == 0 ? listed.byIndex() : null;
        }
        return made == 0
                        && symbol instanceof Expression list
                        && (list.type() == List.class || (list.type() == Stream.class && isSplit(list)))
                ? ListElements.of(list)
                : null;
    }

    /**
     * The frame after two branches, of which one gives elements and the other none. Null for other branches. The stream
     * must have begun within them, or it would also run for the rows that take the empty one.
     */
    @Nullable
    Frame merge(Expression test, Frame then, Frame otherwise) {
        if (then.thrown || otherwise.thrown || then.stack.isEmpty()) {
            return null;
        }
        boolean first = Splits.isEmpty(otherwise.peek());
        Object given = (first ? then : otherwise).peek();
        ListElements in = (first || Splits.isEmpty(then.peek())) && !isSplit(given) && !(given instanceof Listed)
                ? latest(given)
                : null;
        if (in == null) {
            return null;
        }
        Expression taken = Expressions.unchecked(first ? test : Expressions.not(test));
        Class<?> type = given instanceof Chain chain ? chain.type() : List.class;
        Chain both = new Chain(type, in.onlyWhen(taken), made);
        Frame filled = withTop(first ? then : otherwise, both);
        filled.evaluated.add(Symbols.requirePresent(given));
        Frame empty = withTop(first ? otherwise : then, both);
        return Frame.merge(test, first ? filled : empty, first ? empty : filled);
    }

    private static Frame withTop(Frame frame, Object symbol) {
        Frame copy = new Frame(frame.locals, frame.stack);
        copy.evaluated.addAll(frame.evaluated);
        Frame.settle(copy.pop(), copy.evaluated);
        copy.stack.add(symbol);
        return copy;
    }

    private static boolean isSplit(Object symbol) {
        return symbol instanceof Expression value && Expressions.is(Expressions.unchecked(value), Operator.SPLIT);
    }

    /** What a function computes that ends in a symbol, or null if that is no such stream or list. */
    @Nullable
    Expression result(Object symbol, List<Expression> evaluated) {
        ListElements found = latest(symbol);
        if (found == null) {
            return null;
        }
        Expression whole = found.onlyWhen(Expressions.checked(evaluated, TRUE)).packed();
        return Splits.count(whole) == (isSplit(found.list()) ? 1 : 0) ? whole : null;
    }
}
