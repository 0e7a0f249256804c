module harvest {
    requires dev.windrow;
    requires dev.windrow.avro;
    requires dev.windrow.json;
    requires dev.windrow.parquet;
    requires dev.windrow.table;

    opens harvest;
}
