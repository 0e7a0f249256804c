package dev.windrow.internal.lift;

import static dev.windrow.internal.expression.Expressions.operation;
import static dev.windrow.internal.expression.Expressions.test;
import static dev.windrow.internal.lift.Symbols.as;
import static dev.windrow.internal.lift.Symbols.expression;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.lift.Closure.Target;
import dev.windrow.internal.lift.Code.Instruction;
import dev.windrow.internal.lift.Symbols.Allocated;
import dev.windrow.internal.lift.Symbols.Parts;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** What each instruction that does not jump does to a frame. */
final class Instructions {
    // The tables follow the order of the opcodes.
    private static final Class<?>[] NUMBERS = {int.class, long.class, float.class, double.class};
    private static final Operator[] ARITHMETIC = {
        Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.REMAINDER
    };
    private static final Operator[] BITWISE = {
        Operator.SHIFT_LEFT,
        Operator.SHIFT_RIGHT,
        Operator.SHIFT_RIGHT_UNSIGNED,
        Operator.BIT_AND,
        Operator.BIT_OR,
        Operator.BIT_XOR
    };
    private static final Class<?>[] CONVERSIONS = {
        long.class,
        float.class,
        double.class,
        int.class,
        float.class,
        double.class,
        int.class,
        long.class,
        double.class,
        int.class,
        long.class,
        float.class,
        byte.class,
        char.class,
        short.class
    };

    private final Calls calls;
    private final Class<?> owner;

    Instructions(Calls calls, Class<?> owner) {
        this.calls = calls;
        this.owner = owner;
    }

    void execute(Instruction instruction, Frame frame) {
        int opcode = instruction.opcode();
        if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) {
            if (frame.peek() instanceof Parts) {
                throw new Opaque("keeps an array or a StringBuilder in a variable");
            }
            frame.locals.set(instruction.number(), Frame.settle(frame.pop(), frame.evaluated));
        } else if (instruction.invokes()) {
            invoke(Target.of(instruction, owner), frame);
        } else if (opcode == Opcodes.POP || opcode == Opcodes.POP2) {
            Frame.settle(top(opcode == Opcodes.POP2, frame), frame.evaluated);
            frame.pop();
        } else if (opcode == Opcodes.ATHROW) {
            frame.evaluated.add(test(Operator.REQUIRE, Expressions.FALSE));
            frame.thrown = true;
        } else if (opcode == Opcodes.AASTORE) {
            store(frame);
        } else if (opcode == Opcodes.PUTFIELD) {
            Object value = Frame.settle(frame.pop(), frame.evaluated);
            if (!(frame.pop() instanceof Symbols.Unfinished record)) {
                throw new Opaque("sets the field " + instruction.name());
            } else if (!value.equals(record.arguments().get(instruction.name()))) {
                throw new Opaque("makes a " + owner.getSimpleName() + ", whose constructor changes a value");
            }
        } else if (opcode != Opcodes.NOP) {
            frame.stack.add(result(instruction, frame));
        }
    }

    private static Object top(boolean wide, Frame frame) {
        if (wide
                && !(frame.peek() instanceof Expression value
                        && (value.type() == long.class || value.type() == double.class))) {
            throw new Opaque("changes an array");
        }
        return frame.peek();
    }

    private Object result(Instruction instruction, Frame frame) {
        int opcode = instruction.opcode();
        if (opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD) {
            Object local = frame.locals.get(instruction.number());
            if (local == Symbols.NOTHING) {
                throw new Opaque("picks between objects that are not values");
            }
            return local;
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            Expression index = as(int.class, frame.pop());
            return calls.captures.element(frame.pop(), index, frame.evaluated);
        } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.I2S) {
            return arithmetic(opcode, frame);
        }
        return switch (opcode) {
            case Opcodes.ACONST_NULL -> Expressions.NULL;
            case Opcodes.LDC -> constant(instruction.extras().get(0));
            case Opcodes.DUP, Opcodes.DUP2 -> top(opcode == Opcodes.DUP2, frame);
            case Opcodes.GETSTATIC -> calls.captures.staticField(named(instruction), instruction.name());
            case Opcodes.GETFIELD -> calls.captures.field(frame.pop(), named(instruction), instruction.name());
            case Opcodes.CHECKCAST -> Symbols.adapt(named(instruction), frame.pop());
            case Opcodes.INSTANCEOF ->
                test(Operator.INSTANCE_OF, expression(frame.pop()), Expressions.constant(named(instruction)));
            case Opcodes.NEW -> new Allocated(named(instruction));
            case Opcodes.INVOKEDYNAMIC -> dynamic(instruction, frame);
            case Opcodes.ANEWARRAY -> {
                if (!(frame.pop() instanceof Constant size && size.value() instanceof Integer length && length >= 0)) {
                    throw new Opaque("makes an array");
                }
                calls.spend(length);
                yield new Parts(Object[].class, Collections.nCopies(length, Expressions.NULL));
            }
            case Opcodes.PUTSTATIC -> throw new Opaque("sets the field " + instruction.name());
            default -> throw new Opaque("makes or changes an array, a field or a lock");
        };
    }

    private Class<?> named(Instruction instruction) {
        return Linker.load(instruction.owner(), owner);
    }

    private static Object constant(Object value) {
        if (!Values.isValue(value.getClass())) {
            throw new Opaque("uses a class or a dynamic constant as a value");
        }
        return new Constant(value, Values.unboxed(value.getClass()));
    }

    private static Expression arithmetic(int opcode, Frame frame) {
        Expression b = expression(frame.pop());
        if (opcode >= Opcodes.I2L) {
            return as(CONVERSIONS[opcode - Opcodes.I2L], as(Symbols.stackType(b), b));
        } else if (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) {
            return operation(Operator.NEGATE, Symbols.stackType(b), as(Symbols.stackType(b), b));
        }
        Expression a = expression(frame.pop());
        if (opcode < Opcodes.INEG) {
            Class<?> type = NUMBERS[(opcode - Opcodes.IADD) % 4];
            return operation(ARITHMETIC[(opcode - Opcodes.IADD) / 4], type, as(type, a), as(type, b));
        }
        Operator operator = BITWISE[(opcode - Opcodes.ISHL) / 2];
        if (opcode >= Opcodes.IAND && Symbols.isBoolean(a) && Symbols.isBoolean(b)) {
            Expression left = as(boolean.class, a);
            Expression right = as(boolean.class, b);
            return operator == Operator.BIT_XOR
                    ? Expressions.conditional(left, Expressions.not(right), right)
                    : Expressions.checked(
                            right, test(operator == Operator.BIT_AND ? Operator.AND : Operator.OR, left, right));
        }
        Class<?> type = Symbols.stackType(a);
        return operation(operator, type, as(type, a), as(Symbols.stackType(b), b));
    }

    /** Fills the array of a call with variable arity. */
    private static void store(Frame frame) {
        Object element = Frame.settle(frame.pop(), frame.evaluated);
        Object position = frame.pop();
        if (!(frame.pop() instanceof Parts array
                && position instanceof Constant at
                && at.value() instanceof Integer index)) {
            throw new Opaque("changes an array");
        }
        List<Expression> elements = new ArrayList<>(array.parts());
        elements.set(index, expression(element));
        frame.replace(array, new Parts(array.type(), elements));
    }

    private void invoke(Target target, Frame frame) {
        List<Object> operands = frame.pop(target.operandTypes().size());
        boolean constructs = target.name().equals("<init>");
        Object result = calls.invoke(target, operands, frame.evaluated);
        if (result == Symbols.THROWN) {
            frame.thrown = true;
        } else if (constructs) {
            if (!frame.stack.isEmpty() && frame.peek() == operands.get(0)) {
                frame.stack.set(frame.stack.size() - 1, result);
            } else {
                frame.replace(operands.get(0), Frame.settle(result, frame.evaluated));
            }
        } else if (target.signature().returnType() != void.class) {
            frame.stack.add(result);
        }
    }

    private Object dynamic(Instruction instruction, Frame frame) {
        MethodType signature = Linker.signature(instruction.descriptor(), owner);
        List<Object> operands = frame.pop(signature.parameterCount());
        if (Closure.isMadeBy(instruction)) {
            return Closure.of(instruction, Calls.settle(operands, signature.parameterList(), frame.evaluated), owner);
        } else if (instruction.owner().equals("java/lang/runtime/ObjectMethods")
                && instruction.name().equals("equals")) {
            return calls.jdk.componentsEqual(expression(operands.get(0)), expression(operands.get(1)));
        } else if (!instruction.owner().equals("java/lang/invoke/StringConcatFactory")) {
            throw new Opaque(
                    instruction.name().endsWith("Switch")
                            ? "switches on a pattern"
                            : "calls " + owner.getSimpleName() + "." + instruction.name());
        }
        // In the recipe, the character 1 stands for the next operand and 2 for the next constant.
        String recipe = instruction.extras().isEmpty()
                ? "\1".repeat(operands.size())
                : (String) instruction.extras().get(0);
        List<Expression> parts = new ArrayList<>();
        int operand = 0;
        int constant = 1;
        int start = 0;
        for (int i = 0; i <= recipe.length(); i++) {
            char mark = i == recipe.length() ? 0 : recipe.charAt(i);
            if (i == recipe.length() || mark == 1 || mark == 2) {
                if (i > start) {
                    parts.add(Expressions.constant(recipe.substring(start, i)));
                }
                start = i + 1;
            }
            if (mark == 1) {
                parts.add(as(signature.parameterType(operand), operands.get(operand++)));
            } else if (mark == 2) {
                parts.add(expression(constant(instruction.extras().get(constant++))));
            }
        }
        return JdkCalls.concat(parts);
    }
}
