package dev.windrow.internal.lift;

import static dev.windrow.internal.expression.Expressions.TRUE;
import static dev.windrow.internal.expression.Expressions.checked;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import java.util.ArrayList;
import java.util.List;

/**
 * The locals and the stack of a method that is being lifted. An expression on the stack carries all that computing it
 * may throw. Whatever leaves the stack without becoming part of another expression goes to {@link #evaluated}.
 */
final class Frame {
    final List<Object> locals;
    final List<Object> stack;
    /** Since the last branch. */
    final List<Expression> evaluated = new ArrayList<>();

    boolean thrown;

    Frame(List<Object> locals, List<Object> stack) {
        this.locals = new ArrayList<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    Object peek() {
        return stack.get(stack.size() - 1);
    }

    Object pop() {
        return stack.remove(stack.size() - 1);
    }

    List<Object> pop(int count) {
        List<Object> top = stack.subList(stack.size() - count, stack.size());
        List<Object> popped = new ArrayList<>(top);
        top.clear();
        return popped;
    }

    /** Notes that a symbol was computed, and gives it without its checks. */
    static Object settle(Object symbol, List<Expression> evaluated) {
        if (symbol instanceof Expression value) {
            evaluated.add(value);
            return Expressions.unchecked(value);
        }
        return symbol;
    }

    void replace(Object old, Object symbol) {
        for (List<Object> slots : List.of(locals, stack)) {
            for (int i = 0; i < slots.size(); i++) {
                if (slots.get(i) == old) {
                    slots.set(i, symbol);
                }
            }
        }
    }

    /** The frame after two branches, which it leaves as they are. */
    static Frame merge(Expression test, Frame then, Frame otherwise) {
        Frame live = then.thrown ? otherwise : then;
        Frame merged = new Frame(live.locals, live.stack);
        if (then.thrown || otherwise.thrown) {
            Expression failure = checked((then.thrown ? then : otherwise).evaluated, TRUE);
            merged.thrown = live.thrown;
            merged.evaluated.add(Expressions.conditional(then.thrown ? test : Expressions.not(test), failure, TRUE));
            if (live.thrown) {
                merged.evaluated.add(Expressions.conditional(test, TRUE, checked(live.evaluated, TRUE)));
            } else {
                merged.evaluated.addAll(live.evaluated);
            }
            return merged;
        }
        for (int i = 0; i < live.locals.size(); i++) {
            merged.locals.set(i, merge(Expressions.unchecked(test), then.locals.get(i), otherwise.locals.get(i)));
        }
        int top = live.stack.size() - 1;
        Listed listed = top < 0 ? null : Listed.either(Expressions.unchecked(test), then.peek(), otherwise.peek());
        if (listed != null) {
            merged.stack.set(top, listed);
        }
        boolean carried = top >= 0 && listed == null && then.peek() != otherwise.peek();
        for (int i = 0; i < top; i++) {
            if (then.stack.get(i) != otherwise.stack.get(i)) {
                throw new Opaque("builds an array or a text in a branch");
            }
        }
        if (carried) {
            Object first = Splits.beside(otherwise.peek(), then.peek());
            Object second = Splits.beside(then.peek(), otherwise.peek());
            merged.stack.set(
                    top,
                    Symbols.either(
                            test,
                            checked(then.evaluated, Symbols.expression(first)),
                            checked(otherwise.evaluated, Symbols.expression(second))));
        } else {
            merged.evaluated.add(
                    Expressions.conditional(test, checked(then.evaluated, TRUE), checked(otherwise.evaluated, TRUE)));
        }
        return merged;
    }

    private static Object merge(Expression test, Object then, Object otherwise) {
        Object whole = then == otherwise ? then : Listed.either(test, then, otherwise);
        if (whole != null) {
            return whole;
        }
        return then instanceof Expression a
                        && otherwise instanceof Expression b
                        && Symbols.stackType(a) == Symbols.stackType(b)
                ? Symbols.either(test, a, b)
                : Symbols.NOTHING;
    }

    boolean holdsTheSame(Frame other) {
        return same(locals, other.locals) && same(stack, other.stack);
    }

    private static boolean same(List<Object> some, List<Object> others) {
        boolean same = some.size() == others.size();
        for (int i = 0; same && i < some.size(); i++) {
            same = some.get(i) == others.get(i);
        }
        return same;
    }
}
