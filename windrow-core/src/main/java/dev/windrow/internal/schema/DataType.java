package dev.windrow.internal.schema;

import dev.windrow.internal.base.NoInline;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The type of a value. A row's type, its schema, is a struct. It is immutable, but a struct may hold itself, so types
 * are compared by identity.
 */
public final class DataType implements Serializable {
    /** The precision or scale of a type whose values each have their own, as Java's decimals and times do. */
    public static final int OPEN = -1;

    /** What a reader gives for a field that has no column in its file. */
    public static final DataType ABSENT = of(Kind.NULL);

    private static final int LONG_DIGITS = 18;
    private static final long serialVersionUID = 1L;

    private final Kind kind;
    private final String name;
    private final int precision;
    private final int scale;
    private final @Nullable ZoneId zone;
    private final List<String> symbols;
    private final Map<String, Integer> symbolIndexes = new HashMap<>();
    private @Nullable List<Field> fields;
    private transient @Nullable Boolean recursive;

    private DataType(Kind kind, String name, int precision, int scale, @Nullable ZoneId zone, List<String> symbols) {
        this.kind = kind;
        this.name = name;
        this.precision = precision;
        this.scale = scale;
        this.zone = zone;
        this.symbols = symbols;
        for (int i = 0; i < symbols.size(); i++) {
            symbolIndexes.put(symbols.get(i), i);
        }
    }

    /** A type that has no parts, and is {@link #OPEN} if it is a decimal or a time. */
    public static DataType of(Kind kind) {
        return new DataType(kind, kind.label(), OPEN, OPEN, null, List.of());
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType(
                Kind.DECIMAL, "decimal(" + precision + "," + scale + ")", precision, scale, null, List.of());
    }

    /**
     * A time, date-time or instant.
     *
     * @param digits how many it keeps after the second, or {@link #OPEN}
     * @param zone the one in which a file's writer showed its instants
     */
    public static DataType time(Kind kind, int digits, @Nullable ZoneId zone) {
        return new DataType(kind, kind.label(), OPEN, digits, zone, List.of());
    }

    /** A decimal, date-time or instant whose values are longs of one scale. */
    public static DataType scaled(Kind kind, int scale) {
        return kind == Kind.DECIMAL ? decimal(LONG_DIGITS, scale) : time(kind, scale, null);
    }

    public static DataType enumOf(String name, List<String> symbols) {
        return new DataType(Kind.ENUM, name, OPEN, OPEN, null, List.copyOf(symbols));
    }

    public static DataType list(Field element) {
        return of(Kind.LIST).define(List.of(element));
    }

    public static DataType map(Field key, Field value) {
        return of(Kind.MAP).define(List.of(key, value));
    }

    public static DataType struct(String name, List<Field> fields) {
        return declare(name).define(fields);
    }

    /** The struct of rows that have no class. */
    public static DataType row(List<Field> fields) {
        return struct("Row", fields);
    }

    /** A UUID that a file holds in a column of that type, and not as text. */
    public static DataType uuidColumn() {
        return new DataType(Kind.UUID, Kind.UUID.label(), 2 * Long.SIZE, OPEN, null, List.of());
    }

    public boolean isUuidColumn() {
        return kind == Kind.UUID && precision != OPEN;
    }

    /** The same with no set digits, as values have when they are parsed from text. */
    public DataType open() {
        return scale == OPEN ? this : of(kind);
    }

    /** A copy that has yet to be given its fields. */
    public DataType undefined() {
        return new DataType(kind, name, precision, scale, zone, symbols);
    }

    /** A struct whose fields, which may lead back to it, are given to {@link #define} before it is used. */
    public static DataType declare(String name) {
        return new DataType(Kind.STRUCT, name, OPEN, OPEN, null, List.of());
    }

    public DataType define(List<Field> parts) {
        if (fields != null) {
            throw new IllegalStateException(name + " has its fields already");
        }
        fields = List.copyOf(parts);
        return this;
    }

    /** The same type under the name that its format has for it. */
    public DataType named(String other) {
        return new DataType(kind, other, precision, scale, zone, symbols).define(fields());
    }

    public Kind kind() {
        return kind;
    }

    /** What messages call it. A struct or an enum that stands for a class has that class's simple name. */
    public String name() {
        return name;
    }

    public int precision() {
        return precision;
    }

    /** The digits after a decimal's point, or after a time's second. */
    public int scale() {
        return scale;
    }

    public @Nullable ZoneId zone() {
        return zone;
    }

    public List<String> symbols() {
        return symbols;
    }

    /** Negative if it is no symbol. */
    public int indexOfSymbol(String symbol) {
        return symbolIndexes.getOrDefault(symbol, -1);
    }

    /** A struct's fields, a list's element, or a map's key and value. */
    public List<Field> fields() {
        return fields == null ? List.of() : fields;
    }

    public Field field(int index) {
        return fields().get(index);
    }

    /** A list's element or a map's value. */
    public Field element() {
        return field(fields().size() - 1);
    }

    public List<String> fieldNames() {
        List<String> names = new ArrayList<>();
        for (Field field : fields()) {
            names.add(field.name());
        }
        return names;
    }

    /** Whether its fields lead back to it. */
    public boolean isRecursive() {
        Boolean known = recursive;
        if (known == null) {
            known = NoInline.get(() -> collectParts(new HashSet<>()).contains(this));
            recursive = known;
        }
        return known;
    }

    private Set<DataType> collectParts(Set<DataType> parts) {
        for (Field field : fields()) {
            if (parts.add(field.type())) {
                field.type().collectParts(parts);
            }
        }
        return parts;
    }

    /** A copy in which a file may lack a field. An {@code IllegalArgumentException} says that it cannot be null. */
    public DataType allowMissing(String path) {
        return changing("allowMissing", path, field -> {
            if (!field.isNullable()) {
                throw new IllegalArgumentException("allowMissing names " + path + ", but the type "
                        + field.kind().label()
                        + " cannot be null. Declare the component as a boxed type or an Optional.");
            }
            return field.with(Field.Presence.ALLOWED_MISSING);
        });
    }

    /**
     * A copy with one field changed. A path such as {@code stops.code} leads through lists and the values of maps.
     *
     * @throws IllegalArgumentException if the field is unknown, with the name of the option that gave the path
     */
    public DataType changing(String option, String path, UnaryOperator<Field> change) {
        return changing(option + " names " + path, path, change, 0);
    }

    private DataType changing(String asked, String path, UnaryOperator<Field> change, int from) {
        List<Field> parts = new ArrayList<>(fields());
        if (kind == Kind.LIST || kind == Kind.MAP) {
            parts.set(parts.size() - 1, element().withType(element().type().changing(asked, path, change, from)));
            return undefined().define(parts);
        }
        // A column's own name may have a dot.
        int dot = indexOf(path.substring(from)) >= 0 ? -1 : path.indexOf('.', from);
        String step = dot < 0 ? path.substring(from) : path.substring(from, dot);
        int index = indexOf(step);
        if (index < 0) {
            String owner = kind == Kind.STRUCT || kind == Kind.ENUM
                    ? name
                    : kind.valueClass().getSimpleName();
            List<String> components = parts.stream().map(Field::component).toList();
            throw new IllegalArgumentException(asked + ", but " + owner + " has no component " + BadValue.show(step)
                    + "." + (parts.isEmpty() ? "" : " Its components are " + String.join(", ", components) + "."));
        }
        Field field = field(index);
        parts.set(
                index,
                dot < 0 ? change.apply(field) : field.withType(field.type().changing(asked, path, change, dot + 1)));
        return undefined().define(parts);
    }

    /** The field of a component or, failing that, of a column. Negative if there is none. */
    public int indexOf(String component) {
        for (int i = 0; i < fields().size(); i++) {
            if (field(i).component().equals(component)) {
                return i;
            }
        }
        return fieldNames().indexOf(component);
    }

    /** A copy of a struct in which only these paths through structs and lists of them, and all below them, are {@linkplain Field#needed needed}. */
    public DataType needing(Collection<List<String>> paths) {
        if ((kind != Kind.STRUCT && kind != Kind.LIST) || paths.contains(List.<String>of())) {
            return this;
        } else if (kind == Kind.LIST) {
            return list(element().withType(element().type().needing(paths)));
        }
        List<Field> parts = new ArrayList<>();
        for (Field field : fields()) {
            List<List<String>> below = new ArrayList<>();
            for (List<String> path : paths) {
                if (path.get(0).equals(field.component())) {
                    below.add(path.subList(1, path.size()));
                }
            }
            parts.add(
                    below.isEmpty()
                            ? field.unneeded()
                            : field.withType(field.type().needing(below)));
        }
        return struct(name, parts);
    }

    @Override
    public String toString() {
        return name;
    }
}
