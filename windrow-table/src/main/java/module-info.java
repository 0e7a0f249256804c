/** Bucketed tables that Spark, Hive and Trino agree with. */
module dev.windrow.table {
    requires transitive dev.windrow;

    exports dev.windrow.table;
}
