package dev.windrow.behaviour.reading;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import dev.windrow.schema.Schema.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Rows with no class, from files and into them. */
class RowsTest extends ReadingTest {
    private static final Csv<Row> CSV = Csv.of(Row.class);
    private static final JsonLines<Row> JSON = JsonLines.of(Row.class);

    record Stop(String code, DayOfWeek day) {}

    record Trip(long id, Optional<String> note, List<Stop> stops) {}

    private static Row row(Object... namesAndValues) {
        Row row = Row.empty();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            row = row.with((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return row;
    }

    @Test
    void aCellIsTextUntilItIsAskedForAsSomethingElse() {
        Row row = csv(CSV, "Item Id,price,day,note\n007,2.50,2024-03-01,\n")
                .collect()
                .get(0);

        assertThat(row.schema().names()).containsExactly("Item Id", "price", "day", "note");
        assertThat(row.values()).containsExactly("007", "2.50", "2024-03-01", null);
        assertThat(row.getLong("itemId")).isEqualTo(7);
        assertThat(row.getBigDecimal("price")).isEqualTo("2.50");
        assertThat(row.getDouble("price")).isEqualTo(2.5);
        assertThat(row.getLocalDate("day")).isEqualTo("2024-03-01");
        assertThat(row.get("note", Long.class)).isNull();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> row.getLong("price"))
                .withMessageContainingAll("price", "2.50");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> row.getLong("note"))
                .withMessageContainingAll("note", "isNull");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> row.get("prize"))
                .withMessageContainingAll("prize", "\"price\"");
    }

    @Test
    void gettersReadNumbersAndDatesAsTheFileAndTheFormatSpellThem() {
        Row shown = csv(CSV, "price;day\n1.234,5;03/04/2024\n2,5;25/04/2024\n")
                .collect()
                .get(0);
        assertThat(shown.getDouble("price")).isEqualTo(1234.5);
        assertThat(shown.getLocalDate("day")).isEqualTo("2024-04-03");

        String doubtful = "at,day\n2024-01-01 12:00,03/04/2024\n";
        assertFails(csv(CSV, doubtful).map(row -> row.getLocalDate("day")), "03/04/2024");
        Row told = csv(CSV.monthFirst().timeZone(ZoneId.of("Asia/Tokyo")), doubtful)
                .repartition(2)
                .collect()
                .get(0);
        assertThat(told.getLocalDate("day")).isEqualTo("2024-03-04");
        assertThat(told.getInstant("at")).isEqualTo("2024-01-01T03:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '→',
            value = {
                "Monthly report~~a,b~x,y~→Row[a=x, b=y]",
                "Report,,~a,b,c~x,y,z~→Row[a=x, b=y, c=z]",
                "'# made today, by hand~a,b~x,y~'→Row[a=x, b=y]",
                "'#,a~1,y~'→Row[#=1, a=y]",
                "sep=;~town;heat~Ulm;12,5~→Row[town=Ulm, heat=12,5]",
                "a|b~x|y~→Row[a=x, b=y]",
                "a, b~x, y~→Row[a=x, b=y]",
                "',a,a,~0,x,y,~'→Row[column1=0, a=x, a_2=y]",
                "land,2019~x,5~→Row[land=x, 2019=5]",
                "name~x~→Row[name=x]"
            })
    void theHeaderIsFoundWithNoNamesToGoBy(String text, String expected) {
        assertThat(csv(CSV, text.replace('~', '\n')).collect()).singleElement().hasToString(expected);
    }

    @Test
    void aFirstLineThatCouldBeARowIsAnError() {
        assertFails(csv(CSV, "ann,30\nbob,41\n"), "noHeader()", "skipLines(0)");
        assertThat(csv(CSV.noHeader(), "ann,30\n").collect()).containsExactly(row("column1", "ann", "column2", "30"));
        assertThat(csv(CSV.skipLines(0), "ann,30\nbob,41\n").collect()).containsExactly(row("ann", "bob", "30", "41"));
        assertFails(csv(CSV, "a;b,c\nx;y,z\n"), "delimiter(char)");
    }

    @Test
    void eachFileHasItsOwnColumnsAndThoseOfItsDirectories() {
        file("in/day=1/a.csv", "id,x\n1,p\n");
        file("in/day=2/b.csv", "y,id\nq,2\n");
        Pipe<Row> rows = ctx.read(directory.resolve("in"), CSV);

        assertThat(rows.collect())
                .containsExactly(row("id", "1", "x", "p", "day", "1"), row("y", "q", "id", "2", "day", "2"));
        assertThatJobFails(() -> rows.write(directory.resolve("out.csv"), CSV))
                .hasMessageContainingAll("do not agree", "\"x\"", "\"y\"", "schema(...)");
        assertThat(directory.resolve("out.csv")).doesNotExist();
        assertThat(ctx.read(directory.resolve("in"), CSV.allowMissing("x"))
                        .map(row -> row.isNull("x"))
                        .collect())
                .containsExactly(false, true);
    }

    @Test
    void jsonRowsHaveEveryMemberOfTheInput() {
        file("in/a.jsonl", "{\"id\":1,\"n\":1}\n{\"n\":2.5,\"id\":2,\"to\":{\"town\":\"Ulm\"}}\n");
        file("in/b.jsonl", "{\"id\":3,\"tags\":[\"x\"],\"to\":{\"zip\":7},\"tiny\":1e-30}\n");
        Pipe<Row> read = ctx.read(directory.resolve("in"), JSON);
        Path copy = directory.resolve("copy.parquet");
        read.write(copy, Parquet.of(Row.class));
        List<Row> rows = ctx.read(copy, Parquet.of(Row.class)).collect();

        assertThat(rows).isEqualTo(read.collect());
        assertThat(rows.get(0).schema())
                .hasToString("(id long, n decimal, to (town string, zip long), tags list<string>, tiny double)");
        assertThat(rows.get(0).isNull("to")).isTrue();
        assertThat(rows.get(1).getRow("to").getString("town")).isEqualTo("Ulm");
        assertThat(rows.get(2).getList("tags", String.class)).containsExactly("x");
        assertThat(ctx.read(directory.resolve("in"), JSON.sampleRows(2))
                        .map(row -> row.has("tags"))
                        .collect())
                .containsOnly(false);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"[|,|]", "''|''|''"})
    void sampledRowsMayLieBeyondTheFirstSplit(String open, String between, String close) {
        String usual = ("{\"text\":\"" + "x".repeat(1000) + "\"}" + between + "\n").repeat(1500);
        Path file = file("in.json", open + usual + "{\"late\":1}" + between + "\n{\"later\":1}" + close);

        assertThat(ctx.read(file, JSON.sampleRows(1501))
                        .map(row -> String.join(" ", row.schema().names()))
                        .collect())
                .containsOnly("text late");
    }

    @Test
    void jsonValuesOfSeveralTypesKeepTheirOwn() throws IOException {
        String text = "{\"v\":1}\n{\"v\":\"2\"}\n{\"v\":{\"w\":[true]}}\n";
        Pipe<Row> rows = ctx.read(file("in.jsonl", text), JSON);
        rows.write(directory.resolve("out.jsonl"), JSON);

        assertThat(Files.readString(directory.resolve("out.jsonl"))).isEqualTo(text);
        assertThat(rows.limit(2)
                        .map(row -> row.getString("v") + row.getLong("v"))
                        .collect())
                .containsExactly("11", "22");
    }

    @ParameterizedTest
    @EnumSource
    void aDeclaredSchemaConvertsBothWays(AnyFormat any) {
        Schema schema =
                Schema.of(Field.of("id", long.class), Field.decimal("price", 9, 2), Field.of("day", LocalDate.class));
        Format<Row> format = any.with(Row.class, options -> options.schema(schema));
        Path out = directory.resolve("out" + any.extension);
        csv(CSV, "Day,id,price\n2024-03-01,7,2.50\n").write(out, format);

        Row row = ctx.read(out, format).collect().get(0);
        assertThat(row.schema()).isEqualTo(schema);
        assertThat(row.values()).containsExactly(7L, new BigDecimal("2.50"), LocalDate.of(2024, 3, 1));
        Path bad = directory.resolve("bad" + any.extension);
        assertThatJobFails(() -> csv(CSV, "day,id,price\n,,1\n").write(bad, format))
                .hasMessageContainingAll("id", "null");
        assertThatJobFails(() -> csv(CSV, "day,id,price,tax\n,1,1,1\n").write(bad, format))
                .hasMessageContainingAll("tax", "without(name)");
    }

    @ParameterizedTest
    @EnumSource
    void aNullTakesItsTypeFromTheOtherRows(AnyFormat any) {
        record Late(long id, Long bonus, String never) {}
        Path out = directory.resolve("out" + any.extension);
        ctx.parallelize(IntStream.range(0, 40).boxed().toList(), 4)
                .map(i -> row("id", (long) i, "bonus", i % 20 < 15 ? null : (Object) (long) i, "never", null))
                .write(out, any.of(Row.class));

        assertThat(ctx.read(out, any.of(Late.class)).collect())
                .isEqualTo(IntStream.range(0, 40)
                        .mapToObj(i -> new Late(i, i % 20 < 15 ? null : Long.valueOf(i), null))
                        .toList());
    }

    @ParameterizedTest
    @EnumSource
    void noRowsMakeAFileWithNoRows(AnyFormat any) {
        Path out = directory.resolve("out" + any.extension);
        ctx.parallelize(List.<Row>of()).write(out, any.of(Row.class));

        assertThat(ctx.read(out, any.of(Row.class)).collect()).isEmpty();
        assertThat(ctx.read(out, any.of(AnyFormat.Bale.class)).collect()).isEmpty();
    }

    @Test
    void rowsThatDifferInATypeAreRefusedWhereverTheyMeet() {
        for (int partitions : List.of(1, 2)) {
            Pipe<Row> rows = ctx.parallelize(List.of(row("n", 1L), row("n", "1")), partitions);
            assertThatJobFails(() -> rows.write(directory.resolve("out"), CSV))
                    .hasMessageContainingAll("column n", "long", "string");
        }
    }

    @ParameterizedTest
    @EnumSource
    void rowsArePartitionedByAColumn(AnyFormat any) {
        Pipe<Row> rows = csv(CSV, "id,shop\n1,a\n2,b\n3,a\n");
        Path out = directory.resolve("out");
        ctx.run(rows.output(out, any.of(Row.class)).partitionedBy("shop", row -> row.get("shop")));

        assertThat(ctx.read(out.resolve("shop=a"), any.of(Row.class)).collect())
                .containsExactly(row("id", "1", "shop", "a"), row("id", "3", "shop", "a"));
        assertThatJobFails(() -> rows.write(directory.resolve("other/shop=a"), any.of(Row.class)))
                .hasMessageContaining("cannot go into");
    }

    @Test
    void rowsAreKeysAndValues() {
        Pipe<Row> rows = ctx.parallelize(
                List.of(
                        row("k", 7, "b", new byte[] {1}),
                        row("k", 7L, "b", new byte[] {1}),
                        row("j", 7L, "b", new byte[] {1}),
                        row("k", 2L, "b", null)),
                3);

        assertThat(rows.groupBy(row -> row).count().values().collect()).containsExactlyInAnyOrder(2L, 1L, 1L);
        assertThat(rows.filter(row -> row.has("k"))
                        .sortBy(row -> row)
                        .map(row -> row.getInt("k"))
                        .collect())
                .containsExactly(2, 7, 7);
        assertThat(rows.repartition(2).collect()).containsExactlyInAnyOrderElementsOf(rows.collect());
        assertThat(row("b", List.of(new byte[] {1})))
                .isEqualTo(row("b", List.of(new byte[] {1})))
                .hasSameHashCodeAs(row("b", List.of(new byte[] {1})));
    }

    @Test
    void withAndWithoutLeaveTheRowAsItWas() {
        List<String> tags = new ArrayList<>(List.of("x"));
        Row row = row("id", 1L, "_tags", tags);
        tags.add("y");

        assertThat(row.with("id", "one").with("tags", 2)).hasToString("Row[id=one, _tags=[x], tags=2]");
        assertThat(row.with("id", null).schema()).isEqualTo(row.schema());
        assertThat(row.without("id").schema().names()).containsExactly("_tags");
        assertThat(row).hasToString("Row[id=1, _tags=[x]]");
        assertThatIllegalArgumentException().isThrownBy(() -> row.without("di"));
        assertThatIllegalArgumentException().isThrownBy(() -> row.with("thread", Thread.currentThread()));
    }

    @Test
    void rowsAndRecordsTurnIntoEachOther() {
        Trip trip = new Trip(3, Optional.empty(), List.of(new Stop("ULM", DayOfWeek.FRIDAY)));
        Row row = Row.from(trip);

        assertThat(row.schema()).isEqualTo(Schema.of(Trip.class));
        assertThat(row.schema().field("stops").fields().get(0).type()).isEqualTo(Row.class);
        assertThat(row.getList("stops", Row.class).get(0).get("day", DayOfWeek.class))
                .isEqualTo(DayOfWeek.FRIDAY);
        assertThat(row.to(Trip.class)).isEqualTo(trip);
        assertThat(row("ID", "3", "stops", trip.stops(), "other", 1).to(Trip.class))
                .isEqualTo(trip);
        assertThat(Row.of(Schema.of(Trip.class), 3, null, trip.stops())).isEqualTo(row);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> row.without("id").to(Trip.class))
                .withMessageContaining("no column for id");
    }
}
