package dev.windrow.table;

/** The engines for which {@link Table#ddl} writes statements. */
public enum SqlDialect {
    SPARK,
    HIVE,
    TRINO,
    ATHENA
}
