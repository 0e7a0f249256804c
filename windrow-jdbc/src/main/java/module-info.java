/** Databases as sources and sinks. */
module dev.windrow.jdbc {
    requires transitive dev.windrow;
    requires java.sql;
    requires static org.checkerframework.checker.qual;
    requires static org.postgresql.jdbc;

    uses java.sql.Driver;

    exports dev.windrow.jdbc;
}
