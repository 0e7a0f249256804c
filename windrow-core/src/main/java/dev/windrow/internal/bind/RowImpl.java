package dev.windrow.internal.bind;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.schema.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A row's values, each of its field's {@linkplain Schema.Field#type class}. Lists and maps are unmodifiable. */
public final class RowImpl extends Row implements ClassCodec.Owner {
    private static final long serialVersionUID = 1L;

    /** See {@link ClassCodec.Owner}. */
    public static ClassCodec codec() {
        return new RowCodec();
    }

    final RowType type;

    @SuppressWarnings("serial") // Every value that a row can hold is serializable.
    final @Nullable Object[] values;

    /** Takes over the array. */
    RowImpl(RowType type, @Nullable Object[] values) {
        this.type = type;
        this.values = values;
    }

    public static Row of(RowType type, @Nullable Object[] given) {
        List<Field> fields = type.type().fields();
        if (Checks.present(given, "The values").length != fields.size()) {
            throw new IllegalArgumentException("There are " + given.length + " values for the " + fields.size()
                    + " columns " + ColumnNames.list(type.names()) + ".");
        }
        @Nullable Object[] values = new Object[given.length];
        for (int i = 0; i < values.length; i++) {
            JavaType target = type.javaType().children.get(i);
            try {
                Object value = given[i];
                if (value == null || value.getClass() != target.made || !Converter.isAsGiven(target.type)) {
                    RowValue cell = RowValue.of(value);
                    value = type.converter.convert(cell.value(), cell.type(), target);
                }
                values[i] = Converter.present(value, fields.get(i));
            } catch (BadValue e) {
                throw refusal(e.inField(fields.get(i).name()));
            }
        }
        return new RowImpl(type, values);
    }

    public static Row from(Object recordOrBean) {
        if (Checks.present(recordOrBean, "The record") instanceof Row row) {
            return row;
        }
        try {
            return RowValue.row(recordOrBean);
        } catch (BadValue e) {
            throw refusal(e);
        }
    }

    private static IllegalArgumentException refusal(BadValue bad) {
        return new IllegalArgumentException(
                (bad.path().isEmpty() ? "" : "Column " + bad.path() + ": ") + bad.reason(), bad.getCause());
    }

    @Override
    public RowType schema() {
        return type;
    }

    @Override
    public List<@Nullable Object> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    Map<String, @Nullable Object> members() {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            members.put(type.type().field(i).name(), values[i]);
        }
        return members;
    }

    @Override
    public boolean has(String name) {
        return type.find(name) != ColumnNames.NONE;
    }

    @Override
    public <V> @Nullable V get(String name, Class<V> wanted) {
        int index = type.index(name);
        Object value = values[index];
        boolean asItIs = value == null
                ? !wanted.isPrimitive()
                : wanted == long.class ? value instanceof Long : wanted.isInstance(value);
        return Casts.as(asItIs ? value : convert(index, TypeResolver.ofValue(wanted)));
    }

    @Override
    public <V> @Nullable List<V> getList(String name, Class<V> wanted) {
        JavaType item = TypeResolver.ofValue(wanted);
        JavaType list = new JavaType(DataType.list(item.asField("element")), List.class, null, List.of(item));
        return Casts.as(convert(type.index(name), list));
    }

    private @Nullable Object convert(int index, JavaType target) {
        Field field = type.type().field(index);
        try {
            Object value = type.converter.convert(values[index], field.type(), target);
            if (value == null && target.made.isPrimitive()) {
                throw new BadValue("There is no value, and a " + target.made
                        + " cannot be null. Ask isNull(name) first," + " or call get(name, "
                        + target.type.kind().valueClass().getSimpleName() + ".class).");
            }
            return value;
        } catch (BadValue e) {
            throw refusal(e.withAdvice(type.converter.textual() ? e.fault().option() : "")
                    .inField(field.name()));
        }
    }

    @Override
    public Row with(String name, @Nullable Object value) {
        int index = type.place(Checks.present(name, "The name"));
        RowValue cell;
        try {
            cell = RowValue.of(value);
        } catch (BadValue e) {
            throw refusal(e.inField(name));
        }
        @Nullable Object[] changed = Arrays.copyOf(values, Math.max(values.length, index + 1));
        changed[index] = cell.value();
        Field old = index < values.length ? type.type().field(index) : null;
        DataType column = old != null && cell.fits(old.type()) ? old.type() : cell.type();
        boolean same = old != null && column == old.type() && (old.isNullable() || cell.value() != null);
        return new RowImpl(same ? type : type.changed(name, index, column), changed);
    }

    @Override
    public Row without(String name) {
        int index = type.index(name);
        @Nullable Object[] rest = Arrays.copyOf(values, values.length - 1);
        System.arraycopy(values, index + 1, rest, index, rest.length - index);
        return new RowImpl(type.changed(name, index, null), rest);
    }

    @Override
    public <T> T to(Class<T> wanted) {
        try {
            return wanted.cast(
                    wanted == Row.class
                            ? this
                            : Objects.requireNonNull(
                                    type.rule(TypeResolver.of(wanted)).apply(this)));
        } catch (BadValue e) {
            throw refusal(e);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowImpl that
                && type.namesHash() == that.type.namesHash()
                && comparable(values()).equals(comparable(that.values()));
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(type.namesHash()) + comparable(values()).hashCode();
    }

    /** The value with buffers in place of its byte arrays, which would go by identity. */
    private Object comparable(Object value) {
        if (type.isImmutable()) {
            return value;
        } else if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> item == null ? null : comparable(item))
                    .toList();
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> entries = new HashMap<>();
            map.forEach((key, item) -> entries.put(comparable(key), item == null ? null : comparable(item)));
            return entries;
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "Row[", "]");
        for (int i = 0; i < values.length; i++) {
            text.add(type.type().field(i).name() + "="
                    + (values[i] instanceof byte[] ? CellText.of(values[i]) : values[i]));
        }
        return text.toString();
    }
}
