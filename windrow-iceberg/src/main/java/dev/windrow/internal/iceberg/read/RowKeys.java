package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Makes a key from some columns of a row: the value of one, or a record or a {@code List} of several. */
public final class RowKeys implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Each holds all the values of those before it. */
    private static final List<Class<?>> WIDTHS = List.of(Byte.class, Short.class, Integer.class, Long.class);

    final Class<?> keyClass;
    final List<NestedField> columns = new ArrayList<>();

    /** The row's field for each part of the key. */
    final List<Field> fields = new ArrayList<>();

    private final Class<?>[] parts;
    private final int[] indexes;
    private transient @Nullable RecordShape shape;

    /** Throws an {@link IllegalArgumentException} unless the rows have the columns, and the class can hold them. */
    public RowKeys(TableProjection projection, Schema schema, Class<?> keyClass, String... names) {
        this.keyClass = keyClass;
        this.indexes = new int[names.length];
        this.parts = RecordShape.has(keyClass)
                ? RecordShape.of(keyClass).components().stream()
                        .map(part -> boxed(part.type()))
                        .toArray(Class<?>[]::new)
                : keyClass == List.class
                        ? Collections.nCopies(names.length, Object.class).toArray(new Class<?>[0])
                        : new Class<?>[] {boxed(keyClass)};
        List<Integer> ids = projection.columns.stream().map(ColumnBinding::id).toList();
        List<String> wanted = new ArrayList<>();
        boolean fits = parts.length == names.length && names.length > 0;
        for (int i = 0; i < names.length; i++) {
            columns.add(TableTypes.column(schema, names[i]));
            indexes[i] = ids.indexOf(columns.get(i).fieldId());
            if (indexes[i] < 0) {
                throw new IllegalArgumentException(
                        projection.wanted.name() + " has no component for the key's column " + names[i] + ". Add one.");
            }
            fields.add(projection.binder.schema().field(indexes[i]));
            Class<?> values = projection.binder.valueClass(indexes[i]);
            wanted.add(values.getSimpleName() + " " + names[i]);
            fits = fits
                    && (parts[i].isAssignableFrom(values)
                            || (WIDTHS.contains(values) && WIDTHS.indexOf(parts[i]) > WIDTHS.indexOf(values)));
        }
        if (!fits) {
            throw new IllegalArgumentException(
                    keyClass.getSimpleName() + " cannot hold the key (" + String.join(", ", wanted)
                            + "). Name one column and give its class, or several and a record with these components in this order.");
        }
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? Objects.requireNonNull(Kind.of(type)).valueClass() : type;
    }

    boolean isComposite() {
        return keyClass == List.class || RecordShape.has(keyClass);
    }

    /** What {@link #apply} computes from a row of this class, or null if that is not made of plain values. */
    @Nullable
    Expression lifted(Class<?> rowClass) {
        Expression row = new Expression.Parameter(0, rowClass);
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            if (!Values.isValue(parts[i])) {
                return null;
            }
            Expression value = rowClass == Row.class
                    ? Expressions.column(row, fields.get(i).name(), parts[i])
                    : Expressions.field(row, fields.get(i).component());
            if (Values.boxed(value.type()) != parts[i]) {
                if (!WIDTHS.contains(Values.boxed(value.type())) || !WIDTHS.contains(parts[i])) {
                    return null;
                }
                value = Expressions.as(Values.unboxed(parts[i]), value);
            }
            values.add(Expressions.as(
                    isComposite() ? RecordShape.of(keyClass).components().get(i).type() : parts[i], value));
        }
        return isComposite() ? Expressions.construct(keyClass, values) : values.get(0);
    }

    public @Nullable Object apply(Object row) {
        try {
            if (parts.length == 1 && parts[0] == keyClass) {
                return part(row, 0);
            }
            @Nullable Object[] values = new Object[parts.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = part(row, i);
            }
            return keyClass == List.class
                    ? Arrays.asList(values)
                    : keyClass.isPrimitive()
                            ? values[0]
                            : RecordShape.of(keyClass).construct(values);
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }

    private @Nullable Object part(Object row, int part) throws Throwable {
        Object value;
        if (row instanceof Row open) {
            value = open.get(fields.get(part).name());
        } else {
            shape = shape == null ? RecordShape.of(row.getClass()) : shape;
            value = Binder.unwrap(shape.components().get(indexes[part]).get(row));
        }
        return value == null || parts[part].isInstance(value)
                ? value
                : Objects.requireNonNull(Kind.of(parts[part])).fromBits(Kind.toBits(value));
    }
}
