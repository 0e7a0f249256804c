package dev.windrow.internal.bind;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Java object as a row holds it, safe from later changes, with the type that its run-time classes show. */
record RowValue(@Nullable Object value, DataType type) {
    private static final Map<Kind, DataType> PLAIN = new EnumMap<>(Kind.class);
    private static final int NANO_DIGITS = 9;

    static {
        for (Kind kind : Kind.values()) {
            PLAIN.put(kind, DataType.of(kind));
        }
    }

    /** The same object for each call, so that what is worked out for a type is found again. */
    static DataType plain(Kind kind) {
        return Objects.requireNonNull(PLAIN.get(kind));
    }

    static RowValue of(@Nullable Object held) throws BadValue {
        return of(held, 0);
    }

    private static RowValue of(@Nullable Object held, int depth) throws BadValue {
        Object value = Binder.unwrap(held);
        Kind kind = value == null ? Kind.NULL : Kind.of(value.getClass());
        if (value == null || kind != null) {
            return new RowValue(
                    value instanceof byte[] bytes ? bytes.clone() : value, plain(Objects.requireNonNull(kind)));
        } else if (value instanceof Enum<?> constant) {
            return new RowValue(constant.name(), plain(Kind.STRING));
        } else if (value instanceof RowImpl row) {
            return new RowValue(row, row.type.type());
        } else if (depth >= RowWriter.DEEPEST) {
            throw new BadValue("The value is nested more than " + RowWriter.DEEPEST + " deep. Flatten it.");
        } else if (value instanceof Map<?, ?> map) {
            RowValue keys = list(map.keySet(), depth);
            RowValue items = list(map.values(), depth);
            List<?> keyList = (List<?>) Objects.requireNonNull(keys.value);
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            for (Object item : (List<?>) Objects.requireNonNull(items.value)) {
                if (keyList.get(copy.size()) == null || copy.containsKey(keyList.get(copy.size()))) {
                    throw new BadValue("A key of the map is null or repeats another. Use strings or numbers.");
                }
                copy.put(keyList.get(copy.size()), item);
            }
            Field key = Field.required("key", keys.type.element().type());
            return new RowValue(
                    Collections.unmodifiableMap(copy),
                    DataType.map(key, items.type.element().named("value")));
        } else if (value instanceof Collection<?> || value.getClass().isArray()) {
            return list(ColumnFiller.items(value), depth);
        } else if (!RecordShape.has(value.getClass())) {
            throw new BadValue("A row has no form for a " + value.getClass().getName()
                    + ". Convert it to a record, a Row or a String.");
        }
        RowImpl row = row(value, depth);
        return new RowValue(row, row.type.type());
    }

    private static RowValue list(Collection<?> items, int depth) throws BadValue {
        List<@Nullable Object> copy = new ArrayList<>(items.size());
        DataType element = plain(Kind.NULL);
        for (Object item : items) {
            RowValue each = of(item, depth + 1);
            copy.add(each.value);
            try {
                element = Types.common(element, each.type);
            } catch (BadValue mixed) {
                element = plain(Kind.ANY);
            }
        }
        return new RowValue(Collections.unmodifiableList(copy), DataType.list(Field.nullable("element", element)));
    }

    static RowImpl row(Object recordOrBean) throws BadValue {
        return row(recordOrBean, 0);
    }

    private static RowImpl row(Object recordOrBean, int depth) throws BadValue {
        RowType type = RowType.of(recordOrBean.getClass());
        List<RecordShape.Component> components =
                RecordShape.of(recordOrBean.getClass()).components();
        @Nullable Object[] values = new Object[components.size()];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = of(components.get(i).get(recordOrBean), depth + 1).value;
            } catch (BadValue e) {
                throw e.inField(components.get(i).name());
            } catch (Throwable thrown) {
                throw Failure.of(thrown);
            }
        }
        return new RowImpl(type, values);
    }

    /** Whether a column can take the value and keep its type. */
    boolean fits(DataType column) {
        if (value == null || column.kind() == Kind.ANY) {
            return true;
        } else if (column.kind() == Kind.ENUM) {
            return value instanceof String symbol && column.indexOfSymbol(symbol) >= 0;
        } else if (column.kind() != type.kind()) {
            return false;
        } else if (column.kind().isNested()) {
            try {
                return Types.text(Types.nullable(Types.common(column, type)))
                        .equals(Types.text(Types.nullable(column)));
            } catch (BadValue other) {
                return false;
            }
        } else if (column.scale() == DataType.OPEN) {
            return true;
        }
        return value instanceof BigDecimal decimal
                ? decimal.scale() <= column.scale()
                : ((Temporal) value).get(ChronoField.NANO_OF_SECOND) % Vector.powerOfTen(NANO_DIGITS - column.scale())
                        == 0;
    }
}
