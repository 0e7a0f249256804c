package dev.windrow.schema;

import java.io.Serializable;
import java.util.List;

/**
 * The columns of a row: an immutable tree of named, typed fields. Two schemas are equal if their fields have the same
 * names, order, types and nullability.
 */
public abstract class Schema implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Only Windrow extends this class. */
    protected Schema() {}

    /**
     * The columns of a record or a bean.
     *
     * @throws IllegalArgumentException if it is neither, or has a type that files cannot hold
     */
    public static Schema of(Class<?> type) {
        return SchemaFactory.schema(type);
    }

    /** These fields, in order. No two may have one name. */
    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    public static Schema of(List<Field> fields) {
        return SchemaFactory.schema(fields);
    }

    public abstract List<Field> fields();

    public abstract List<String> names();

    /** The field that {@link Row#get(String)} would read. An unknown name is an {@code IllegalArgumentException}. */
    public abstract Field field(String name);

    /** A column, a field of a nested row, the element of a list, or the key or value of a map. */
    public abstract static class Field {
        /** Only Windrow extends this class. */
        protected Field() {}

        /** A field of any class that a component may have. It is nullable unless the class is primitive. */
        public static Field of(String name, Class<?> type) {
            return SchemaFactory.field(name, type);
        }

        /** A nested row. */
        public static Field of(String name, Schema schema) {
            return SchemaFactory.struct(name, schema);
        }

        /** A decimal with so many digits in all, and after the point. */
        public static Field decimal(String name, int precision, int scale) {
            return SchemaFactory.decimal(name, precision, scale);
        }

        /** A list of what another field holds. */
        public static Field list(String name, Field element) {
            return SchemaFactory.list(name, element);
        }

        /** A map from what one field holds to what another does. */
        public static Field map(String name, Field key, Field value) {
            return SchemaFactory.map(name, key, value);
        }

        public abstract String name();

        /**
         * The class of what {@link Row#get(String)} gives: a boxed number, {@code String} (also for an enum), a time,
         * {@code Row}, {@code List}, {@code Map} and so on. It is {@code Object} if each value has its own type, and
         * {@code Void} if only nulls are known.
         */
        public abstract Class<?> type();

        public abstract boolean nullable();

        /** A decimal's digits in all, or -1 if its values each have their own. */
        public abstract int precision();

        /** The digits after a decimal's point or a time's second, or -1 if its values each have their own. */
        public abstract int scale();

        /** The fields of a nested row, the element of a list, or the key and value of a map. */
        public abstract List<Field> fields();
    }
}
