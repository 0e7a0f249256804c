package dev.windrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.avro.Avro;
import dev.windrow.cli.Installation.Outcome;
import dev.windrow.cli.data.DataCommands;
import dev.windrow.cli.table.TableCommand;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import dev.windrow.table.BucketScheme;
import dev.windrow.table.BucketSpec;
import dev.windrow.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataCommandsTest {
    @TempDir
    Path directory;

    private static Outcome windrow(String command, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        List<String> words = Stream.of(arguments).map(Object::toString).toList();
        int status = command.equals("table")
                ? TableCommand.run(words, new PrintStream(out), new PrintStream(err))
                : DataCommands.run(command, words, new PrintStream(out), new PrintStream(err));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    private static String printed(String command, Object... arguments) {
        Outcome outcome = windrow(command, arguments);
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.status()).isZero();
        return outcome.out();
    }

    private static void assertFails(int status, String message, String command, Object... arguments) {
        Outcome outcome = windrow(command, arguments);
        assertThat(outcome.err()).contains(message).doesNotContain(".java").hasLineCount(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.status()).isEqualTo(status);
    }

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).resolve("..").normalize());
        return Files.writeString(directory.resolve(name), text);
    }

    @Test
    void whatAFormatCannotHoldIsRefusedInTheCommandsWords() throws IOException {
        Path prices = file("prices.csv", "Unit Price,Shop Name\n2.50,north\n");
        Path avro = directory.resolve("prices");
        assertFails(2, "--snake-case", "convert", prices, avro, "--format", "avro");
        assertThat(windrow("convert", prices, avro, "--format", "avro", "--snake-case", "--partition-by", "Shop Name")
                        .status())
                .isZero();
        assertThat(printed("head", avro).lines().findFirst().orElseThrow().split(" +"))
                .containsExactly("unit_price", "shop_name");

        Path mixed = file("mixed.jsonl", "{\"tags\":[1],\"more\":1}\n{\"more\":{\"a\":1}}\n");
        assertFails(1, "\"tags\" is nested", "convert", mixed, directory.resolve("mixed.csv"));
        assertFails(1, "\"more\" has values of no one type", "convert", mixed, directory.resolve("mixed.parquet"));
    }

    /** Compiles what {@code schema} prints, and reads the input with it. */
    private List<String> readAsPrinted(Path input, Function<Class<?>, Format<?>> format) throws Exception {
        Path source = file("compiled/Found.java", printed("schema", input, "--name", "Found"));
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-encoding", "UTF-8", "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                        new URL[] {directory.resolve("compiled").toUri().toURL()},
                        getClass().getClassLoader());
                Context ctx = Context.create()) {
            return ctx.read(input, format.apply(loader.loadClass("Found")))
                    .map(Object::toString)
                    .collect();
        }
    }

    private static List<Row> rows(Path parquet) {
        try (Context ctx = Context.create()) {
            return ctx.read(parquet, Parquet.of(Row.class)).collect();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 -20                                       | long
            1 _                                         | Long
            007 12                                      | String
            +4930 12                                    | String
            12345678901234567890 1                      | String
            12E3 40                                     | String
            19.99 5.25                                  | BigDecimal
            1.1 1.10                                    | BigDecimal
            0.12345678901234567891 0.5                  | BigDecimal
            61.218056 -149.9                            | double
            1.5e300 NaN                                 | double
            12,50 1.234,5                               | BigDecimal
            (7.05) 12.50-                               | BigDecimal
            (030) 555-                                  | String
            1.234 2                                     | String
            TRUE false                                  | boolean
            yes no                                      | String
            2024-02-29 2024-03-01                       | LocalDate
            2023-02-29 2024-03-01                       | String
            03/04/2024 05/06/2024                       | String
            03/04/2024 25/06/2024                       | LocalDate
            03.04.2024 05.06.2024                       | LocalDate
            2024-03-01T10:00 2024-03-01                 | String
            2024-03-01T10:00 2024-03-01T10:00:00.5      | LocalDateTime
            2024-03-01T10:00:00Z 2024-03-02T10:00:00Z   | Instant
            2024-03-01T10:00:00Z 2024-03-02T10:00+02:00 | OffsetDateTime
            _ _                                         | String
            """)
    void schemaPicksOnlyTypesThatLoseNothing(String values, String type) throws IOException {
        Path csv = file("in.csv", "k;v\na;" + values.replace("_", "").replace(" ", "\nb;") + "\n");

        assertThat(printed("schema", csv)).contains(" " + type + " v)", "all 2 rows");
    }

    @Test
    void anyNameStaysText() throws Exception {
        Path csv = file(
                "odd\n*.csv",
                "Order ID,class,Tax %,tax,\"*/ \\u0022\"\") int x) {} //\",\"two\nlines\",名前,2nd,toString,same,same,,\u202Eup\n"
                        + "1,2,3,4,5,6,7,8,9,10,11,12,13\n");

        assertThat(readAsPrinted(csv, Csv::of))
                .containsExactly("Found[orderId=1, class_=2, tax=3, tax2=4, u0022IntX=5, twoLines=6, 名前=7, column2nd=8,"
                        + " toString_=9, same=10, same2=11, column12=12, up=13]");
    }

    @Test
    void schemaNestsRecords() throws Exception {
        Path json = file("in.jsonl", """
                {"id": 1, "list": [{"string": {"day": "2024-03-01", "zip": "01"}}], "any": 1, "big": 12345678901234567890}
                {"id": 2, "list": [], "any": {"a": 2}, "late": 1.50}
                """);

        assertThat(printed("schema", json))
                .contains("List<ListRow> list", "LocalDate day", "Object any", "BigDecimal late");
        assertThat(readAsPrinted(json, JsonLines::of))
                .containsExactly(
                        "Found[id=1, list=[ListRow[string=StringRow[day=2024-03-01, zip=01]]], any=1, big=12345678901234567890, late=null]",
                        "Found[id=2, list=[], any={a=2}, big=null, late=1.50]");
    }

    @Test
    void aRecordHasAsManyColumnsAsJavaAllows() throws Exception {
        String numbers = IntStream.range(0, 300).mapToObj(Integer::toString).collect(Collectors.joining(","));
        Path csv = file("wide.csv", "c" + numbers.replace(",", ",c") + "\n" + numbers + "\n");

        assertThat(printed("schema", csv)).contains("first 250 of 300 columns");
        assertThat(readAsPrinted(csv, Csv::of).get(0)).endsWith("c249=249]");
    }

    @Test
    void headAlignsAndSpellsOutControls() throws IOException {
        Path csv = file(
                "in.txt",
                "Towns of the world\n\ntown\u001b[2J;note\n東京;\"a\nb\"\nUlm;\u001b]0;x\n".replace(";x", "x")
                        + "Rom;c\n");

        assertThat(printed("head", "-n", 2, csv)).isEqualTo("""
                town\\u001b[2J  note
                -------------  ---------
                東京           a\\nb
                Ulm            \\u001b]0x
                """);
        assertThat(printed("count", csv)).isEqualTo("3\n");
    }

    @Test
    void convertKeepsTypesThroughEveryFormat() {
        record Stop(String code, Instant at) {}
        record Trip(int id, BigDecimal fare, LocalDate day, float share, Map<String, List<Stop>> legs) {}
        Stop stop = new Stop("OSL", Instant.parse("2025-03-04T05:06:07.000008Z"));
        List<Trip> trips = List.of(
                new Trip(1, new BigDecimal("3.50"), LocalDate.of(2025, 1, 2), 0.1f, Map.of("out", List.of(stop))),
                new Trip(2, null, LocalDate.of(2025, 1, 3), 0, null));
        Path table = directory.resolve("table");
        Path avro = directory.resolve("trips.avro");
        Path days = directory.resolve("days");
        Path json = directory.resolve("trips.jsonl.gz");
        Path parquet = directory.resolve("trips.parquet");
        try (Context ctx = Context.create()) {
            ctx.parallelize(trips)
                    .write(parquet, Parquet.of(Trip.class).decimals(9, 2).timestamps(ChronoUnit.NANOS));
            Table.write(ctx.parallelize(trips), table, Trip.class, BucketSpec.of(BucketScheme.SPARK, 1, "id"));

            assertThat(printed("convert", parquet, avro)).startsWith("Wrote 2 rows: 1 file");
            printed("convert", avro, days, "--format", "parquet", "--partition-by", "day");
            printed("convert", table, json);

            assertThat(days.resolve("day=2025-01-03")).isDirectory();
            assertThat(ctx.read(avro, Avro.of(Trip.class)).collect()).isEqualTo(trips);
            assertThat(ctx.read(days, Parquet.of(Trip.class)).collect()).isEqualTo(trips);
            assertThat(ctx.read(json, JsonLines.of(Trip.class)).collect()).isEqualTo(trips);
            assertThat(rows(days).get(0).schema().field("fare").precision()).isEqualTo(9);
        }
        for (Path path : List.of(table, avro, days, json, parquet)) {
            assertThat(printed("count", path)).isEqualTo("2\n");
            assertThat(printed("head", path)).contains("3.50", "OSL").hasLineCount(4);
            assertThat(printed("schema", path)).contains("BigDecimal fare", "LocalDate day", "Instant at");
        }
    }

    @Test
    void jsonStaysAsItIs() throws IOException {
        String lines = """
                {"at":"2024-03-01 10:00","size":1.50,"share":0.123456}
                {"at":"2024-03-02 10:00","size":"large","share":2}
                """;

        printed("convert", file("in.jsonl", lines), directory.resolve("out.jsonl"));

        assertThat(directory.resolve("out.jsonl")).hasContent(lines);
    }

    @Test
    void headingsOfGroupsAreNoHeader() throws IOException {
        assertThat(printed("head", file("in.csv", "Who,,Sums,\nid,name,net,tax\n1,Ann,5,1\n")))
                .startsWith("id  name");
    }

    @Test
    void filesMayDifferInTheirColumns() throws Exception {
        file("in/shop=01/a.csv", "ID,price\n1,1.1\n");
        file("in/shop=2/b.csv", "id,price,note\n2,1.10,new\n");
        Path parquet = directory.resolve("all.parquet");

        printed("convert", directory.resolve("in"), parquet);

        assertThat(rows(parquet))
                .extracting(row -> row.values().toString())
                .containsExactly("[1, 1.1, null, 01]", "[2, 1.10, new, 2]");
        assertThat(readAsPrinted(directory.resolve("in"), Csv::of))
                .last()
                .isEqualTo("Found[id=2, price=1.10, note=Optional[new], shop=2]");
    }

    @ParameterizedTest
    @CsvSource({"7,007", "1.25,0.125", "7,n/a", "true,1", "0.123456,0.12345678901234567891"})
    void aLateRowThatContradictsTheSampleIsKept(String usual, String late) throws IOException {
        String padding = "," + "x".repeat(80) + "\n";
        String first = usual.startsWith("0.") ? "0.5" : usual;
        Path csv = file("in.csv", "v,padding\n" + first + padding + (usual + padding).repeat(55_000) + late + padding);
        Path parquet = directory.resolve("out.parquet");

        assertThat(printed("schema", csv)).contains("the first 1,000 rows");
        assertThat(printed("convert", csv, parquet)).contains("55,002 rows");
        assertThat(rows(parquet).get(55_001).get("v")).hasToString(late);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'v':1 | 'v':'007' | v | 007",
                "'v':1 | 'v':1.0 | v | 1.0",
                "'v':1.25 | 'v':1.125 | v | 1.125",
                "'v':1.25 | 'v':-0.0 | v | -0.0",
                "'v':null | 'v':5 | v | 5",
                "'v':'2024-01-31' | 'v':'' | v | ``",
                "'v':1 | 'v':2,'V':3 | V | 3",
                "'v':{'a':1} | 'v':{'a':2,'b':true} | v | true"
            })
    void aLateObjectThatContradictsTheSampleIsKept(String usual, String late, String member, String kept)
            throws IOException {
        String padding = ",'padding':'" + "x".repeat(800) + "'}\n";
        Path json = file("in.jsonl", (("{" + usual + padding).repeat(5_500) + "{" + late + padding).replace('\'', '"'));
        Path parquet = directory.resolve("out.parquet");

        assertThat(printed("convert", json, parquet)).contains("5,501 rows");
        Object value = rows(parquet).get(5_500).get(member);
        assertThat(value instanceof Row nested ? nested.get("b") : value).hasToString(kept);
    }

    @Test
    void aMemberOfLateObjectsMayNameTheDirectories() throws IOException {
        String usual = "{\"padding\":\"" + "x".repeat(800) + "\"}\n";
        Path json = file("in.jsonl", usual.repeat(5_500) + "{\"shop\":\"Ulm\"}\n");
        Path out = directory.resolve("out");

        assertThat(printed("convert", json, out, "--format", "parquet", "--partition-by", "shop"))
                .contains("5,501 rows");
        assertThat(out.resolve("shop=Ulm")).isDirectory();
    }

    @Test
    void tableWriteReadsWhatTheOthersRead() throws IOException {
        Path csv = file("in.csv", "Sales in March\nid;price\n1;12,50\n2;NA\n");

        printed("table", "write", csv, directory.resolve("t"), "--key", "id", "--buckets", 1, "--null-values", "NA");

        assertThat(printed("table", "lookup", directory.resolve("t"), 1)).contains("\"price\":12.50");
    }

    @Test
    void aFailureIsOneLineAndLeavesNothing() throws IOException {
        Path ragged = file("ragged.csv", "a,b\n1,2\n3,4\n5,6,7\n");
        Path bare = file("bare.csv", "1,2\n3,4\n");
        Path out = directory.resolve("out.jsonl");

        assertFails(1, "line 4", "convert", ragged, out);
        assertThat(out).doesNotExist();
        assertFails(1, "--no-header", "head", bare);
        printed("convert", bare, out, "--no-header");
        assertFails(1, "--overwrite", "convert", bare, out, "--no-header");
        printed("convert", bare, out, "--no-header", "--overwrite");
        assertFails(1, "both csv and json", "count", directory);
        assertFails(1, "nowhere.csv", "schema", directory.resolve("nowhere.csv"));
        assertFails(2, "--format", "convert", ragged, directory.resolve("out.xlsx"));
        assertFails(2, "no option '--fast'", "count", bare, "--fast");
        assertFails(2, "two paths", "convert", bare);
    }
}
