package dev.windrow.internal.lift;

import static dev.windrow.internal.expression.Expressions.not;
import static dev.windrow.internal.expression.Expressions.test;
import static dev.windrow.internal.lift.Symbols.as;
import static dev.windrow.internal.lift.Symbols.integer;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Call;
import dev.windrow.internal.expression.Expression.Conditional;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.lift.Code.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** Runs one call of a method on symbols. Both ways of a branch are run as far as they join, and are merged there. */
final class ControlFlow {
    /** In the order of IFEQ to IFLE, and of IF_ICMPEQ to IF_ICMPLE. */
    private static final Operator[] COMPARISONS = {
        Operator.EQUAL,
        Operator.NOT_EQUAL,
        Operator.LESS,
        Operator.GREATER_OR_EQUAL,
        Operator.GREATER,
        Operator.LESS_OR_EQUAL
    };

    private record Visit(int from, int until, Frame before, Frame after) {}

    private final Calls calls;
    private final Code code;
    private final Instructions instructions;
    private final Class<?> returnType;
    /** Each term of {@code a && b || c} jumps to {@code c}, which is run once. */
    private final List<Visit> visits = new ArrayList<>();

    ControlFlow(Calls calls, Class<?> owner, Code code, Class<?> returnType) {
        this.calls = calls;
        this.code = code;
        this.returnType = returnType;
        instructions = new Instructions(calls, owner);
    }

    /** The frame at {@code until}. At the exit its stack holds the result, if there is one. */
    Frame run(int from, int until, Frame before) {
        calls.spend(visits.size() / 8);
        for (Visit visit : visits) {
            if (visit.from == from && visit.until == until && visit.before.holdsTheSame(before)) {
                return visit.after;
            }
        }
        Frame frame = new Frame(before.locals, before.stack);
        int at = from;
        while (at != until && !frame.thrown) {
            try {
                at = step(at, frame);
                calls.spendOn(frame.stack.isEmpty() ? Symbols.NOTHING : frame.peek());
            } catch (Opaque opaque) {
                throw opaque.at(code.place(at));
            }
        }
        visits.add(new Visit(from, until, new Frame(before.locals, before.stack), frame));
        return frame;
    }

    /** Gives the position to go on from. */
    private int step(int at, Frame frame) {
        Instruction instruction = code.instructions.get(at);
        int opcode = instruction.opcode();
        if (code.catches) {
            throw new Opaque("has a try block");
        }
        if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            List<Object> result =
                    opcode == Opcodes.RETURN ? List.of() : List.of(Symbols.adapt(returnType, frame.pop()));
            frame.stack.clear();
            frame.stack.addAll(result);
            // Only a constructor's object outlives the call.
            frame.locals
                    .subList(result.isEmpty() ? Math.min(1, frame.locals.size()) : 0, frame.locals.size())
                    .clear();
            return Code.EXIT;
        } else if (opcode == Opcodes.GOTO) {
            return target(at, 0);
        } else if (opcode == Opcodes.LOOKUPSWITCH) {
            Expression key = (Expression) Frame.settle(as(int.class, frame.pop()), frame.evaluated);
            return resume(at, frame, select(at, key, frame));
        }
        boolean compares = opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG;
        if (!compares && instruction.targets().isEmpty()) {
            instructions.execute(instruction, frame);
            return at + 1;
        }
        int jump = compares ? at + 1 : at;
        Expression taken =
                compares ? comparison(opcode, code.instructions.get(jump).opcode(), frame) : condition(opcode, frame);
        if (Expressions.unchecked(taken) instanceof Constant constant) {
            frame.evaluated.add(taken);
            return constant.equals(Expressions.TRUE) ? target(jump, 0) : jump + 1;
        }
        int join = code.join(jump);
        ElementStreams fresh = calls.streams == null || calls.streams.hasBegun() ? null : calls.streams;
        Frame then = run(jump + 1, join, frame);
        Frame otherwise = run(target(jump, 0), join, frame);
        Frame merged = fresh == null ? null : fresh.merge(not(taken), then, otherwise);
        return resume(jump, frame, merged == null ? merge(not(taken), then, otherwise) : merged);
    }

    private Frame merge(Expression test, Frame then, Frame otherwise) {
        Frame merged = Frame.merge(test, then, otherwise);
        for (List<?> symbols : List.of(merged.locals, merged.stack, merged.evaluated)) {
            for (Object symbol : symbols) {
                calls.spendOn(symbol);
            }
        }
        return merged;
    }

    private int target(int at, int index) {
        int target = code.target(code.instructions.get(at), index);
        if (target <= at) {
            throw new Opaque("has a loop");
        }
        return target;
    }

    private int resume(int at, Frame frame, Frame merged) {
        frame.locals.clear();
        frame.locals.addAll(merged.locals);
        frame.stack.clear();
        frame.stack.addAll(merged.stack);
        frame.evaluated.addAll(merged.evaluated);
        frame.thrown = merged.thrown;
        return code.join(at);
    }

    private static Expression comparison(int compare, int jump, Frame frame) {
        Expression b = Symbols.expression(frame.pop());
        Expression a = Symbols.expression(frame.pop());
        if (jump < Opcodes.IFEQ || jump > Opcodes.IFLE) {
            throw new Opaque("keeps the result of a comparison as a number");
        }
        int index = jump - Opcodes.IFEQ;
        boolean nanIsGreater = compare == Opcodes.FCMPG || compare == Opcodes.DCMPG;
        boolean jumpsOnNan = index >= 2 && nanIsGreater == (jump == Opcodes.IFGE || jump == Opcodes.IFGT);
        return jumpsOnNan ? not(test(COMPARISONS[index ^ 1], a, b)) : test(COMPARISONS[index], a, b);
    }

    private static Expression condition(int opcode, Frame frame) {
        Object b = frame.pop();
        if (b == Symbols.NOTHING) {
            throw new Opaque("picks between objects that are not values");
        } else if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
            return opcode == Opcodes.IFNULL ? Symbols.isNull(b) : not(Symbols.isNull(b));
        } else if (opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE) {
            return opcode == Opcodes.IFNE ? as(boolean.class, b) : not(as(boolean.class, b));
        } else if (opcode <= Opcodes.IFLE) {
            return test(COMPARISONS[opcode - Opcodes.IFEQ], as(int.class, b), integer(0));
        } else if (opcode <= Opcodes.IF_ICMPLE) {
            return test(COMPARISONS[opcode - Opcodes.IF_ICMPEQ], as(int.class, frame.pop()), as(int.class, b));
        }
        Expression left = Symbols.expression(frame.pop());
        Expression right = Symbols.expression(b);
        if (opcode > Opcodes.IF_ACMPNE || !(left.type().isEnum() || right.type().isEnum())) {
            throw new Opaque("compares objects with ==");
        }
        Expression same =
                left.type().isEnum() ? test(Operator.EQUALS, left, right) : test(Operator.EQUALS, right, left);
        return opcode == Opcodes.IF_ACMPEQ ? same : not(same);
    }

    /** A switch on a string or an enum first works out a number. Its tests become those of the switch. */
    private Frame select(int at, Expression key, Frame frame) {
        if (key instanceof Conditional choice) {
            return merge(
                    choice.test(),
                    select(at, Expressions.unchecked(choice.then()), frame),
                    select(at, Expressions.unchecked(choice.otherwise()), frame));
        }
        List<Object> cases = code.instructions.get(at).extras();
        if (key instanceof Constant constant) {
            int index = cases.indexOf(constant.value());
            return run(target(at, index < 0 ? cases.size() : index), code.join(at), frame);
        }
        Expression symbol = Captures.enumOfOrdinal(key);
        if (symbol != null) {
            List<Expression> ordinals = new ArrayList<>();
            for (int i = 0; i < symbol.type().getEnumConstants().length; i++) {
                ordinals.add(integer(cases.contains(i) ? i : -1));
            }
            return select(at, Expressions.unchecked(Symbols.byConstant(symbol, ordinals, integer(-1))), frame);
        }
        int otherwise = target(at, cases.size());
        Frame merged = run(otherwise, code.join(at), frame);
        for (int i = cases.size() - 1; i >= 0; i--) {
            int start = target(at, i);
            Expression matches = test(Operator.EQUAL, key, integer((Integer) cases.get(i)));
            if (key instanceof Call hash
                    && hash.method().signature().equals("String.hashCode()")
                    && confirms(start, otherwise, hash.operands().get(0), cases.get(i), frame)) {
                Object text = code.instructions.get(start + 1).extras().get(0);
                matches = test(Operator.EQUALS, hash.operands().get(0), Expressions.constant(text));
                start += 4;
            }
            merged = merge(matches, run(start, code.join(at), frame), merged);
        }
        return merged;
    }

    /** Whether a case only goes on if the text equals a constant with that hash, so that the hash need not be taken. */
    private boolean confirms(int start, int otherwise, Expression text, Object hash, Frame frame) {
        List<Instruction> next = code.instructions.subList(start, code.instructions.size());
        return next.size() > 4
                && next.get(0).opcode() == Opcodes.ALOAD
                && text.equals(frame.locals.get(next.get(0).number()))
                && next.get(1).opcode() == Opcodes.LDC
                && next.get(1).extras().get(0) instanceof String constant
                && hash.equals(constant.hashCode())
                && next.get(2).owner().equals("java/lang/String")
                && next.get(2).name().equals("equals")
                && next.get(3).opcode() == Opcodes.IFEQ
                && code.target(next.get(3), 0) == otherwise;
    }
}
