package dev.windrow.internal.expression;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A computation without effects. Where an expression gives a value, the function that it was lifted from gives an equal
 * one and does nothing else. Where it throws, only the function can say what happens, so the function is called.
 *
 * <p>Build expressions with {@link Expressions}, which simplifies them. Equality is written out, as the generated
 * methods of a record take tens of milliseconds to link.
 */
public sealed interface Expression extends Serializable {
    /** A primitive type, or a class of which the value is an instance unless it is null. */
    Class<?> type();

    List<Expression> operands();

    record Parameter(int index, Class<?> type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Parameter that && index == that.index && type == that.type;
        }

        @Override
        public int hashCode() {
            return index;
        }

        @Override
        public String toString() {
            return "$" + index;
        }
    }

    /** Null, a value (see {@link Values}) or a class, or the set of an IN or the map of a LOOKUP. */
    record Constant(@Nullable Object value, Class<?> type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant that
                    && type == that.type
                    && (Values.isValue(type) ? Objects.equals(value, that.value) : value == that.value);
        }

        @Override
        public int hashCode() {
            return Values.isValue(type) ? Objects.hashCode(value) : 0;
        }

        @Override
        public String toString() {
            return value instanceof String ? "\"" + value + "\"" : String.valueOf(value);
        }
    }

    /**
     * The component at {@code index} of a record or a bean, whatever its accessor does, or a {@link #COLUMN} of a row as
     * its getter gives it. Throws if the record is null.
     */
    record Field(Expression record, int index, String name, Class<?> type) implements Expression {
        /** It may throw where it is not {@link Operator#READABLE}. As {@code Void} it is only asked whether it is null. */
        public static final int COLUMN = -1;

        public boolean isColumn() {
            return index == COLUMN;
        }

        /** What reads it from an object, or throws. */
        public Reader reader() throws NoSuchFieldException {
            if (isColumn()) {
                return row -> type == Void.class ? ((Row) row).get(name) : ((Row) row).get(name, type);
            }
            Class<?> owner = RecordShape.declared(record.type()).get(index).owner();
            java.lang.reflect.Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field::get;
        }

        @FunctionalInterface
        public interface Reader {
            @Nullable
            Object of(Object record) throws IllegalAccessException;
        }

        @Override
        public List<Expression> operands() {
            return List.of(record);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Field that
                    && index == that.index
                    && (!isColumn() || (name.equals(that.name) && type == that.type))
                    && record.equals(that.record);
        }

        @Override
        public int hashCode() {
            return record.hashCode() * 31 + name.hashCode();
        }

        @Override
        public String toString() {
            return record + "." + name;
        }
    }

    /** A record, such as a Pair, or a bean with these components. Its canonical constructor stores them as they are. */
    record Construct(Class<?> type, List<Expression> operands) implements Expression {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Construct that && type == that.type && operands.equals(that.operands);
        }

        @Override
        public int hashCode() {
            return operands.hashCode();
        }

        @Override
        public String toString() {
            return type.getSimpleName() + operands;
        }
    }

    record Operation(Operator operator, Class<?> type, List<Expression> operands) implements Expression {
        public Expression operand(int index) {
            return operands.get(index);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Operation that
                    && operator == that.operator
                    && type == that.type
                    && operands.equals(that.operands);
        }

        @Override
        public int hashCode() {
            return operands.hashCode() * 31 + operator.name().hashCode();
        }

        @Override
        public String toString() {
            return operator.name() + operands;
        }
    }

    /** The receiver, if there is one, is the first operand. */
    record Call(PureMethod method, List<Expression> operands) implements Expression {
        @Override
        public Class<?> type() {
            return method.returnType();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call that && method.equals(that.method) && operands.equals(that.operands);
        }

        @Override
        public int hashCode() {
            return operands.hashCode() * 31 + method.hashCode();
        }

        @Override
        public String toString() {
            return method.signature() + operands;
        }
    }

    /** Evaluates only the branch that the test picks. */
    record Conditional(Expression test, Expression then, Expression otherwise, Class<?> type) implements Expression {
        @Override
        public List<Expression> operands() {
            return List.of(test, then, otherwise);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Conditional that && operands().equals(that.operands());
        }

        @Override
        public int hashCode() {
            return operands().hashCode();
        }

        @Override
        public String toString() {
            return "(" + test + " ? " + then + " : " + otherwise + ")";
        }
    }

    /** Evaluates {@code check} only because it may throw, and then gives {@code value}. */
    record Checked(Expression check, Expression value) implements Expression {
        @Override
        public Class<?> type() {
            return value.type();
        }

        @Override
        public List<Expression> operands() {
            return List.of(check, value);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Checked that && check.equals(that.check) && value.equals(that.value);
        }

        @Override
        public int hashCode() {
            return check.hashCode() * 31 + value.hashCode();
        }

        @Override
        public String toString() {
            return "{" + check + "; " + value + "}";
        }
    }
}
