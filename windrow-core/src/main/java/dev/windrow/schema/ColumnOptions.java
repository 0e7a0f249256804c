package dev.windrow.schema;

/**
 * The options that say which columns a format's rows have. Each gives a new format.
 *
 * @param <F> the format
 */
public interface ColumnOptions<F> {
    /**
     * Declares the columns of {@link Row}s. Files are read into these columns and types as into a record's, and other
     * columns are skipped. Rows that are written are converted to them, and may have no others.
     *
     * @throws IllegalArgumentException unless the format is one of {@code Row.class} and can hold these types
     */
    F schema(Schema schema);

    /**
     * Names a component's column exactly, as {@link Column} does and ahead of it. A {@link Row} has the file's column
     * under the component's name.
     *
     * @param component a name, or a path through nested records, such as {@code stops.code}
     * @throws IllegalArgumentException if there is no such component
     */
    F column(String component, String name);

    /**
     * Writes {@code shop_name} for {@code shopName} or {@code Shop Name}, at every depth. Columns that were named keep
     * their names. Reading needs no option, since names match whatever their case and underscores.
     */
    F snakeCase();
}
