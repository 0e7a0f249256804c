package dev.windrow.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Output;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.SqlDialect;
import dev.windrow.table.Table;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark and DuckDB list directories and know nothing of our records, and still find exactly the committed rows. */
class GrowthTest extends SparkTest {
    record Sale(long id, int day) {}

    private Output<Sale> byDay(String path, Format<Sale> format, Sale... sales) {
        return ctx.parallelize(List.of(sales)).output(path, format).partitionedBy("day", Sale::day);
    }

    private static List<Sale> inSpark(Dataset<Row> rows) {
        return rows.selectExpr("cast(id AS long)", "cast(day AS int)").collectAsList().stream()
                .map(row -> new Sale(row.getLong(0), row.getInt(1)))
                .toList();
    }

    private static List<Sale> inDuckDb(String path, String format) throws SQLException {
        List<Sale> sales = new ArrayList<>();
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement query = duck.prepareStatement(
                        "SELECT id, day::INT FROM read_" + format + "(?, hive_partitioning = true)")) {
            query.setString(1, path + "/**/*." + format);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    sales.add(new Sale(rows.getLong(1), rows.getInt(2)));
                }
            }
        }
        return sales;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv"})
    void anOutputAfterEveryKindOfWrite(String name) throws SQLException {
        String path = newPath();
        Format<Sale> format = name.equals("csv") ? Csv.of(Sale.class) : Parquet.of(Sale.class);
        ctx.run(byDay(path, format, new Sale(1, 1), new Sale(2, 2), new Sale(3, 3), new Sale(4, 4)));
        ctx.run(byDay(path, format, new Sale(5, 1), new Sale(6, 2)).appending("second night"));
        ctx.run(byDay(path, format, new Sale(5, 1), new Sale(6, 2)).appending("second night"));
        ctx.run(byDay(path, format, new Sale(7, 2), new Sale(8, 5)).replacingPartitions());
        ctx.parallelize(List.of(new Sale(9, 3))).overwrite(path + "/day=3", format);
        ctx.<Sale>empty().overwrite(path + "/day=4", format);

        Sale[] expected = {new Sale(1, 1), new Sale(5, 1), new Sale(7, 2), new Sale(9, 3), new Sale(8, 5)};
        assertThat(inSpark(SPARK.read().format(name).option("header", true).load(path)))
                .containsExactlyInAnyOrder(expected);
        assertThat(inDuckDb(path, name)).containsExactlyInAnyOrder(expected);
    }

    @Test
    void sparkAndWindrowTakeTurnsAtOneOutput() throws SQLException {
        String path = newPath();
        Format<Sale> format = Parquet.of(Sale.class);
        Runnable sparkAppends = () -> SPARK.range(1, 3)
                .selectExpr("id", "cast(id AS int) AS day")
                .write()
                .mode("append")
                .partitionBy("day")
                .parquet(path);
        sparkAppends.run();
        ctx.run(byDay(path, format, new Sale(3, 1), new Sale(4, 3)).replacingPartitions());
        sparkAppends.run();
        ctx.run(byDay(path, format, new Sale(5, 2)).replacingPartitions());

        Sale[] expected = {new Sale(1, 1), new Sale(3, 1), new Sale(5, 2), new Sale(4, 3)};
        assertThat(ctx.read(path, format).collect()).containsExactlyInAnyOrder(expected);
        assertThat(inSpark(SPARK.read().parquet(path))).containsExactlyInAnyOrder(expected);
        assertThat(inDuckDb(path, "parquet")).containsExactlyInAnyOrder(expected);
    }

    @Test
    void aTableAfterItsPartitionsAreReplaced() throws SQLException {
        String path = newPath();
        Table<Sale> table = Table.openOrCreate(
                ctx,
                path,
                Sale.class,
                BucketSpec.of(BucketScheme.SPARK, 2, "id").partitionedBy("day"));
        table.append(ctx.parallelize(List.of(new Sale(1, 1), new Sale(2, 2), new Sale(3, 2))), "first night");
        table.ddl(SqlDialect.SPARK, "nightly").forEach(SPARK::sql);
        table.replacePartitions(ctx.parallelize(List.of(new Sale(4, 2), new Sale(5, 3))));
        table.refreshDdl(SqlDialect.SPARK, "nightly").forEach(SPARK::sql);

        Sale[] expected = {new Sale(1, 1), new Sale(4, 2), new Sale(5, 3)};
        assertThat(inSpark(SPARK.table("nightly"))).containsExactlyInAnyOrder(expected);
        assertThat(inDuckDb(path, "parquet")).containsExactlyInAnyOrder(expected);
    }
}
