package dev.windrow.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.WindrowException;
import dev.windrow.interop.Samples.Flat;
import dev.windrow.interop.Samples.Nested;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends SparkTest {
    private static final List<Nested> ROWS = Samples.nested(300);
    private static final Parquet<Nested> FORMAT = Parquet.of(Nested.class);

    private static final String EARLY = "SELECT DATE '1200-01-01' day, TIMESTAMP '1200-01-01 01:02:03.456789' instant";

    record Early(LocalDate day, Instant instant) {}

    private static final List<Early> YEAR_1200 =
            List.of(new Early(LocalDate.of(1200, 1, 1), Instant.parse("1200-01-01T01:02:03.456789Z")));

    @ParameterizedTest
    @EnumSource(Parquet.Compression.class)
    void sparkReadsOurs(Parquet.Compression compression) {
        assertHolds(SPARK.read().parquet(write(ROWS, FORMAT.compression(compression))), ROWS);
    }

    @Test
    void theReaderOfParquetJavaAcceptsJoinedFilesAndTheirChecksums() {
        String path = newPath() + ".parquet";
        ctx.parallelize(ROWS, 3).write(path, FORMAT.rowGroupRows(9));
        withSettings(
                Map.of(
                        "spark.sql.parquet.enableVectorizedReader",
                        "false",
                        "parquet.page.verify-checksum.enabled",
                        "true"),
                () -> assertHolds(SPARK.read().parquet(path), ROWS));
    }

    @Test
    void filtersOnOurStatisticsLoseNoRows() {
        List<Flat> rows = Samples.flat(120);
        Dataset<Row> data =
                SPARK.read().parquet(write(rows, Parquet.of(Flat.class).rowGroupRows(4)));
        assertHolds(
                data.where("price < 0"),
                rows.stream()
                        .filter(row -> row.price() != null && row.price().signum() < 0)
                        .toList());
        assertHolds(
                data.where("text = 'naïve 🌱'"),
                rows.stream().filter(row -> "naïve 🌱".equals(row.text())).toList());
        assertHolds(
                data.where("amount IS NULL"),
                rows.stream().filter(row -> row.amount() == null).toList());
    }

    @ParameterizedTest
    @CsvSource({"none, v1", "snappy, v2", "gzip, v2", "zstd, v1", "lz4, v1", "lz4_raw, v2"})
    void weReadSparks(String codec, String version) {
        assertCopyIsRead(Map.of("compression", codec, "parquet.writer.version", version, "parquet.page.size", "300"));
    }

    @Test
    void weReadTheEncodingsThatSparkUsesWithNoDictionary() {
        assertCopyIsRead(Map.of("parquet.enable.dictionary", "false", "parquet.writer.version", "v2"));
    }

    @Test
    void weReadItsLegacyListsMapsAndDecimals() {
        withSettings(Map.of("spark.sql.parquet.writeLegacyFormat", "true"), () -> {
            assertCopyIsRead(Map.of());
            record Required(List<Integer> numbers, List<Samples.Line> lines, BigDecimal price) {}
            String path = newPath();
            Dataset<Row> data = SPARK.sql(
                    "SELECT array(1, 2) numbers, array(struct('a' product, array(3) sizes)) lines, -3.75 price");
            data.write().parquet(path);
            assertReads(path, Parquet.of(Required.class), data.collectAsList());
        });
    }

    private void assertCopyIsRead(Map<String, String> options) {
        String path = newPath();
        SPARK.read()
                .schema(Samples.NESTED_SCHEMA)
                .parquet(write(ROWS, FORMAT))
                .write()
                .options(options)
                .parquet(path);
        assertReads(path, FORMAT, ROWS);
    }

    @Test
    void aDecimalHasItsScaleInEveryWidth() {
        record Prices(BigDecimal a, BigDecimal b, BigDecimal c) {}
        String path = newPath();
        SPARK.sql("SELECT 3.75::DECIMAL(5,2) a, 3.75::DECIMAL(12,2) b, 3.75::DECIMAL(25,2) c")
                .write()
                .parquet(path);
        BigDecimal price = new BigDecimal("3.75");
        List<Prices> rows = List.of(new Prices(price, price, price));
        assertThat(ctx.read(path, Parquet.of(Prices.class)).collect()).isEqualTo(rows);
        Parquet<Prices> declared =
                Parquet.of(Prices.class).decimal("a", 5, 2).decimal("b", 12, 2).decimal("c", 25, 2);
        assertHolds(SPARK.read().parquet(write(rows, declared)), rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT96", "TIMESTAMP_MICROS"})
    void theYear1200IsReadUnlessTheCalendarIsTheLegacyOne(String type) {
        String corrected = newPath();
        String legacy = newPath();
        String recent = newPath();
        withSettings(Map.of("spark.sql.parquet.outputTimestampType", type), () -> {
            SPARK.sql(EARLY).write().parquet(corrected);
            withSettings(
                    Map.of(
                            "spark.sql.parquet.datetimeRebaseModeInWrite",
                            "LEGACY",
                            "spark.sql.parquet.int96RebaseModeInWrite",
                            "LEGACY"),
                    () -> {
                        SPARK.sql(EARLY).write().parquet(legacy);
                        SPARK.sql(EARLY.replace("1200", "1900")).write().parquet(recent);
                    });
        });
        assertReads(corrected, Parquet.of(Early.class), YEAR_1200);
        assertReads(
                recent,
                Parquet.of(Early.class),
                List.of(new Early(LocalDate.of(1900, 1, 1), Instant.parse("1900-01-01T01:02:03.456789Z"))));
        record Day(LocalDate day) {}
        record Moment(Instant instant) {}
        for (Class<?> part : List.of(Day.class, Moment.class)) {
            assertThatThrownBy(() -> ctx.read(legacy, Parquet.of(part)).count())
                    .isInstanceOf(WindrowException.class)
                    .hasMessageContainingAll("legacy calendar", "CORRECTED");
        }
    }

    @Test
    void sparkReadsATimeOfDayAsText() {
        record Alarm(LocalTime time) {}
        List<Alarm> rows = List.of(new Alarm(LocalTime.of(7, 30, 15)));
        assertHolds(SPARK.read().parquet(write(rows, Parquet.of(Alarm.class))), rows);
    }

    @Test
    void sparkReadsOurYear1200() {
        assertHolds(SPARK.read().parquet(write(YEAR_1200, Parquet.of(Early.class))), YEAR_1200);
    }

    @Test
    void weReadItsPartitionedDirectories() {
        record Sale(long id, String shop) {}
        String path = newPath();
        SPARK.sql("FROM VALUES (1L, 'a/b c'), (2L, NULL) t(id, shop) SELECT *")
                .write()
                .partitionBy("shop")
                .parquet(path);
        assertThat(ctx.read(path, Parquet.of(Sale.class)).collect())
                .containsExactlyInAnyOrder(new Sale(1, "a/b c"), new Sale(2, null));
    }
}
