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
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One statement whose result is streamed. A thread of its own waits for the next rows while the job takes the last.
 *
 * @param snapshot the one that the driver exported, if there are other splits
 */
record QuerySplit<T>(
        Address address, Class<T> type, Sql sql, @Nullable String snapshot) implements Source.Split<T> {
    /** Nothing is known of the size of rows until some have come. */
    private static final int FIRST_FETCH = 8;

    private static final int LARGEST_FETCH = 10_000;
    private static final long FETCH_BYTES =
            Math.min(4 << 20, Runtime.getRuntime().maxMemory() / 64);

    @Override
    public void read(Emitter<T> out) throws Exception {
        Dialect dialect = address.dialect();
        Schema target = type == Row.class ? null : Schema.of(type);
        ExecutorService thread = Executors.newSingleThreadExecutor(work -> new Thread(work, "windrow-jdbc"));
        try (Connection connection = address.connect()) {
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
                emit(
                        await(thread.submit(() -> new Cursor(statement.executeQuery(), dialect, target, !rowByRow))),
                        thread,
                        out);
            } catch (RuntimeException | InterruptedException e) {
                stop(connection, statement);
                throw e;
            }
            connection.rollback();
        } catch (SQLException e) {
            throw address.failure("", e);
        } finally {
            thread.shutdown();
        }
    }

    private void emit(Cursor cursor, ExecutorService thread, Emitter<T> out) throws InterruptedException {
        long number = 0;
        for (List<@Nullable Object[]> rows = await(thread.submit(cursor::fetch)); !rows.isEmpty(); ) {
            Future<List<@Nullable Object[]>> next = thread.submit(cursor::fetch);
            for (@Nullable Object[] values : rows) {
                number++;
                T row;
                try {
                    row = cursor.reader.row(values).to(type);
                } catch (IllegalArgumentException e) {
                    throw new WindrowException("Row " + number + ": " + e.getMessage(), e.getCause());
                }
                out.emit(row);
            }
            rows = await(next);
        }
    }

    private <R> R await(Future<R> work) throws InterruptedException {
        try {
            return work.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SQLException refusal
                    ? address.failure("", refusal)
                    : (RuntimeException) Objects.requireNonNull(e.getCause());
        }
    }

    /** Closing would wait for the fetch that is under way, and on MySQL for all the rest of the result. */
    private void stop(Connection connection, Statement statement) {
        try {
            if (address.dialect() != Dialect.MYSQL) {
                statement.cancel();
            }
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            // The failure that led here is the one to report.
        }
    }

    /** Takes rows a fetch at a time, and fits the fetches to the size of the rows. */
    private static final class Cursor {
        final ResultReader reader;
        private final ResultSet result;
        private final boolean resizes;
        private int size = FIRST_FETCH;
        private boolean ended;

        Cursor(ResultSet result, Dialect dialect, @Nullable Schema target, boolean resizes) throws SQLException {
            this.reader = new ResultReader(result, dialect, target);
            this.result = result;
            this.resizes = resizes;
        }

        /** It is empty at the end. */
        List<@Nullable Object[]> fetch() throws SQLException {
            List<@Nullable Object[]> rows = new ArrayList<>();
            long before = reader.bytes();
            while (!ended && rows.size() < size) {
                ended = !result.next();
                if (!ended) {
                    rows.add(reader.values());
                }
            }
            if (!ended) {
                long fitting = FETCH_BYTES * size / (reader.bytes() - before + 1);
                size = (int) Math.max(1, Math.min(fitting, Math.min(4L * size, LARGEST_FETCH)));
                if (resizes) {
                    result.setFetchSize(size);
                }
            }
            return rows;
        }
    }
}
