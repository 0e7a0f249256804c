package dev.windrow.jdbc;

import dev.windrow.io.Source;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows of a query, for {@code ctx.read}. Each action runs it anew. */
public final class Query<T> implements Source<T> {
    private static final int MOST_SPLITS = 1000;

    private final Address address;
    private final Class<T> type;
    private final Sql sql;
    private final @Nullable String column;
    private final int splits;

    Query(Address address, Class<T> type, Sql sql, @Nullable String column, int splits) {
        this.address = address;
        this.type = Objects.requireNonNull(type, "type");
        this.sql = sql;
        this.column = column;
        this.splits = splits;
    }

    /**
     * Reads up to {@code n} ranges of a column side by side, which pays if the column has an index. All see one
     * snapshot, so each row comes once. Only PostgreSQL can share a snapshot, so other databases are read in one piece.
     * The rows come in no promised order.
     */
    public Query<T> splitBy(String name, int n) {
        if (n < 1 || n > MOST_SPLITS) {
            throw new IllegalArgumentException("A query has 1 to " + MOST_SPLITS + " splits, not " + n + ".");
        }
        return new Query<>(address, type, sql, Objects.requireNonNull(name, "name"), n);
    }

    @Override
    public List<? extends Split<T>> splits(Action action) {
        Dialect dialect = address.dialect();
        List<Split<T>> whole = List.of(new QuerySplit<>(address, type, sql, null));
        if (column == null && !sql.text().contains(";")) {
            return whole;
        }
        Connection connection = action.hold(address.connect());
        try {
            // This also refuses several statements, whose rows a driver would load all at once.
            List<SqlColumn> columns = sql.columns(connection, dialect);
            SqlColumn by = column == null ? null : SqlColumn.find(columns, column, "The query");
            if (by == null || splits == 1 || dialect != Dialect.POSTGRES) {
                return whole;
            }
            connection.setAutoCommit(false);
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            String snapshot = Sql.of("SELECT pg_export_snapshot() AS id")
                    .rows(connection, dialect)
                    .get(0)
                    .getString("id");
            return ranges(connection, by).stream()
                    .map(range -> new QuerySplit<>(address, type, range, snapshot))
                    .toList();
        } catch (SQLException e) {
            throw address.failure("", e);
        }
    }

    /** The first and the last are open, and the first takes the nulls, so every row is in one whatever the bounds. */
    private List<Sql> ranges(Connection connection, SqlColumn by) throws SQLException {
        String name = "q." + Dialect.POSTGRES.quote(by.name());
        // Whole numbers are cut evenly between their ends, which an index gives at once. Other values must be ranked.
        Sql cuts = by.isWhole()
                ? sql.within(
                        "SELECT DISTINCT CAST(low + (high - low) * n / " + splits + " AS bigint) AS cut FROM (SELECT"
                                + " CAST(min(" + name + ") AS numeric) AS low, max(" + name + ") AS high FROM",
                        "q) ends, generate_series(1, " + (splits - 1) + ") n WHERE low < high ORDER BY 1")
                : sql.within(
                        "SELECT DISTINCT unnest(percentile_disc(ARRAY(SELECT n / " + splits
                                + ".0 FROM generate_series(1, " + (splits - 1)
                                + ") n)::float8[]) WITHIN GROUP (ORDER BY " + name + ")) AS cut FROM",
                        "q ORDER BY 1");
        List<Object> bounds = new ArrayList<>();
        try (PreparedStatement statement = cuts.within("SELECT CAST(cut AS text) FROM", "cuts ORDER BY cuts.cut")
                        .prepare(connection, Dialect.POSTGRES);
                ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                bounds.add(new Sql.Untyped(result.getString(1)));
            }
        }
        if (bounds.isEmpty()) {
            return List.of(sql);
        }
        String all = "SELECT * FROM";
        List<Sql> ranges = new ArrayList<>();
        ranges.add(sql.within(all, "q WHERE " + name + " < ? OR " + name + " IS NULL", bounds.get(0)));
        for (int i = 1; i < bounds.size(); i++) {
            ranges.add(sql.within(
                    all, "q WHERE " + name + " >= ? AND " + name + " < ?", bounds.get(i - 1), bounds.get(i)));
        }
        ranges.add(sql.within(all, "q WHERE " + name + " >= ?", bounds.get(bounds.size() - 1)));
        return ranges;
    }

    @Override
    public int partitions() {
        return splits;
    }

    /** It leaves out the SQL and the parameters, which may hold secrets. */
    @Override
    public String describe() {
        return "a query on " + address;
    }
}
