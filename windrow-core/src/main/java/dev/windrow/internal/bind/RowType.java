package dev.windrow.internal.bind;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What rows share: their struct, and how their text is read as other types. It remembers what has been worked out from
 * these, so that a getter or a {@code with} costs a look-up. Threads may race to do so.
 */
public final class RowType extends Schema {
    private static final long serialVersionUID = 1L;

    /** Names that are data must not fill the heap. */
    private static final int MOST_REMEMBERED = 4096;

    private static final ClassValue<RowType> OF_CLASSES = new ClassValue<>() {
        @Override
        protected RowType computeValue(Class<?> type) {
            return of(Types.map(TypeResolver.of(type).type, (owner, field) -> field.named(field.name())));
        }
    };

    public static final RowType EMPTY = of(DataType.row(List.of()));

    private final DataType type;
    final Converter converter;

    private final transient Map<String, Integer> indexes = new ConcurrentHashMap<>();
    /** Other row types by the change that gives them, and rules by the type that they give. */
    private final transient Map<Object, Object> derived = new ConcurrentHashMap<>();

    private transient @Nullable JavaType javaType;
    private transient @Nullable String text;
    private transient long id;
    private transient long namesHash;
    private transient @Nullable Boolean immutable;

    RowType(DataType type, Converter converter) {
        this.type = type;
        this.converter = converter;
        for (int i = 0; i < type.fields().size(); i++) {
            if (indexes.put(type.field(i).name(), i) != null) {
                throw new IllegalArgumentException("Two columns are named "
                        + BadValue.show(type.field(i).name()) + ". A row's columns each need a name of their own.");
            }
        }
    }

    public static RowType of(DataType struct) {
        return new RowType(struct, Converter.PLAIN);
    }

    public static RowType of(Class<?> recordOrBean) {
        return OF_CLASSES.get(Checks.present(recordOrBean, "The class"));
    }

    public static RowType of(Schema schema) {
        return (RowType) Checks.present(schema, "The schema");
    }

    public DataType type() {
        return type;
    }

    JavaType javaType() {
        JavaType known = javaType;
        if (known == null) {
            known = JavaType.of(this);
            javaType = known;
        }
        return known;
    }

    /** Whether it has columns, and each holds immutable scalars. */
    public boolean isFlat() {
        return !type.fields().isEmpty()
                && type.fields().stream()
                        .allMatch(field ->
                                field.kind().isScalar() && field.kind() != Kind.BYTES && field.kind() != Kind.ANY);
    }

    /** A row of nulls, whatever the columns allow. Its bytes show how the others begin. */
    public Row blank() {
        return new RowImpl(this, new Object[type.fields().size()]);
    }

    /** The column that a name stands for, or {@link ColumnNames#NONE}. */
    int find(String name) {
        Integer known = indexes.get(name);
        if (known != null) {
            return known;
        }
        int index;
        try {
            index = ColumnNames.match(List.of(name), type.fieldNames())[0];
        } catch (Failure e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (indexes.size() < type.fields().size() + MOST_REMEMBERED) {
            indexes.put(name, index);
        }
        return index;
    }

    /** The same, or none if several match. */
    public int findQuietly(String name) {
        try {
            return find(name);
        } catch (IllegalArgumentException ambiguous) {
            return ColumnNames.NONE;
        }
    }

    int index(String name) {
        int index = find(name);
        if (index == ColumnNames.NONE) {
            throw new IllegalArgumentException("The row has no column " + BadValue.show(name) + ". Its columns are "
                    + ColumnNames.list(names()) + ". Correct the name, or ask has(name) first.");
        }
        return index;
    }

    /** The column of exactly this name, or the number of columns. */
    int place(String name) {
        Integer index = indexes.get(name);
        return index != null && index >= 0 && type.field(index).name().equals(name)
                ? index
                : type.fields().size();
    }

    /** The type with a nullable column replaced or added, or, for a null type, removed. */
    RowType changed(String name, int index, @Nullable DataType column) {
        Object key = List.of(name, column == null ? "" : column.kind().isNested() ? Types.text(column) : column);
        RowType known = (RowType) derived.get(key);
        if (known != null) {
            return known;
        }
        List<dev.windrow.internal.schema.Field> fields = new ArrayList<>(type.fields());
        if (index < fields.size()) {
            fields.remove(index);
        }
        if (column != null) {
            fields.add(index, dev.windrow.internal.schema.Field.nullable(name, column));
        }
        return remember(key, new RowType(type.undefined().define(fields), converter));
    }

    /** The type of a row after {@code with} a value of a class, or null if that depends on the value. */
    public @Nullable RowType with(String name, Class<?> values) {
        int index = place(name);
        Kind kind = Kind.of(values);
        DataType old = index < type.fields().size() ? type.field(index).type() : DataType.ABSENT;
        if (kind == null
                || old.kind() == Kind.ENUM
                || old.kind() == Kind.ANY
                || (old.kind() == kind && old.scale() != DataType.OPEN)) {
            return null;
        }
        return old.kind() == kind ? this : changed(name, index, RowValue.plain(kind));
    }

    /** The type of a row after {@code without}, or null if that throws. */
    public @Nullable RowType without(String name) {
        int index = findQuietly(name);
        return index == ColumnNames.NONE ? null : changed(name, index, null);
    }

    /** The schema that rows of two are written in. */
    public static Schema common(Schema one, Schema other) {
        return one.equals(other) || of(one).holds(of(other))
                ? one
                : of(Types.agreed(of(one).type, of(other).type, "Make them agree."));
    }

    /** A row with these columns, matched and converted as when it is written with this schema. */
    public Row convert(Row row) {
        try {
            return (Row)
                    Objects.requireNonNull(((RowImpl) row).type.rule(javaType()).apply(row));
        } catch (BadValue e) {
            throw e.toFailure("write", type);
        }
    }

    /** Whether the values of other rows are as they would be in one of these. */
    boolean holds(RowType other) {
        try {
            return Types.text(Types.common(type, other.type)).equals(toString());
        } catch (BadValue differing) {
            return false;
        }
    }

    /** What turns these rows into a record, a bean or rows of another type. */
    Conversions.Rule rule(JavaType target) throws BadValue {
        Conversions.Rule known = (Conversions.Rule) derived.get(target);
        return known != null ? known : remember(target, converter.struct(type, target));
    }

    private <V> V remember(Object key, V value) {
        if (derived.size() < MOST_REMEMBERED) {
            derived.put(key, value);
        }
        return value;
    }

    /** Stands for it in every JVM. */
    public long id() {
        if (id == 0) {
            StringBuilder all = new StringBuilder(toString()).append(converter);
            Types.map(type, (owner, field) -> {
                all.append(field.type().zone()).append(field.type().isUuidColumn());
                return field;
            });
            id = Hashes.ofName(all.toString()) | 1;
        }
        return id;
    }

    long namesHash() {
        if (namesHash == 0) {
            namesHash = Hashes.ofName(String.join("\0", names())) | 1;
        }
        return namesHash;
    }

    boolean isImmutable() {
        Boolean known = immutable;
        if (known == null) {
            known = !Types.holds(type, Kind.BYTES) && !Types.holds(type, Kind.ANY);
            immutable = known;
        }
        return known;
    }

    @Override
    public List<Schema.Field> fields() {
        return SchemaField.in(type);
    }

    @Override
    public List<String> names() {
        return List.copyOf(type.fieldNames());
    }

    @Override
    public Schema.Field field(String name) {
        return new SchemaField(type.field(index(name)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowType && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        String known = text;
        if (known == null) {
            known = Types.text(type);
            text = known;
        }
        return known;
    }

    private Object readResolve() {
        return new RowType(type, converter);
    }
}
