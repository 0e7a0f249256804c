package dev.windrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.cli.Installation.Outcome;
import dev.windrow.cli.table.TableCommand;
import dev.windrow.parquet.Parquet;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCommandTest {
    @TempDir
    Path directory;

    private static Outcome table(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = TableCommand.run(
                Stream.of(arguments).map(Object::toString).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static String printed(Object... arguments) {
        Outcome outcome = table(arguments);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        return outcome.out();
    }

    private static void assertFails(int status, String message, Object... arguments) {
        Outcome outcome = table(arguments);
        assertThat(outcome.err()).contains(message).doesNotContain(".java");
        assertThat(outcome.status()).isEqualTo(status);
    }

    @Test
    void aTitleAboveTheHeaderIsPassedOver() throws IOException {
        Path csv = Files.writeString(directory.resolve("in.csv"), "Harvest of 2026\nid,crop\n1,hay\n2,straw\n");
        Path table = directory.resolve("crops");

        printed("write", csv, table, "--key", "id", "--buckets", "2");

        assertThat(printed("lookup", table, "2")).contains("straw").doesNotContain("hay");
    }

    @Test
    void writesCsvWithTheTypesThatItsValuesNeed() throws IOException {
        Path csv = Files.writeString(
                directory.resolve("in.csv"),
                "\uFEFFUser Id;zip;class;price;day;\"a\"\") {}\";huge\r\n-5;007;true;1.5;2026-01-02;\"x;y\";12345678901234567890\r\n6;123;;2;2026-01-03;é;1\r\n");
        Path table = directory.resolve("my-table");

        assertThat(printed("write", csv, table, "--key", "user_id", "--buckets", 2, "--partition-by", "day"))
                .startsWith("2 rows");
        assertThat(printed("write", csv, table, "--append")).startsWith("4 rows");

        assertThat(printed("describe", table))
                .contains(
                        "SPARK with 2 buckets by User Id",
                        "4 rows in 4 files",
                        "User Id long",
                        "zip string",
                        "class boolean",
                        "price double",
                        "day date",
                        "huge decimal(38,0)");
        assertThat(printed("lookup", table, -5))
                .isEqualTo(
                        "{\"User Id\":-5,\"zip\":\"007\",\"class\":true,\"price\":1.5,\"a\\\") {}\":\"x;y\",\"huge\":12345678901234567890,\"day\":\"2026-01-02\"}\n"
                                .repeat(2));
        assertThat(printed("verify", table)).startsWith("OK: 4 rows");
        assertThat(printed("ddl", table))
                .contains("CREATE TABLE `my_table`", "CLUSTERED BY (`User Id`)")
                .endsWith("MSCK REPAIR TABLE `my_table`;\n");
        assertFails(1, "already exists", "write", csv, table, "--key", "zip", "--buckets", 2);
        assertFails(2, "is a long", "lookup", table, "five");
        assertFails(
                2,
                "The table has no column \"other\"",
                "write",
                Files.writeString(directory.resolve("more.csv"), "other\n1\n"),
                table,
                "--append");
    }

    @Test
    void theGuessChangesNoValue() throws IOException {
        Path csv = Files.writeString(directory.resolve("in.csv"), """
                k,round,mixed,fee,code,fine,tiny,wide
                1,100000000000000000000,9007199254740994,19.90,12E3,0.12345678901234567891,1e-400,1.5e300
                2,7,0.5,3,40,1,1,2E10
                """);
        Path table = directory.resolve("table");
        printed("write", csv, table, "--key", "k", "--buckets", 1);

        assertThat(printed("lookup", table, 1))
                .startsWith("{\"k\":1,\"round\":100000000000000000000,\"mixed\":9007199254740994.0,\"fee\":19.90,"
                        + "\"code\":\"12E3\",\"fine\":0.12345678901234567891,\"tiny\":\"1e-400\",");
        assertThat(printed("describe", table)).contains("fee decimal(38,2)", "wide double");

        Path twins = Files.writeString(directory.resolve("twins.jsonl"), "{\"id\":1}\n{\"_id\":\"a\",\"id\":2}\n");
        assertFails(1, "must differ", "write", twins, directory.resolve("twins"), "--key", "id", "--buckets", 1);
    }

    @Test
    void anAppendTellsOfNewPartitionsTakesAColumnAndKeepsValues() throws IOException {
        Path csv = Files.writeString(directory.resolve("in.csv"), "zip,day,share\n10115,mon,0.5\n");
        Path table = directory.resolve("table");
        printed("write", csv, table, "--key", "zip", "--buckets", 1, "--partition-by", "day");
        assertThat(printed("write", csv, table, "--append")).hasLineCount(1);

        Files.writeString(csv, "zip,day,share\n1067,tue,0.12345678901234567891\n");
        assertFails(1, "share double would round", "write", csv, table, "--append");
        Files.writeString(csv, "zip,day,share,town\n01067,tue,1,Dresden\n");
        assertFails(1, "leading zeros", "write", csv, table, "--append");
        assertThat(printed("write", csv, table, "--append", "--type", "zip=long"))
                .contains("3 rows", "new partitions", "ddl --refresh");

        assertThat(printed("lookup", table, 1067)).contains("\"town\":\"Dresden\"");
        assertThat(printed("ddl", table, "--refresh"))
                .isEqualTo("MSCK REPAIR TABLE `table`;\nREFRESH TABLE `table`;\n");
    }

    @Test
    void writesNestedJsonAndThenParquet() throws IOException {
        String row =
                "{\"id\":1,\"user name\":\"@ann\",\"home\":{\"zip code\":\"01\",\"spot\":[1.5,2.0]},\"late\":null}\n";
        Path json = Files.writeString(directory.resolve("in.jsonl"), row + "\n{\"id\":2,\"late\":3}\n");
        Path first = directory.resolve("first");
        Path second = directory.resolve("second");

        printed("write", json, first, "--key", "id", "--buckets", 3, "--type", "id=int");
        printed("write", first, second, "--key", "user name", "--buckets", 2, "--scheme", "hive-v2");

        assertThat(printed("describe", second))
                .contains("id int", "home struct<zip code string, spot list<element double>>", "late long");
        assertThat(printed("lookup", second, "@ann")).isEqualTo(row);
        assertThat(printed("lookup", second, "\\N")).contains("\"late\":3");
        assertThat(printed("ddl", second, "--engine", "trino", "--name", "s.t"))
                .contains("\"s\".\"t\"", "bucketing_version = 2");
    }

    @Test
    void aRowMayHaveMoreColumnsThanARecordCould() throws IOException {
        List<String> numbers =
                IntStream.range(0, 400).mapToObj(Integer::toString).toList();
        Path csv = Files.write(
                directory.resolve("in.csv"), List.of("c" + String.join(",c", numbers), String.join(",", numbers)));
        Path table = directory.resolve("table");
        printed("write", csv, table, "--key", "c300", "--buckets", 2);

        assertThat(printed("lookup", table, 300)).startsWith("{\"c0\":0,").endsWith("\"c399\":399}\n");
    }

    @Test
    void parquetKeepsItsTypesThroughATable() {
        record Stop(String code, Instant at) {}
        record Trip(
                short id,
                BigDecimal fare,
                float share,
                byte[] pass,
                LocalDateTime booked,
                Map<Integer, List<Stop>> legs) {}
        Stop stop = new Stop("OSL", Instant.parse("2025-03-04T05:06:07.000008Z"));
        List<Trip> trips = List.of(
                new Trip(
                        (short) 1,
                        new BigDecimal("3.50"),
                        0.1f,
                        new byte[] {-1},
                        LocalDateTime.of(2025, 1, 2, 3, 4),
                        Map.of(7, List.of(stop))),
                new Trip((short) 2, null, 0, null, null, null));
        Path file = directory.resolve("trips.parquet");
        Path table = directory.resolve("table");
        try (Context ctx = Context.create()) {
            ctx.parallelize(trips).write(file, Parquet.of(Trip.class));
            printed("write", file, table, "--key", "id", "--buckets", 1);

            assertThat(Table.open(ctx, table, Trip.class).rows().collect())
                    .usingRecursiveComparison()
                    .isEqualTo(trips);
        }
    }

    @Test
    void detectsAndChecksADirectoryWithNoManifest() throws IOException {
        record Row(long number, String word) {}
        Path table = directory.resolve("table");
        try (Context ctx = Context.create()) {
            Table.write(
                    ctx.range(200).map(n -> new Row(n, "w" + n * n)),
                    table,
                    Row.class,
                    BucketSpec.of(BucketScheme.HIVE_V2, 5, "word"));
        }
        Files.delete(table.resolve("_windrow.json"));

        assertThat(printed("detect", table)).hasLineCount(1).startsWith("HIVE_V2 with 5 buckets by word");
        assertThat(printed("describe", table, "--key", "word", "--buckets", 5, "--scheme", "hive-v2"))
                .contains("200 rows in 5 files");
        assertFails(1, "windrow table detect", "verify", table);
        assertFails(1, "fit HIVE_V2 with 5 buckets", "verify", table, "--key", "word", "--buckets", 5);
        assertFails(1, "No scheme", "detect", table, "--key", "number");
    }

    @Test
    void misuseHasItsOwnStatus() {
        assertThat(printed("--help")).contains("write", "describe", "verify", "lookup", "detect", "ddl");
        assertThat(printed("write", "--help")).contains("--buckets");
        assertFails(2, "subcommand");
        assertFails(2, "TABLE", "verify");
        assertFails(2, "hive-v1", "verify", directory, "--scheme", "flink");
        assertFails(1, "no directory", "describe", directory.resolve("none"));
    }
}
