package dev.windrow.benchmarks.spark;

import dev.windrow.Context;
import dev.windrow.benchmarks.data.Dataset;
import dev.windrow.benchmarks.data.Event;
import dev.windrow.benchmarks.data.User;
import dev.windrow.benchmarks.job.Answer;
import dev.windrow.benchmarks.job.Contender;
import dev.windrow.benchmarks.job.Trial;
import dev.windrow.benchmarks.peers.Dialect;
import dev.windrow.benchmarks.peers.Queries;
import dev.windrow.benchmarks.peers.Queries.Query;
import dev.windrow.table.SqlDialect;
import dev.windrow.table.Table;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Spark SQL with declared schemas, and shuffles sized for one machine. */
public final class SqlContender implements Contender {
    private final Trial trial;
    private final Query query;
    private final SparkSession spark;

    public SqlContender(Trial trial) {
        this.trial = trial;
        this.query = Queries.of(trial.job(), Dialect.SPARK);
        this.spark = SparkSession.builder()
                .config(LocalSpark.configuration(trial))
                .config("spark.sql.shuffle.partitions", 4L * trial.threads())
                .config("spark.sql.autoBroadcastJoinThreshold", "64m")
                .config("spark.sql.datetime.java8API.enabled", true)
                .config(
                        "spark.sql.warehouse.dir",
                        trial.output().resolveSibling("warehouse").toString())
                .getOrCreate();
        trial.job().inputs().forEach(input -> {
            if (input.isTable()) {
                mount(input);
            } else {
                createView(input);
            }
        });
    }

    /** With these settings Spark merges the buckets, and neither shuffles, broadcasts nor sorts. */
    private void mount(Dataset input) {
        spark.conf().set("spark.sql.autoBroadcastJoinThreshold", -1);
        spark.conf().set("spark.sql.legacy.bucketedTableScan.outputOrdering", true);
        try (Context ctx = Context.create()) {
            Class<?> rows = input == Dataset.EVENT_TABLE ? Event.class : User.class;
            Table.open(ctx, trial.file(input), rows)
                    .ddl(SqlDialect.SPARK, input.tableName())
                    .forEach(spark::sql);
        }
    }

    private void createView(Dataset input) {
        spark.read()
                .format(input.extension().equals("txt") ? "text" : input.extension())
                .schema(input.columns().stream()
                        .map(column -> column.name() + " " + column.type())
                        .collect(Collectors.joining(", ")))
                .option("header", true)
                .load(trial.file(input).toString())
                .createOrReplaceTempView(input.tableName());
    }

    @Override
    public Answer run() {
        return switch (query.delivery()) {
            case FETCHED -> Answer.ofRows(fetch(), SqlContender::fields);
            case FOLDED -> Answer.ofFold(fetch().get(0).getLong(0));
            case WRITTEN -> {
                spark.sql(query.sql())
                        .write()
                        .csv(trial.output().resolve("sorted").toString());
                yield Answer.ofFiles(trial.output());
            }
        };
    }

    private List<Row> fetch() {
        return spark.sql(query.sql()).collectAsList();
    }

    private static List<?> fields(Row row) {
        return IntStream.range(0, row.size()).mapToObj(row::get).toList();
    }

    @Override
    public void close() {
        spark.stop();
    }
}
