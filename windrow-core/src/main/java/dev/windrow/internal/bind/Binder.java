package dev.windrow.internal.bind;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.Columns;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Joins a class of rows to batches: it gives the schema, and a {@link RowReader} or a {@link RowWriter} does the rest.
 *
 * @param rowClass a record, a bean, {@code Row}, {@code Object[]}, or the class of the only column
 * @param schema what formats see, with the names of the columns
 * @param zone the user's, between local times and instants
 * @param rowType that of {@code Row}s, unless it is still {@linkplain #isOpen open}
 * @param asked the names by which a job gets all that it needs of open rows, or null if it needs them whole
 */
public record Binder(
        Class<?> rowClass,
        DataType schema,
        @Nullable ZoneId zone,
        Naming naming,
        @Nullable RowType rowType,
        @Nullable List<String> asked)
        implements Serializable {
    /** Throws an {@code IllegalArgumentException} unless the class is {@code Row}, or one that files can hold. */
    public static Binder of(Class<?> type) {
        return plain(
                Checks.present(type, "The class"),
                type == Row.class ? DataType.row(List.of()) : TypeResolver.of(type).type);
    }

    /** Rows with no class. A struct is an {@code Object[]}, and any other value is of its kind's class. */
    public static Binder ofArrays(DataType schema) {
        return plain(Object[].class, schema);
    }

    /** Rows that are the values of one column. Those of the kind {@code ANY} pass both ways untouched. */
    public static Binder ofColumn(Kind kind) {
        return plain(kind.valueClass(), DataType.struct("row", List.of(Field.nullable("value", DataType.of(kind)))));
    }

    private static Binder plain(Class<?> rowClass, DataType schema) {
        return new Binder(rowClass, schema, null, Naming.NONE, null, null);
    }

    /** Whether its rows are {@code Row}s whose columns only a file, or the rows themselves, can tell. */
    public boolean isOpen() {
        return rowClass == Row.class && rowType == null;
    }

    /** Whether its rows are records, beans or {@code Row}s. */
    public boolean hasComponents() {
        return rowClass == Row.class || RecordShape.has(rowClass);
    }

    /** Throws an {@code IllegalArgumentException} unless the rows are {@code Row}s. */
    public Binder declaring(RowType type) {
        if (rowClass != Row.class) {
            throw new IllegalArgumentException(
                    "schema(...) is for a format of Row.class. " + rowClass.getSimpleName() + " has its own.");
        }
        RowType zoned =
                zone == null ? type : new RowType(type.type(), new Converter(Notation.UNSPECIFIED.with(zone), false));
        return new Binder(rowClass, naming.apply(type.type()), zone, naming, zoned, null);
    }

    Binder naming(Naming changed) {
        if (!hasComponents()) {
            throw new IllegalArgumentException("A generated class has the names of its fields in its schema.");
        }
        return new Binder(rowClass, isOpen() ? schema : changed.apply(javaType().type), zone, changed, rowType, asked);
    }

    /** Throws an {@code IllegalArgumentException} for an unknown or a primitive component. */
    public Binder allowMissing(String... components) {
        return naming(naming.allowingMissing(components));
    }

    /** The binder for a file of open rows: they have its columns, and then those of its directories as text. */
    public Binder reading(Columns file, Collection<String> directories) {
        Notation notation = file.notation() == null ? Notation.UNSPECIFIED : file.notation();
        Converter converter = new Converter(zone == null ? notation : notation.with(zone), file.notation() != null);
        DataType columns = naming.complete(file.type(), directories);
        Binder whole =
                new Binder(rowClass, columns, zone, naming, new RowType(Naming.components(columns), converter), null);
        return asked == null
                ? whole
                : whole.needing(asked.stream().map(List::of).toList());
    }

    public Binder needing(Collection<List<String>> paths) {
        if (rowClass != Row.class || paths.contains(List.<String>of())) {
            return new Binder(rowClass, schema.needing(paths), zone, naming, rowType, null);
        } else if (rowType == null) {
            return new Binder(
                    rowClass,
                    schema,
                    zone,
                    naming,
                    null,
                    paths.stream().map(path -> path.get(0)).toList());
        }
        List<List<String>> components = new ArrayList<>();
        for (List<String> path : paths) {
            int index = rowType.findQuietly(path.get(0));
            if (index != ColumnNames.NONE) {
                components.add(List.of(schema.field(index).component()));
            }
        }
        return new Binder(rowClass, schema.needing(components), zone, naming, rowType, null);
    }

    /** The column of a name that a getter asks a {@code Row} for, if it has one. */
    public Optional<String> columnOf(String name) {
        int index = Objects.requireNonNull(rowType).findQuietly(name);
        return index == ColumnNames.NONE
                ? Optional.empty()
                : Optional.of(schema.field(index).name());
    }

    public Binder withZone(ZoneId given) {
        Binder zoned = new Binder(rowClass, schema, Checks.present(given, "zone"), naming, rowType, asked);
        return rowType == null ? zoned : zoned.declaring(rowType);
    }

    /** The same filter with the names of columns in place of those of components. That of open rows waits for a file. */
    public ScanFilter inColumns(ScanFilter filter) {
        if (rowClass == Row.class) {
            return rowType == null ? filter : RowFilters.inColumns(filter, rowType, schema);
        }
        return filter.map(test -> {
            List<String> columns = new ArrayList<>();
            DataType type = schema;
            for (String component : test.path()) {
                int index = type.indexOf(component);
                if (index < 0) {
                    return ScanFilter.all();
                }
                columns.add(type.field(index).name());
                type = type.field(index).type();
            }
            return new ScanFilter.Test(columns, test.values(), test.keepsNull());
        });
    }

    /** The type of a scalar class, or of the scalar that an optional holds. Null for anything else. */
    public static @Nullable DataType scalarType(Type type) {
        Type held = type instanceof ParameterizedType generic && generic.getRawType() == Optional.class
                ? generic.getActualTypeArguments()[0]
                : type;
        JavaType scalar = held instanceof Class<?> plain ? TypeResolver.scalar(plain) : null;
        return scalar == null ? null : scalar.type;
    }

    /** The boxed class of a top-level field's values, inside the optional if there is one. */
    public Class<?> valueClass(int field) {
        JavaType child = javaType().children.get(field);
        return child.made.isPrimitive() ? child.type.kind().valueClass() : child.made;
    }

    /** The value inside any kind of optional, or the argument if it is none. */
    public static @Nullable Object unwrap(@Nullable Object held) {
        if (held instanceof Optional<?> optional) {
            return optional.orElse(null);
        } else if (held instanceof OptionalInt optional) {
            return optional.isPresent() ? optional.getAsInt() : null;
        } else if (held instanceof OptionalLong optional) {
            return optional.isPresent() ? optional.getAsLong() : null;
        } else if (held instanceof OptionalDouble optional) {
            return optional.isPresent() ? optional.getAsDouble() : null;
        }
        return held;
    }

    boolean isColumn() {
        return !hasComponents() && rowClass != Object[].class;
    }

    JavaType javaType() {
        if (rowClass == Row.class) {
            return (rowType == null ? RowType.EMPTY : rowType).javaType();
        }
        return RecordShape.has(rowClass)
                ? TypeResolver.of(rowClass)
                : new JavaType(schema, rowClass, null, JavaType.natural(schema).children);
    }
}
