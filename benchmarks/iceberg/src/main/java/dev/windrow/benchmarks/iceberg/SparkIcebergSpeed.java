package dev.windrow.benchmarks.iceberg;

import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.sql.SparkSession;

/** Times on a warm Spark the jobs of {@code IcebergSpeed}, from the files that it left in a directory. */
public final class SparkIcebergSpeed {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);

    private SparkIcebergSpeed() {}

    public static void main(String[] arguments) {
        Path directory = Path.of(arguments[0]).toAbsolutePath();
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.warehouse.dir", directory.resolve("unused").toString())
                .config("spark.sql.shuffle.partitions", 16)
                .config("spark.sql.sources.v2.bucketing.enabled", true)
                .config("spark.sql.iceberg.planning.preserve-data-grouping", true)
                .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.lake.type", "hadoop")
                .config(
                        "spark.sql.catalog.lake.warehouse",
                        directory.resolve("spark").toString())
                .getOrCreate();
        spark.read().parquet(directory.resolve("sales.parquet").toString()).createOrReplaceTempView("sales");
        spark.read().parquet(directory.resolve("changes.parquet").toString()).createOrReplaceTempView("changes");

        System.out.println("| job | Spark |");
        spark.sql("create table lake.appended using iceberg as select * from sales limit 0");
        time(spark, "append", "insert into lake.appended select * from sales");
        spark.sql(
                "create table lake.changed using iceberg tblproperties ('write.merge.mode' = 'merge-on-read') as select * from sales");
        time(
                spark,
                "upsert 1%",
                "merge into lake.changed t using changes c on t.id = c.id when matched then update set * when not matched then insert *");
        spark.sql("create table lake.sales using iceberg partitioned by (bucket(16, id)) as select * from sales");
        spark.sql(
                "create table lake.prices using iceberg partitioned by (bucket(16, id)) as select id, quantity from sales");
        time(
                spark,
                "bucketed join",
                "select sum(s.customer * p.quantity) from lake.sales s join lake.prices p on s.id = p.id");
        spark.stop();
    }

    private static void time(SparkSession spark, String job, String statement) {
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            spark.sql(statement).collect();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf(Locale.ROOT, "| %s | %.2f |%n", job, best / 1e9);
    }
}
