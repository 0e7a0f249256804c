package dev.windrow.internal.expression;

import dev.windrow.internal.expression.Expression.Field;
import dev.windrow.internal.expression.Expression.Operation;
import dev.windrow.internal.expression.Expression.Parameter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A component of a parameter, at any depth. With no names it is the parameter itself. */
public record FieldPath(int parameter, List<String> names) implements Serializable {
    /** Stands in a path for any element of a list or an iterator. */
    public static final String ELEMENTS = "[]";

    /** Stands in a path for the ranks of a window, which are found by comparing its elements. */
    public static final String RANKS = "[rank]";

    /** A name that no component has, so that a path which ends in it asks only whether its record is null. */
    public static final String PRESENCE = "";

    /** The path that a chain of fields and casts reads, or null for any other expression. */
    public static @Nullable FieldPath of(Expression expression) {
        if (expression instanceof Parameter parameter) {
            return new FieldPath(parameter.index(), List.of());
        }
        if (expression instanceof Field field) {
            FieldPath parent = of(field.record());
            return parent == null ? null : parent.child(field.name());
        }
        return Expressions.is(expression, Operator.CAST) ? of(((Operation) expression).operand(0)) : null;
    }

    /** The paths that the expression needs, each with all that lies below it. None lies below another. */
    public static Set<FieldPath> readBy(Expression expression) {
        Set<FieldPath> read = new LinkedHashSet<>();
        Set<FieldPath> tested = new LinkedHashSet<>();
        collect(expression, read, tested);
        return needed(read, tested);
    }

    /** A path that is only tested for null or for its class needs nothing more if something below it is read. */
    public static Set<FieldPath> needed(Collection<FieldPath> read, Collection<FieldPath> tested) {
        Set<FieldPath> all = new LinkedHashSet<>(read);
        for (FieldPath path : tested) {
            boolean present = path.names.isEmpty();
            for (FieldPath other : read) {
                present |= other.startsWith(path);
            }
            if (!present) {
                all.add(path);
            }
        }
        Set<FieldPath> outermost = new LinkedHashSet<>();
        for (FieldPath path : all) {
            boolean covered = false;
            for (int length = 0; length < path.names.size(); length++) {
                covered |= all.contains(new FieldPath(path.parameter, path.names.subList(0, length)));
            }
            if (!covered) {
                outermost.add(path);
            }
        }
        return outermost;
    }

    private static void collect(Expression expression, Set<FieldPath> read, Set<FieldPath> tested) {
        FieldPath path = of(expression);
        if (path != null) {
            read.add(path);
            return;
        }
        boolean test = Expressions.is(expression, Operator.IS_NULL)
                || Expressions.is(expression, Operator.INSTANCE_OF)
                || Expressions.is(expression, Operator.OVERRIDES_NOTHING);
        for (Expression operand : expression.operands()) {
            path = test ? of(operand) : null;
            if (path != null) {
                tested.add(path);
            } else {
                collect(operand, read, tested);
            }
        }
    }

    public FieldPath child(String name) {
        List<String> longer = new ArrayList<>(names);
        longer.add(name);
        return new FieldPath(parameter, List.copyOf(longer));
    }

    public boolean startsWith(FieldPath prefix) {
        return parameter == prefix.parameter
                && names.size() >= prefix.names.size()
                && names.subList(0, prefix.names.size()).equals(prefix.names);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldPath that && parameter == that.parameter && names.equals(that.names);
    }

    @Override
    public int hashCode() {
        return names.hashCode() + parameter;
    }

    @Override
    public String toString() {
        return "$" + parameter + (names.isEmpty() ? "" : "." + String.join(".", names));
    }
}
