package dev.windrow.jdbc;

import dev.windrow.io.Sink;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * A database that has a JDBC driver on the class path. It holds no connection: each action opens its own.
 *
 * <p>Rows are records, beans or {@link Row}s, and components find their columns as in files, so {@code seenAt} finds
 * {@code seen_at}. Every sink shuffles nothing, gathers its rows in a temporary file, and then loads them, in their
 * order, in one transaction. A value that its column would round or cut is an error. A table is given by its name,
 * which is never taken for SQL, and must exist.
 */
public final class Database {
    private final Address address;
    private final @Nullable String schema;

    private Database(Address address, @Nullable String schema) {
        this.address = address;
        this.schema = schema;
    }

    /** Takes a URL such as {@code jdbc:postgresql://host/shop?user=ann} or {@code jdbc:sqlite:shop.db}. */
    public static Database at(String url) {
        return at(url, Map.of());
    }

    /** The same, with the driver's properties, such as {@code user} and {@code password}. */
    public static Database at(String url, Map<String, String> properties) {
        return new Database(
                new Address(Objects.requireNonNull(url, "The database's URL is null."), Map.copyOf(properties)), null);
    }

    public static Database at(String url, Properties properties) {
        Map<String, String> copy = new HashMap<>();
        properties.stringPropertyNames().forEach(name -> copy.put(name, properties.getProperty(name)));
        properties.forEach((name, value) -> copy.put(name.toString(), value.toString()));
        return at(url, copy);
    }

    /** The same database, in which sinks look for their tables in this schema. */
    public Database schema(String name) {
        return new Database(address, Objects.requireNonNull(name, "name"));
    }

    /**
     * The result of one statement, in which each {@code ?} takes a parameter. Rows are streamed, a few megabytes at a
     * time, in the order that the database gives them.
     */
    public <T> Query<T> query(Class<T> type, String sql, @Nullable Object... parameters) {
        return new Query<>(address, type, Sql.of(sql, parameters), null, 1);
    }

    /** Adds rows to a table. Columns that they lack get their defaults. */
    public <T> Sink<T> insert(Class<T> type, String table) {
        return sink(type, table, new Change.Insert());
    }

    /** Replaces all of a table's rows. */
    public <T> Sink<T> overwrite(Class<T> type, String table) {
        return sink(type, table, new Change.Overwrite(null));
    }

    /**
     * Replaces the rows that meet a condition in SQL, such as {@code day = ?}. A new row that does not meet it is an
     * error, since the next run would repeat that row.
     */
    public <T> Sink<T> overwrite(Class<T> type, String table, String condition, @Nullable Object... parameters) {
        return sink(type, table, new Change.Overwrite(Sql.of(condition, parameters)));
    }

    /**
     * Updates the rows that have the same keys, and adds the others. The table needs a primary key or unique index on
     * the key columns. A key that is null, or that two of the new rows share, is an error.
     */
    public <T> Sink<T> upsert(Class<T> type, String table, String... keyColumns) {
        if (keyColumns.length == 0) {
            throw new IllegalArgumentException("An upsert needs a key. Name its columns after the table.");
        }
        return sink(type, table, new Change.Upsert(List.of(keyColumns)));
    }

    private <T> Sink<T> sink(Class<T> type, String table, Change change) {
        return new TableSink<>(
                address,
                schema,
                Objects.requireNonNull(table, "table"),
                type == Row.class ? null : Schema.of(type),
                change);
    }

    /** The URL, without its user, password and options. */
    @Override
    public String toString() {
        return address.toString();
    }
}
