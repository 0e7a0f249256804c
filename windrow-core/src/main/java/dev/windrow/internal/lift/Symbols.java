package dev.windrow.internal.lift;

import static dev.windrow.internal.expression.Expressions.FALSE;
import static dev.windrow.internal.expression.Expressions.TRUE;
import static dev.windrow.internal.expression.Expressions.checked;
import static dev.windrow.internal.expression.Expressions.conditional;
import static dev.windrow.internal.expression.Expressions.test;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Checked;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a local or the stack holds while a method is lifted: an {@link Expression}, a {@link Closure} or one of these.
 * Where the JVM has an int, the expression may be a boolean, byte, short or char, and is converted where it is used.
 */
final class Symbols {
    /** What a method gives that returns nothing, or a local that the branches before leave with nothing in common. */
    static final Object NOTHING = new Object();
    /** What a method gives that always throws. */
    static final Object THROWN = new Object();

    /** An object that exists already, such as a capture. {@code fixed} says that nothing can change its elements. */
    record Known(Object object, boolean fixed) {}

    /** An object whose constructor has yet to run. */
    record Allocated(Class<?> type) {}

    /** A record within its canonical constructor, which may check its arguments, by name, but not change them. */
    record Unfinished(Map<String, Expression> arguments) {}

    /** A StringBuilder, or the array of a call with variable arity. Only the stack refers to it. */
    record Parts(Class<?> type, List<Expression> parts) {}

    /** A list or a stream in a {@code flatMap}'s function. */
    interface Sequence {
        Class<?> type();
    }

    private Symbols() {}

    static Constant integer(int value) {
        return new Constant(value, int.class);
    }

    static Object of(@Nullable Object object, Class<?> declared) {
        if (object == null || declared.isPrimitive()) {
            return new Constant(object, declared);
        } else if (Values.isValue(object.getClass())) {
            return Expressions.constant(object);
        }
        return new Known(object, false);
    }

    static @Nullable Object read(Field field, @Nullable Object holder) {
        try {
            field.trySetAccessible();
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new Opaque("reads " + nameOf(field) + ", which its module does not open");
        }
    }

    static String nameOf(Field field) {
        return field.getDeclaringClass().getSimpleName() + "." + field.getName();
    }

    static Expression expression(Object symbol) {
        if (symbol instanceof Expression expression) {
            return expression;
        }
        if (!(symbol instanceof Known known)) {
            throw new Opaque("uses a function, an array or a StringBuilder as a value");
        }
        Class<?> type = known.object().getClass();
        if (known.object() instanceof Optional<?> optional) {
            return optional(expression(of(optional.orElse(null), Object.class)));
        } else if (!type.isRecord() || !Linker.onlyStores(type)) {
            throw new Opaque("uses a captured " + type.getSimpleName() + " as a value");
        }
        List<Expression> components = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Field field = Objects.requireNonNull(Linker.field(type, component.getName()));
            components.add(expression(of(read(field, known.object()), field.getType())));
        }
        return Expressions.construct(type, components);
    }

    static Expression optional(Expression content) {
        return Expressions.operation(Operator.OPTIONAL_OF, Optional.class, content);
    }

    /** Converts as a call or a return does. */
    static Object adapt(Class<?> type, Object symbol) {
        if ((symbol instanceof Known known && !type.isInstance(known.object()))
                || (symbol instanceof Sequence sequence && !type.isAssignableFrom(sequence.type()))) {
            throw new Opaque("makes a cast that fails");
        }
        return symbol instanceof Expression ? as(type, symbol) : symbol;
    }

    static Expression as(Class<?> type, Object symbol) {
        Expression value = expression(symbol);
        if (value.type() == boolean.class && type.isPrimitive() && type != boolean.class) {
            return Expressions.as(type, conditional(value, integer(1), integer(0)));
        } else if (type == boolean.class && value.type().isPrimitive() && value.type() != boolean.class) {
            return value instanceof Checked checked
                    ? checked(checked.check(), as(type, checked.value()))
                    : test(Operator.NOT_EQUAL, as(int.class, value), integer(0));
        }
        return Expressions.as(type, value);
    }

    static boolean isBoolean(Expression value) {
        Expression bare = Expressions.unchecked(value);
        return bare.type() == boolean.class || bare.equals(integer(0)) || bare.equals(integer(1));
    }

    /** The type that the JVM sees. */
    static Class<?> stackType(Expression value) {
        Class<?> type = value.type();
        if (!type.isPrimitive()) {
            return Object.class;
        }
        return type == long.class || type == float.class || type == double.class ? type : int.class;
    }

    static Expression either(Expression test, Expression then, Expression otherwise) {
        Expression split = Splits.either(test, then, otherwise);
        if (split != null) {
            return split;
        } else if (isBoolean(then) && isBoolean(otherwise)) {
            return conditional(test, as(boolean.class, then), as(boolean.class, otherwise));
        }
        return then.type() != otherwise.type() && then.type().isPrimitive()
                ? conditional(test, as(int.class, then), as(int.class, otherwise))
                : conditional(test, then, otherwise);
    }

    static Expression isNull(Object symbol) {
        return symbol instanceof Expression value ? test(Operator.IS_NULL, value) : FALSE;
    }

    static Expression requirePresent(Object symbol) {
        return symbol instanceof Expression value ? test(Operator.REQUIRE, Expressions.notNull(value)) : TRUE;
    }

    /** Picks the result at the enum constant's ordinal. Constants whose result is {@code usual} need no test. */
    static Expression byConstant(Expression symbol, List<Expression> results, Expression usual) {
        Object[] constants = symbol.type().getEnumConstants();
        Expression otherwise = results.contains(usual) ? usual : results.get(results.size() - 1);
        Expression choice = otherwise;
        for (int i = constants.length - 1; i >= 0; i--) {
            if (!results.get(i).equals(otherwise)) {
                choice = conditional(
                        test(Operator.EQUALS, symbol, Expressions.constant(constants[i])), results.get(i), choice);
            }
        }
        return checked(requirePresent(symbol), choice);
    }
}
