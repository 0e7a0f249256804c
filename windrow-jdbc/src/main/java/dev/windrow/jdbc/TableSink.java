package dev.windrow.jdbc;

import dev.windrow.WindrowException;
import dev.windrow.io.Sink;
import dev.windrow.schema.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change to a table. Workers only spool rows, and the driver makes the whole change in one transaction at the end. So
 * a job holds no lock while it runs, and may read the table that it writes.
 *
 * @param rows the schema of the class of rows, or null if they are {@code Row}s
 */
record TableSink<T>(
        Address address,
        @Nullable String schema,
        String name,
        @Nullable Schema rows,
        Change change) implements Sink<T> {
    @Override
    public Transaction<T, ?> begin(Run run) throws IOException {
        TargetTable table;
        List<SqlColumn> keys;
        try (Connection connection = address.connect()) {
            table = find(connection);
            table.requireTransactions(connection);
            keys = change instanceof Change.Upsert upsert ? table.columnsFor(upsert.keys()) : List.of();
            if (rows != null) {
                requireKeys(keys, table.columnsFor(rows.names()));
            }
            if (!keys.isEmpty()) {
                table.requireUnique(connection, keys);
            }
        } catch (SQLException e) {
            throw address.failure("", e);
        }
        return new Write(
                table,
                keys,
                run.tempDirectory().map(Path::toString).orElse(null),
                run.local() ? null : Staging.create(address, table, run.id()));
    }

    private TargetTable find(Connection connection) {
        try {
            return TargetTable.find(connection, address.dialect(), schema, name);
        } catch (SQLException e) {
            throw address.failure(
                    "The table " + name + " cannot be read. Create it or check your rights, and give a schema with"
                            + " schema(name), not in the table's name. ",
                    e);
        }
    }

    private static void requireKeys(List<SqlColumn> keys, List<SqlColumn> columns) {
        for (SqlColumn key : keys) {
            if (!columns.contains(key)) {
                throw new WindrowException(
                        "The rows have nothing for the key column " + key.name() + ". Add it.", null);
            }
        }
    }

    @Override
    public String describe() {
        return "the table " + name + " on " + address;
    }

    /** Only a local write has the driver's spool, and is never copied. */
    private record Spoolers<T>(
            TargetTable table,
            @Nullable String temporary,
            @Nullable Spool shared,
            @Nullable Staging staging) implements Writers<T, RowSpooler.Receipt> {
        @Override
        public Writer<T, RowSpooler.Receipt> open(String attempt) throws IOException {
            return new RowSpooler<>(attempt, table, shared == null ? new Spool(temporary) : shared, staging);
        }
    }

    private final class Write implements Transaction<T, RowSpooler.Receipt> {
        private final TargetTable table;
        private final List<SqlColumn> keys;
        private final @Nullable Staging staging;
        private final @Nullable String temporary;
        private final Spool spool;
        private @Nullable Load load;

        Write(TargetTable table, List<SqlColumn> keys, @Nullable String temporary, @Nullable Staging staging)
                throws IOException {
            this.table = table;
            this.keys = keys;
            this.staging = staging;
            this.temporary = temporary;
            this.spool = new Spool(temporary);
        }

        @Override
        public Writers<T, RowSpooler.Receipt> writers() {
            return new Spoolers<>(table, temporary, staging == null ? spool : null, staging);
        }

        @Override
        public void prepare(List<RowSpooler.Receipt> receipts) throws IOException {
            List<SqlColumn> columns = List.of();
            List<Long> chunks = new ArrayList<>();
            long count = 0;
            for (RowSpooler.Receipt receipt : receipts) {
                if (receipt.rows() > 0 && count > 0 && !receipt.columns().equals(columns)) {
                    throw RowSpooler.differing(columns, receipt.columns());
                }
                columns = receipt.rows() > 0 ? receipt.columns() : columns;
                chunks.addAll(receipt.chunks());
                count += receipt.rows();
            }
            if (staging != null) {
                chunks = staging.fetch(receipts, spool);
                staging.drop();
            }
            load = new Load(table, columns, spool, chunks, count);
            if (count > 0 && !keys.isEmpty()) {
                requireKeys(keys, columns);
                load.checkKeys(keys);
            }
        }

        @Override
        public void commit(List<RowSpooler.Receipt> receipts) throws IOException {
            boolean instants = receipts.stream().anyMatch(RowSpooler.Receipt::instants);
            try (spool) {
                address.use(connection -> {
                    boolean asked = change instanceof Change.Overwrite overwrite
                            && overwrite.condition() != null
                            && overwrite.condition().hasInstants();
                    table.dialect().prepare(connection, instants || asked);
                    connection.setAutoCommit(false);
                    apply(connection, Objects.requireNonNull(load));
                    commit(connection);
                });
            }
        }

        private void apply(Connection connection, Load rowsToLoad) throws SQLException, IOException {
            try {
                if (change instanceof Change.Overwrite overwrite) {
                    rowsToLoad.overwrite(connection, overwrite.condition());
                } else if (keys.isEmpty()) {
                    rowsToLoad.insert(connection);
                } else {
                    rowsToLoad.upsert(connection, keys);
                }
            } catch (SQLException | IOException | RuntimeException e) {
                // Our own drivers roll back on closing, and may be in the middle of a COPY. Some others commit.
                if (table.dialect() == Dialect.OTHER) {
                    connection.rollback();
                }
                if (e instanceof SQLException refusal) {
                    throw address.failure("The table " + name + " is unchanged. ", refusal);
                }
                throw e;
            }
        }

        private void commit(Connection connection) {
            try {
                connection.commit();
            } catch (SQLException e) {
                // The standard's classes for a broken constraint and for a transaction that was rolled back.
                boolean refused = String.valueOf(e.getSQLState()).matches("(23|40)...");
                throw address.failure(
                        refused
                                ? "The table " + name + " is unchanged. "
                                : "The commit to " + name + " got no clear answer. The table has all of the change or"
                                        + " none, so look before you write the rows again. ",
                        e);
            }
        }

        @Override
        public void abort() throws IOException {
            try (spool) {
                if (staging != null) {
                    staging.drop();
                }
            }
        }
    }
}
