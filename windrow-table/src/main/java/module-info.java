/** Bucketed tables that Spark, Hive and Trino agree with. */
module dev.windrow.table {
    requires transitive dev.windrow;
    requires dev.windrow.parquet;
    requires tools.jackson.core;

    exports dev.windrow.table;
}
