package dev.windrow.jdbc;

import dev.windrow.Emitter;
import dev.windrow.WindrowException;
import dev.windrow.io.Source;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One statement whose result is streamed.
 *
 * @param snapshot the one that the driver exported, if there are other splits
 */
record QuerySplit<T>(
        Address address, Class<T> type, Sql sql, @Nullable String snapshot) implements Source.Split<T> {
    /** Nothing is known of the size of rows until some have come. */
    private static final int FIRST_FETCH = 8;

    private static final int LARGEST_FETCH = 20_000;
    private static final long FETCH_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 64);

    @Override
    public void read(Emitter<T> out) {
        Dialect dialect = address.dialect();
        Schema target = type == Row.class ? null : Schema.of(type);
        address.use(connection -> {
            dialect.prepare(connection, Spelling.hasInstants(target) || sql.hasInstants());
            // Otherwise PostgreSQL's driver loads the whole result.
            connection.setAutoCommit(false);
            if (snapshot != null) {
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
                Sql.of("SET TRANSACTION SNAPSHOT '" + snapshot + "'").execute(connection, dialect);
            }
            PreparedStatement statement = sql.prepare(connection, dialect);
            // MySQL's own driver streams only with this size, which MariaDB's refuses.
            boolean rowByRow = connection.getMetaData().getDriverName().startsWith("MySQL");
            statement.setFetchSize(rowByRow ? Integer.MIN_VALUE : FIRST_FETCH);
            try {
                emit(statement.executeQuery(), target, !rowByRow, out);
            } catch (RuntimeException e) {
                if (dialect == Dialect.MYSQL) {
                    // Closing would first read all the rest.
                    connection.abort(Runnable::run);
                }
                throw e;
            }
            connection.rollback();
        });
    }

    private void emit(ResultSet result, @Nullable Schema target, boolean resizes, Emitter<T> out) throws SQLException {
        ResultReader reader = new ResultReader(result, address.dialect(), target);
        int fetch = FIRST_FETCH;
        long bytesBefore = 0;
        int fetched = 0;
        for (long number = 1; result.next(); number++) {
            T row;
            try {
                row = reader.row().to(type);
            } catch (IllegalArgumentException e) {
                throw new WindrowException("Row " + number + ": " + e.getMessage(), e.getCause());
            }
            out.emit(row);
            if (++fetched == fetch && resizes) {
                long fitting = FETCH_BYTES * fetched / (reader.bytes() - bytesBefore);
                fetch = (int) Math.max(1, Math.min(fitting, Math.min(4L * fetch, LARGEST_FETCH)));
                result.setFetchSize(fetch);
                bytesBefore = reader.bytes();
                fetched = 0;
            }
        }
    }
}
