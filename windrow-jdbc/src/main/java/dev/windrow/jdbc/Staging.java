package dev.windrow.jdbc;

import dev.windrow.schema.Row;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A table by which the chunks of other JVMs reach the driver. Each is filed under its attempt, so those of an attempt that
 * did not count are never asked for.
 *
 * @param table its name as SQL
 */
record Staging(Address address, String table) implements Serializable {
    static Staging create(Address address, TargetTable beside, String run) {
        Staging staging = new Staging(address, beside.qualifier() + "windrow_staging_" + run);
        staging.execute("CREATE TABLE " + staging.table + " (attempt char(16) NOT NULL, chunk bigint NOT NULL, content "
                + address.dialect().bytesType() + ", PRIMARY KEY (attempt, chunk))");
        return staging;
    }

    void store(String attempt, Spool spool, List<Long> chunks) {
        address.use(connection -> {
            for (long chunk : chunks) {
                Sql.of("INSERT INTO " + table + " VALUES (?, ?, ?)", attempt, chunk, spool.read(chunk))
                        .execute(connection, address.dialect());
            }
        });
    }

    /** Copies the chunks of some attempts, in order, and gives their numbers in the spool. */
    List<Long> fetch(List<RowSpooler.Receipt> receipts, Spool spool) {
        List<Long> copied = new ArrayList<>();
        address.use(connection -> {
            for (RowSpooler.Receipt receipt : receipts) {
                for (long chunk : receipt.chunks()) {
                    Sql one = Sql.of(
                            "SELECT content FROM " + table + " WHERE attempt = ? AND chunk = ?",
                            receipt.attempt(),
                            chunk);
                    Row found = one.rows(connection, address.dialect()).get(0);
                    copied.add(spool.add(Objects.requireNonNull(found.get("content", byte[].class))));
                }
            }
        });
        return copied;
    }

    void drop() {
        execute("DROP TABLE IF EXISTS " + table);
    }

    private void execute(String statement) {
        address.use(connection -> {
            Sql.of(statement).execute(connection, address.dialect());
        });
    }
}
