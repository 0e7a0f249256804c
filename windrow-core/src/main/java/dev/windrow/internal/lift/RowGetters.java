package dev.windrow.internal.lift;

import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expression.Constant;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters of {@link Row}, and its {@code with} and {@code without}, for a column that a constant names. */
final class RowGetters {
    private static final Map<String, Class<?>> TYPES = Map.ofEntries(
            Map.entry("get", Object.class),
            Map.entry("isNull", Void.class),
            Map.entry("getLong", long.class),
            Map.entry("getInt", int.class),
            Map.entry("getDouble", double.class),
            Map.entry("getFloat", float.class),
            Map.entry("getBoolean", boolean.class),
            Map.entry("getString", String.class),
            Map.entry("getBigDecimal", BigDecimal.class),
            Map.entry("getLocalDate", LocalDate.class),
            Map.entry("getLocalDateTime", LocalDateTime.class),
            Map.entry("getInstant", Instant.class),
            Map.entry("getRow", Row.class));

    private RowGetters() {}

    /** Whether a method of this name observes only the column that its first argument names. */
    static boolean readsOneColumn(String method) {
        return TYPES.containsKey(method) || method.equals("getList");
    }

    static Expression lift(String method, List<Object> operands) {
        if (method.startsWith("with")
                && operands.get(0) instanceof Expression row
                && constant(operands.get(1)) instanceof String name) {
            if (operands.size() == 2) {
                return Expressions.operation(Operator.WITHOUT, Row.class, row, Expressions.constant(name));
            } else if (operands.get(2) instanceof Expression value
                    && Values.isValue(value.type())
                    && (Kind.of(value.type()) != null || value.type().isEnum())) {
                return Expressions.operation(Operator.WITH, Row.class, row, Expressions.constant(name), value);
            }
        }
        Object type = operands.size() == 3 && method.equals("get") ? constant(operands.get(2)) : TYPES.get(method);
        if (!(operands.get(0) instanceof Expression row && type instanceof Class<?> wanted)
                || (operands.size() == 3 && (wanted.isPrimitive() || !Values.isValue(wanted)))) {
            throw new Opaque("calls Row." + method);
        }
        if (!(constant(operands.get(1)) instanceof String name)) {
            throw new Opaque("asks a row for a column whose name is not constant");
        }
        Expression column = Expressions.column(row, name, Values.boxed(wanted));
        return wanted == Void.class ? Symbols.isNull(column) : Expressions.as(wanted, column);
    }

    private static @Nullable Object constant(Object symbol) {
        return symbol instanceof Constant constant
                ? constant.value()
                : symbol instanceof Symbols.Known known ? known.object() : null;
    }
}
