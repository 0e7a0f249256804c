package dev.windrow.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** The databases whose ways we know. */
enum Dialect {
    /** Numbers and times are read in binary from the first run of a statement. */
    POSTGRES(Map.of("prepareThreshold", "-1")),

    /** MariaDB too. As text, a float would lose digits. A batch must tell what each of its updates found. */
    MYSQL(Map.of("tinyInt1isBit", "false", "useServerPrepStmts", "true", "useBulkStmts", "false")),

    /** A mistyped path must not become a new, empty file. Writers take turns. */
    SQLITE(Map.of("open_mode", "66", "busy_timeout", "60000")),

    OTHER(Map.of());

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    private final Map<String, String> defaults;

    Dialect(Map<String, String> defaults) {
        this.defaults = defaults;
    }

    static Dialect of(String url) {
        if (url.startsWith("jdbc:postgresql:")) {
            return POSTGRES;
        } else if (url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:")) {
            return MYSQL;
        }
        return url.startsWith("jdbc:sqlite:") ? SQLITE : OTHER;
    }

    /** Properties for the driver, which the user's own override. */
    Map<String, String> defaults() {
        return defaults;
    }

    /** A name as SQL. SQLite would take an unknown name in double quotes for a string. */
    String quote(String name) {
        String mark = this == MYSQL || this == SQLITE ? "`" : "\"";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    String bytesType() {
        return this == POSTGRES ? "bytea" : this == MYSQL ? "longblob" : "blob";
    }

    /**
     * Makes a session refuse what it would otherwise change, and wait for a slow job.
     *
     * @param instants whether the job has instants, which MySQL gives and takes in the session's zone
     */
    void prepare(Connection connection, boolean instants) throws SQLException {
        if (this == MYSQL) {
            Sql.of("SET SESSION net_write_timeout = 86400, sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES')"
                            + (instants ? ", time_zone = '+00:00'" : ""))
                    .execute(connection, this);
        }
    }
}
