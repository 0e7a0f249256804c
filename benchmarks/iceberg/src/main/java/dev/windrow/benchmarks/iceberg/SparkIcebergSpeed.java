package dev.windrow.benchmarks.iceberg;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times on a warm Spark the jobs of {@code IcebergSpeed}, from the files that it prepared in a directory. A join is
 * tried both by sorting and by hashing, and the best time counts.
 */
public final class SparkIcebergSpeed {
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final String DIGEST = "select sum(id + customer + unix_date(day) + cast(signum(price) as long)"
            + " + quantity + length(channel) + length(note)) from lake.changed";

    private final SparkSession spark;
    private final List<String> times = new ArrayList<>();

    private SparkIcebergSpeed(SparkSession spark) {
        this.spark = spark;
    }

    public static void main(String[] arguments) throws IOException {
        Path directory = Path.of(arguments[0]).toAbsolutePath();
        SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.warehouse.dir", directory.resolve("unused").toString())
                .config("spark.sql.shuffle.partitions", 16)
                // By default the input makes three tasks, which leaves one of two cores idle.
                .config(
                        "spark.sql.files.minPartitionNum",
                        2L * Runtime.getRuntime().availableProcessors())
                .config("spark.sql.sources.v2.bucketing.enabled", true)
                .config("spark.sql.iceberg.planning.preserve-data-grouping", true)
                .config("spark.sql.extensions", "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
                .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                .config("spark.sql.catalog.lake.type", "hadoop")
                .config(
                        "spark.sql.catalog.lake.warehouse",
                        directory.resolve("lake").toString())
                .getOrCreate();
        spark.read().parquet(directory.resolve("sales.parquet").toString()).createOrReplaceTempView("input");
        spark.read().parquet(directory.resolve("changes.parquet").toString()).createOrReplaceTempView("changes");
        SparkIcebergSpeed speed = new SparkIcebergSpeed(spark);
        speed.timeJobs();
        Files.write(directory.resolve("spark.times"), speed.times);
        spark.stop();
    }

    private void timeJobs() {
        // Like Windrow, it writes delete files in place of rewriting the data, and uses zstd's fastest level.
        String empty = "create or replace table lake.changed using iceberg tblproperties"
                + " ('write.merge.mode' = 'merge-on-read', 'write.merge.distribution-mode' = 'none',"
                + " 'write.parquet.compression-level' = '1')"
                + " as select * from input limit 0";
        time("append", empty, DIGEST, "insert into lake.changed select * from input");

        long appended = number("select snapshot_id from lake.changed.refs");
        String merge = "merge into lake.changed t using (select /*+ %s(changes) */ * from changes) c on t.id = c.id"
                + " when matched then update set * when not matched then insert *";
        time(
                "upsert 1%",
                "call lake.system.rollback_to_snapshot('changed', " + appended + "L)",
                DIGEST,
                merge.formatted("merge"),
                merge.formatted("shuffle_hash"));

        String join = "select /*+ %s(p) */ sum(s.customer * p.parcels) from lake.sales s join lake.shipments p"
                + " on s.id = p.id";
        time("bucketed join", "select 1", "", join.formatted("merge"), join.formatted("shuffle_hash"));
    }

    /** Runs {@code reset} before each run. The answer is that of {@code check}, or else the job's own. */
    private void time(String job, String reset, String check, String... forms) {
        long best = Long.MAX_VALUE;
        List<Row> result = List.of();
        for (int turn = 0; turn < ROUNDS * forms.length; turn++) {
            spark.sql(reset).collect();
            long start = System.nanoTime();
            result = spark.sql(forms[turn % forms.length]).collectAsList();
            best = Math.min(best, System.nanoTime() - start);
            System.err.printf(Locale.ROOT, "Spark, %s: %.2f s%n", job, (System.nanoTime() - start) / 1e9);
        }
        times.add(
                job + "," + best / 1e9 + "," + (check.isEmpty() ? result.get(0).getLong(0) : number(check)));
    }

    private long number(String query) {
        return spark.sql(query).first().getLong(0);
    }
}
