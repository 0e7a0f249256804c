package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as the database describes it.
 *
 * @param qualifier its schema and a dot as SQL, or nothing
 * @param name as the catalog spells it
 */
record TargetTable(Dialect dialect, String qualifier, String name, List<SqlColumn> columns) implements Serializable {
    /** Takes each name as it is given or, failing that, as the database would have stored it without quotes. */
    static TargetTable find(Connection connection, Dialect dialect, @Nullable String schema, String table)
            throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        SQLException first = null;
        for (String inSchema : schema == null ? List.of("") : spellings(schema, about, dialect)) {
            for (String name : spellings(table, about, dialect)) {
                String qualifier = schema == null ? "" : dialect.quote(inSchema) + ".";
                try (Statement statement = connection.createStatement();
                        ResultSet empty = statement.executeQuery(
                                "SELECT * FROM " + qualifier + dialect.quote(name) + " WHERE 1 = 0")) {
                    return new TargetTable(dialect, qualifier, name, SqlColumn.of(empty.getMetaData(), dialect));
                } catch (SQLException e) {
                    first = first == null ? e : first;
                }
            }
        }
        throw Objects.requireNonNull(first);
    }

    private static List<String> spellings(String name, DatabaseMetaData about, Dialect dialect) throws SQLException {
        if (dialect == Dialect.POSTGRES
                && name.getBytes(StandardCharsets.UTF_8).length > about.getMaxTableNameLength()) {
            throw new WindrowException(
                    "PostgreSQL would cut the name " + name + " to " + about.getMaxTableNameLength()
                            + " bytes, and might find another table. Give the name as it is stored.",
                    null);
        }
        String folded = about.storesUpperCaseIdentifiers()
                ? name.toUpperCase(Locale.ROOT)
                : about.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
        return Stream.of(name, folded).distinct().toList();
    }

    String sql() {
        return qualifier + dialect.quote(name);
    }

    /** The names of some columns as SQL, each followed by a suffix. */
    String list(List<SqlColumn> some, String suffix, String separator) {
        return some.stream()
                .map(column -> dialect.quote(column.name()) + suffix)
                .collect(Collectors.joining(separator));
    }

    /** The column for each of some names. */
    List<SqlColumn> columnsFor(List<String> names) {
        List<SqlColumn> found = new ArrayList<>();
        for (String each : names) {
            SqlColumn column = SqlColumn.find(columns, each, "The table " + name);
            if (found.contains(column)) {
                throw new WindrowException(
                        "Both " + names.get(found.indexOf(column)) + " and " + each + " match the column "
                                + column.name() + " of " + name + ". Rename one of them.",
                        null);
            }
            found.add(column);
        }
        return found;
    }

    /** Refuses a table whose changes cannot be rolled back. */
    void requireTransactions(Connection connection) throws SQLException {
        if (dialect != Dialect.MYSQL) {
            return;
        }
        String inSchema = qualifier.isEmpty() ? "" : " FROM " + qualifier.substring(0, qualifier.length() - 1);
        for (Row status :
                Sql.of("SHOW TABLE STATUS" + inSchema + " WHERE Name = ?", name).rows(connection, dialect)) {
            if (!Sql.of(
                            "SELECT 1 FROM information_schema.engines WHERE engine = ? AND transactions = 'NO'",
                            status.get("Engine"))
                    .rows(connection, dialect)
                    .isEmpty()) {
                throw new WindrowException(
                        "The table " + name + " uses " + status.get("Engine") + ", which has no transactions, so a"
                                + " failed write would leave some of its rows. Change its engine to InnoDB.",
                        null);
            }
        }
    }

    /**
     * Without such an index each row would search the whole table, and two jobs could add one key. One with a condition
     * or an expression lets several rows have the key, and all would be updated.
     */
    void requireUnique(Connection connection, List<SqlColumn> keys) throws SQLException {
        Sql indexes = switch (dialect) {
            case POSTGRES ->
                Sql.of(
                        "SELECT CAST(indexrelid AS text) AS key_name, attname AS column_name FROM pg_index"
                                + " JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey[0:indnkeyatts - 1])"
                                + " WHERE indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL"
                                + " AND indrelid = CAST(? AS regclass)",
                        sql());
            case MYSQL -> Sql.of("SHOW INDEX FROM " + sql() + " WHERE Non_unique = 0");
            case SQLITE ->
                Sql.of(
                        "SELECT l.name AS key_name, i.name AS column_name FROM pragma_index_list(?) l,"
                                + " pragma_index_info(l.name) i WHERE l.`unique` AND NOT l.partial"
                                + " UNION ALL SELECT '', name FROM pragma_table_info(?) WHERE pk > 0",
                        name,
                        name);
            case OTHER -> null;
        };
        if (indexes == null) {
            return;
        }
        Map<String, Boolean> withinKey = new HashMap<>();
        for (Row part : indexes.rows(connection, dialect)) {
            boolean isKey = keys.stream().anyMatch(key -> key.name().equals(part.get("column_name")));
            withinKey.merge(String.valueOf(part.get("key_name")), isKey, Boolean::logicalAnd);
        }
        if (!withinKey.containsValue(true)) {
            throw new WindrowException(
                    "The table " + name + " has no primary key or unique index on " + list(keys, "", ", ")
                            + ", which an upsert needs. Create one, with no condition.",
                    null);
        }
    }

    /** {@code COPY} refuses views and policies, and passes over rules. */
    boolean takesCopy(Connection connection) throws SQLException {
        return dialect == Dialect.POSTGRES
                && !Sql.of(
                                "SELECT 1 FROM pg_class WHERE oid = CAST(? AS regclass) AND NOT relhasrules"
                                        + " AND NOT relrowsecurity",
                                sql())
                        .rows(connection, dialect)
                        .isEmpty();
    }
}
