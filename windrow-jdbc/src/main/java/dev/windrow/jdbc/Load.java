package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spooled rows, and the statements that put them in a table within the caller's transaction. */
record Load(TargetTable table, List<SqlColumn> columns, Spool spool, List<Long> chunks, long rows) {
    /** SQLite allows an expression to be 1,000 deep. */
    private static final int KEYS_IN_A_QUERY = 200;

    /** Deletes, as {@code TRUNCATE} would commit at once on MySQL, and empty the table for PostgreSQL's older readers. */
    void overwrite(Connection connection, @Nullable Sql condition) throws SQLException, IOException {
        Dialect dialect = table.dialect();
        if (dialect == Dialect.POSTGRES) {
            // Otherwise two overwrites would each miss the other's rows, and both sets would stay. Readers go on.
            Sql.of("LOCK TABLE " + table.sql() + " IN SHARE ROW EXCLUSIVE MODE").execute(connection, dialect);
        }
        String delete = "DELETE FROM " + table.sql();
        (condition == null ? Sql.of(delete) : condition.within(delete + " WHERE", "")).execute(connection, dialect);
        insert(connection);
        if (condition != null) {
            Sql count = condition.within("SELECT count(*) AS n FROM " + table.sql() + " WHERE", "");
            long strays = rows - count.rows(connection, dialect).get(0).getLong("n");
            if (strays > 0) {
                throw new WindrowException(
                        strays + " of the new rows do not meet the condition of the overwrite, so the next run would"
                                + " repeat them. The table " + table.name() + " is unchanged. Filter them out, or widen"
                                + " the condition.",
                        null);
            }
        }
    }

    void insert(Connection connection) throws SQLException, IOException {
        if (rows == 0) {
            return;
        }
        if (table.takesCopy(connection)) {
            Postgres.copy(connection, target(), spool, chunks);
            return;
        }
        String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + target() + " VALUES (" + marks + ")")) {
            for (long chunk : chunks) {
                execute(insert, columns, read(chunk));
            }
        }
    }

    /** Refuses a key that is null or plainly repeated, before anything is changed. */
    void checkKeys(List<SqlColumn> keys) throws IOException {
        RepeatedKeys seen = new RepeatedKeys(spool);
        for (long chunk : chunks) {
            for (@Nullable String[] row : read(chunk)) {
                List<@Nullable String> key = new ArrayList<>();
                for (SqlColumn column : keys) {
                    String cell = row[columns.indexOf(column)];
                    if (cell == null) {
                        throw new WindrowException(
                                "The key column " + column.name() + " is null in a row, which would match nothing and"
                                        + " be added on every run. Filter such rows out, or give them a key.",
                                null);
                    }
                    boolean anyScale = column.kind() == SqlColumn.Kind.DECIMAL && column.scale() == -1;
                    key.add(anyScale ? new BigDecimal(cell).stripTrailingZeros().toPlainString() : cell);
                }
                seen.add(key);
            }
        }
        seen.finish();
    }

    /**
     * Updates by the key, and then inserts the rows that found nothing. MySQL's own upsert would act on any unique
     * index, and so could change the row of another key.
     */
    void upsert(Connection connection, List<SqlColumn> keys) throws SQLException, IOException {
        if (rows == 0) {
            return;
        }
        List<SqlColumn> assigned = new ArrayList<>(columns);
        if (columns.size() > keys.size()) {
            assigned.removeAll(keys);
        }
        List<SqlColumn> parameters =
                Stream.concat(assigned.stream(), keys.stream()).toList();
        boolean collated =
                keys.stream().anyMatch(key -> key.kind() == SqlColumn.Kind.TEXT || key.kind() == SqlColumn.Kind.ANY);
        RepeatedKeys updated = new RepeatedKeys(spool);
        List<Long> missed = new ArrayList<>();
        long missedRows = 0;
        try (PreparedStatement update = connection.prepareStatement("UPDATE " + table.sql() + " SET "
                + table.list(assigned, " = ?", ", ") + " WHERE " + table.list(keys, " = ?", " AND "))) {
            for (long chunk : chunks) {
                List<@Nullable String[]> batch = read(chunk);
                int[] counts = execute(update, parameters, batch);
                List<@Nullable String[]> found = new ArrayList<>();
                CopyText rest = new CopyText();
                for (int i = 0; i < counts.length; i++) {
                    if (counts[i] < 0) {
                        throw new SQLException(
                                "The driver does not count the rows of each update. Turn its bulk mode off.");
                    } else if (counts[i] > 0) {
                        found.add(batch.get(i));
                    } else {
                        rest.add(Arrays.asList(batch.get(i)));
                        missedRows++;
                    }
                }
                missed.add(spool.add(rest.take()));
                for (int from = 0; collated && from < found.size(); from += KEYS_IN_A_QUERY) {
                    noteStoredKeys(
                            connection,
                            keys,
                            found.subList(from, Math.min(found.size(), from + KEYS_IN_A_QUERY)),
                            updated);
                }
            }
        }
        updated.finish();
        new Load(table, columns, spool, missed, missedRows).insert(connection);
    }

    /**
     * To a collation, {@code a} and {@code A} may be one key. Two such new keys meet in the unique index. Two that
     * updated one row show by the key that is stored.
     */
    private void noteStoredKeys(
            Connection connection, List<SqlColumn> keys, List<@Nullable String[]> found, RepeatedKeys updated)
            throws SQLException, IOException {
        String any = String.join(" OR ", Collections.nCopies(found.size(), table.list(keys, " = ?", " AND ")));
        try (PreparedStatement select = connection.prepareStatement(
                "SELECT " + table.list(keys, "", ", ") + " FROM " + table.sql() + " WHERE " + any)) {
            for (int i = 0; i < found.size(); i++) {
                bind(select, i * keys.size(), keys, found.get(i));
            }
            int distinct = 0;
            try (ResultSet stored = select.executeQuery()) {
                for (; stored.next(); distinct++) {
                    List<@Nullable String> key = new ArrayList<>();
                    for (int i = 1; i <= keys.size(); i++) {
                        key.add(
                                keys.get(i - 1).kind() == SqlColumn.Kind.BYTES
                                        ? HexFormat.of().formatHex(stored.getBytes(i))
                                        : stored.getString(i));
                    }
                    updated.add(key);
                }
            }
            if (distinct < found.size()) {
                throw RepeatedKeys.repeated("of some row");
            }
        }
    }

    private String target() {
        return table.sql() + " (" + table.list(columns, "", ", ") + ")";
    }

    private List<@Nullable String[]> read(long chunk) throws IOException {
        return CopyText.parse(spool.read(chunk));
    }

    private int[] execute(PreparedStatement statement, List<SqlColumn> parameters, List<@Nullable String[]> batch)
            throws SQLException {
        for (@Nullable String[] row : batch) {
            bind(statement, 0, parameters, row);
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    private void bind(PreparedStatement statement, int before, List<SqlColumn> parameters, @Nullable String[] row)
            throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            SqlColumn column = parameters.get(i);
            Cells.bind(
                    statement,
                    before + i + 1,
                    row[parameters == columns ? i : columns.indexOf(column)],
                    column,
                    table.dialect());
        }
    }
}
