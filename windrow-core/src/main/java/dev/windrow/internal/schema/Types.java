package dev.windrow.internal.schema;

import dev.windrow.internal.base.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Compares and joins types by their structure. */
public final class Types {
    private Types() {}

    /** Text such as {@code (id long not null, tags list<string>)}, which is equal for types that hold the same values. */
    public static String text(DataType type) {
        StringBuilder text = new StringBuilder();
        append(type, text, new ArrayList<>());
        return text.toString();
    }

    private static void append(DataType type, StringBuilder text, List<DataType> above) {
        Kind kind = type.kind();
        if (above.contains(type)) {
            text.append("^").append(above.size() - above.indexOf(type));
        } else if (kind.isNested()) {
            above.add(type);
            text.append(kind == Kind.STRUCT ? "(" : kind.label() + "<");
            for (int i = 0; i < type.fields().size(); i++) {
                Field field = type.field(i);
                text.append(i > 0 ? ", " : "").append(kind == Kind.STRUCT ? quoted(field.name()) + " " : "");
                append(field.type(), text, above);
                text.append(field.isNullable() || (kind == Kind.MAP && i == 0) ? "" : " not null");
            }
            text.append(kind == Kind.STRUCT ? ")" : ">");
            above.remove(above.size() - 1);
        } else {
            text.append(kind.label()).append(kind == Kind.ENUM ? type.symbols() : "");
            if (type.scale() != DataType.OPEN) {
                text.append('(').append(kind == Kind.DECIMAL ? type.precision() + "," : "");
                text.append(type.scale()).append(')');
            }
        }
    }

    private static String quoted(String name) {
        boolean plain = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            plain &= name.charAt(i) == '_' || Character.isLetterOrDigit(name.charAt(i));
        }
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Whether it has a part of this kind, at any depth. */
    public static boolean holds(DataType type, Kind kind) {
        return holds(type, kind, new HashSet<>());
    }

    private static boolean holds(DataType type, Kind kind, Set<DataType> met) {
        boolean found = type.kind() == kind;
        for (int i = 0; !found && i < type.fields().size(); i++) {
            DataType part = type.field(i).type();
            found = met.add(part) && holds(part, kind, met);
        }
        return found;
    }

    /** A copy with each field changed, at every depth. The function is given the field's struct, list or map too. */
    public static DataType map(DataType type, BiFunction<DataType, Field, Field> change) {
        return map(type, change, new HashMap<>());
    }

    private static DataType map(
            DataType type, BiFunction<DataType, Field, Field> change, Map<DataType, DataType> copies) {
        DataType copy = type.kind().isNested() ? copies.get(type) : type;
        if (copy == null) {
            copy = type.undefined();
            copies.put(type, copy);
            List<Field> fields = new ArrayList<>();
            for (Field field : type.fields()) {
                Field changed = change.apply(type, field);
                fields.add(changed.withType(map(changed.type(), change, copies)));
            }
            copy.define(fields);
        }
        return copy;
    }

    /** The type in which rows are written: nullable, and with text where only nulls were seen. */
    public static DataType settled(DataType type) {
        return map(
                nullable(type),
                (owner, field) -> field.kind() == Kind.NULL ? field.withType(DataType.of(Kind.STRING)) : field);
    }

    /** The {@link #common} type of rows that are written together. Throws a {@link Failure} that ends in the remedy. */
    public static DataType agreed(DataType one, DataType other, String remedy) {
        try {
            return common(one, other);
        } catch (BadValue e) {
            throw new Failure("The rows do not agree on " + (e.path().isEmpty() ? "a schema" : "the column " + e.path())
                    + ". " + e.reason() + " " + remedy);
        }
    }

    /** The same type, in which all but the keys of maps may be null. */
    @SuppressWarnings("ReferenceEquality")
    public static DataType nullable(DataType type) {
        return map(
                type,
                (owner, field) -> owner.kind() == Kind.MAP && field == owner.field(0)
                        ? field
                        : Field.nullable(field.name(), field.type()));
    }

    /**
     * The type that holds the values of two, which may differ only in nullability and where one has only nulls.
     *
     * @throws BadValue if they differ otherwise, with the path to the difference
     */
    public static DataType common(DataType one, DataType other) throws BadValue {
        if (one == other || other.kind() == Kind.NULL) {
            return one;
        } else if (one.kind() == Kind.NULL) {
            return other;
        } else if (one.kind() != other.kind() || !one.kind().isNested() || one.isRecursive()) {
            if (!text(nullable(one)).equals(text(nullable(other)))) {
                throw new BadValue("It is " + text(one) + " in some and " + text(other) + " in others.");
            }
            return one;
        } else if (one.kind() == Kind.STRUCT && !one.fieldNames().equals(other.fieldNames())) {
            throw new BadValue("Some have the columns " + ColumnNames.list(one.fieldNames()) + ", and others "
                    + ColumnNames.list(other.fieldNames()) + ".");
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : one.fields()) {
            Field twin = other.field(fields.size());
            try {
                DataType both = common(field.type(), twin.type());
                fields.add(twin.isNullable() ? Field.nullable(field.name(), both) : field.withType(both));
            } catch (BadValue e) {
                throw one.kind() == Kind.STRUCT ? e.inField(field.name()) : e;
            }
        }
        return one.undefined().define(fields);
    }
}
