package dev.windrow.schema;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row with no class: immutable values under the names of a {@link Schema}. Rows are equal if they have the same
 * names in the same order, and equal values.
 *
 * <p>A getter finds its column as a record's component would, whatever the case, spaces and underscores, and converts
 * as one would. So text from a CSV file can be asked for as a number. It throws an {@code IllegalArgumentException} if
 * there is no such column, if the value would change, or if a primitive is asked for and the value is null.
 */
public abstract class Row implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Only Windrow extends this class. */
    protected Row() {}

    /** The row with no columns, to which {@link #with} adds. */
    public static Row empty() {
        return of(Schema.of());
    }

    /** A value for each field of a schema, converted to that field's type. */
    public static Row of(Schema schema, @Nullable Object... values) {
        return SchemaFactory.row(schema, values);
    }

    /** The values of a record or a bean, under {@link Schema#of(Class) its schema}. */
    public static Row from(Object recordOrBean) {
        return SchemaFactory.row(recordOrBean);
    }

    public abstract Schema schema();

    /** The values in the order of the schema. */
    public abstract List<@Nullable Object> values();

    public abstract boolean has(String name);

    /** The value as the row holds it, of its field's {@linkplain Schema.Field#type type}. */
    public final @Nullable Object get(String name) {
        return get(name, Object.class);
    }

    /** The value as any class that a component may have, such as {@code Long}, an enum or a record. */
    public abstract <V> @Nullable V get(String name, Class<V> type);

    public final boolean isNull(String name) {
        return get(name) == null;
    }

    public final long getLong(String name) {
        return present(name, long.class);
    }

    public final int getInt(String name) {
        return present(name, int.class);
    }

    public final double getDouble(String name) {
        return present(name, double.class);
    }

    public final float getFloat(String name) {
        return present(name, float.class);
    }

    public final boolean getBoolean(String name) {
        return present(name, boolean.class);
    }

    public final @Nullable String getString(String name) {
        return get(name, String.class);
    }

    public final @Nullable BigDecimal getBigDecimal(String name) {
        return get(name, BigDecimal.class);
    }

    public final @Nullable LocalDate getLocalDate(String name) {
        return get(name, LocalDate.class);
    }

    public final @Nullable LocalDateTime getLocalDateTime(String name) {
        return get(name, LocalDateTime.class);
    }

    public final @Nullable Instant getInstant(String name) {
        return get(name, Instant.class);
    }

    public final @Nullable Row getRow(String name) {
        return get(name, Row.class);
    }

    /** A list, with each item converted to a class. */
    public abstract <V> @Nullable List<V> getList(String name, Class<V> type);

    /**
     * A copy in which the column of exactly this name has the value. If there is none, it is added at the end. The value
     * may be of any class that a component may have, and gives the column its type. A null leaves the type as it was,
     * or open until the rows are written.
     */
    public abstract Row with(String name, @Nullable Object value);

    /** A copy that lacks a column. An unknown name is an {@code IllegalArgumentException}. */
    public abstract Row without(String name);

    /** A record or a bean with this row's values, matched and converted as a file's are. Other columns are left out. */
    public abstract <T> T to(Class<T> type);

    private <V> V present(String name, Class<V> primitive) {
        return Objects.requireNonNull(get(name, primitive));
    }
}
