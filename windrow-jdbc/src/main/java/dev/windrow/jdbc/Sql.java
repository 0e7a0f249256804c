package dev.windrow.jdbc;

import dev.windrow.schema.Row;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** SQL text with a value for each of its {@code ?}. */
record Sql(String text, List<@Nullable Object> parameters) implements Serializable {
    /** Text that PostgreSQL reads as whatever type its place in the statement calls for. */
    record Untyped(String text) implements Serializable {}

    static Sql of(String text, @Nullable Object... parameters) {
        String statement = text.strip();
        return new Sql(
                statement.endsWith(";") ? statement.substring(0, statement.length() - 1) : statement,
                new ArrayList<>(Arrays.asList(parameters)));
    }

    /** This text inside another. It has lines of its own, since it may end in a comment. */
    Sql within(String before, String after, Object... later) {
        List<@Nullable Object> all = new ArrayList<>(parameters);
        all.addAll(List.of(later));
        return new Sql(before + " (\n" + text + "\n) " + after, all);
    }

    boolean hasInstants() {
        return parameters.stream().anyMatch(value -> value != null && Spelling.isInstant(value.getClass()));
    }

    PreparedStatement prepare(Connection connection, Dialect dialect) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(text);
        for (int i = 0; i < parameters.size(); i++) {
            Object value = parameters.get(i);
            boolean spelt = value instanceof TemporalAccessor || value instanceof Enum<?> || value instanceof UUID;
            if (value instanceof Untyped untyped) {
                statement.setObject(i + 1, untyped.text(), Types.OTHER);
            } else if (value == null || !spelt || (dialect == Dialect.OTHER && value instanceof TemporalAccessor)) {
                statement.setObject(i + 1, value);
            } else if (dialect == Dialect.POSTGRES) {
                Postgres.bind(statement, i + 1, value);
            } else {
                // Drivers pass times through the JVM's zone, in which an hour of each year does not exist.
                statement.setString(i + 1, Spelling.of(value, dialect));
            }
        }
        return statement;
    }

    void execute(Connection connection, Dialect dialect) throws SQLException {
        try (PreparedStatement statement = prepare(connection, dialect)) {
            statement.execute();
        }
    }

    /** The whole of a small result. */
    List<Row> rows(Connection connection, Dialect dialect) throws SQLException {
        try (PreparedStatement statement = prepare(connection, dialect);
                ResultSet result = statement.executeQuery()) {
            ResultReader reader = new ResultReader(result, dialect, null);
            List<Row> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.row(reader.values()));
            }
            return rows;
        }
    }

    /** The columns of its result, which it is not asked to produce. */
    List<SqlColumn> columns(Connection connection, Dialect dialect) throws SQLException {
        try (PreparedStatement statement =
                        within("SELECT * FROM", "q WHERE 1 = 0").prepare(connection, dialect);
                ResultSet result = statement.executeQuery()) {
            return SqlColumn.of(result.getMetaData(), dialect);
        }
    }
}
