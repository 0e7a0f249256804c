package dev.windrow.behaviour.reading;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Rows and beans are the same objects whether they cross a stage as columns or not, and in checked mode. */
class RowsInColumnsTest extends BehaviourTest {
    public static class Tank {
        private long id;
        private String fuel;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public String getFuel() {
            return fuel;
        }

        public void setFuel(String fuel) {
            this.fuel = fuel;
        }

        @Override
        public String toString() {
            return id + ":" + fuel;
        }
    }

    private record Refill(int month, String fuel, BigDecimal litres) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private Path write(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @Test
    void sortedRowsKeepTheColumnsOfTheirOwnFile() throws IOException {
        write("in/a.csv", "id,fuel\n4,gas\n1,\n");
        write("in/b.csv", "fuel,id\n\u00f6l,3\n");
        write("in/c.csv", "id;fuel;price\n2;peat;1,5\n");
        Pipe<Row> sorted = ctx.read(directory.resolve("in"), Csv.of(Row.class)).sortBy(row -> row.getLong("id"));

        assertThat(sorted.collect().toString())
                .isEqualTo(
                        "[Row[id=1, fuel=null], Row[id=2, fuel=peat, price=1,5], Row[fuel=\u00f6l, id=3], Row[id=4, fuel=gas]]");
        assertThatJobFails(() -> sorted.write(directory.resolve("out.csv"), Csv.of(Row.class)))
                .hasMessageContaining("agree");
    }

    @Test
    void sortedRowsAndBeansAreWrittenAsTheyWereRead() throws IOException {
        Path in = write("in.csv", "id,fuel\n03,\"a,b\"\n1,\n2,\u00f6l\n");
        ctx.read(in, Csv.of(Row.class))
                .sortBy(row -> row.getLong("id"))
                .write(directory.resolve("rows.csv"), Csv.of(Row.class));
        ctx.read(in, Csv.of(Tank.class)).sortBy(Tank::getId).write(directory.resolve("beans.csv"), Csv.of(Tank.class));

        assertThat(Files.readAllLines(directory.resolve("rows.csv")))
                .containsExactly("id,fuel", "1,", "2,\u00f6l", "03,\"a,b\"");
        assertThat(Files.readAllLines(directory.resolve("beans.csv")))
                .containsExactly("id,fuel", "1,", "2,\u00f6l", "3,\"a,b\"");
    }

    @Test
    void eachMatchHasABeanOfItsOwn() throws IOException {
        Pipe<Tank> many = ctx.read(write("many.csv", "id,fuel\n1,gas\n2,gas\n3,gas\n"), Csv.of(Tank.class));
        Pipe<Tank> one = ctx.read(write("one.csv", "id,fuel\n10,gas\n"), Csv.of(Tank.class));

        assertThat(many.groupBy(Tank::getFuel)
                        .hashJoin(one.groupBy(Tank::getFuel), (left, right) -> right)
                        .values()
                        .map(tank -> {
                            tank.setId(tank.getId() + 1);
                            return tank.toString();
                        })
                        .collect())
                .containsExactly("11:gas", "11:gas", "11:gas");
    }

    @Test
    void aRenamedColumnMustAgreeWithItsDirectory() {
        Pipe<Refill> refills = ctx.parallelize(List.of(new Refill(6, "gas", BigDecimal.ONE)));

        assertThatJobFails(() -> ctx.run(refills.output(
                                directory.resolve("a"), Parquet.of(Refill.class).column("fuel", "kind"))
                        .partitionedBy("kind", refill -> "oil")))
                .hasMessageContaining("kind=oil");
        ctx.run(refills.output(directory.resolve("b"), Parquet.of(Refill.class).column("fuel", "kind"))
                .partitionedBy("fuel", refill -> "oil"));
        assertThat(directory.resolve("b/fuel=oil")).isDirectory();
    }

    @Test
    void rowsThatDeclareNoSchemaVouchForTheirDirectories() throws IOException {
        Path out = directory.resolve("out");
        ctx.run(ctx.parallelize(List.of(new Refill(6, "gas", BigDecimal.ONE), new Refill(7, "oil", BigDecimal.ONE)), 1)
                .map(Row::from)
                .output(out, Parquet.of(Row.class))
                .partitionedBy("month", row -> row.get("month")));

        assertThat(ctx.read(out, Parquet.of(Refill.class))
                        .filter(refill -> refill.month() == 7)
                        .map(Refill::fuel)
                        .collect())
                .containsExactly("oil");
        assertThat(ctx.lastRun().filesRead()).isEqualTo(1);
    }

    @Test
    void aPartitionOfRowsIsReplacedHoweverItsNumberIsSpelled() {
        Path out = directory.resolve("out");
        Row june = Row.empty().with("month", 6);
        ctx.run(ctx.parallelize(List.of(june.with("fuel", "gas")), 1)
                .output(out, Parquet.of(Row.class))
                .partitionedBy("month", row -> "06"));
        ctx.run(ctx.parallelize(List.of(june.with("fuel", "oil")), 1)
                .output(out, Parquet.of(Row.class))
                .partitionedBy("month", row -> "6")
                .replacingPartitions());

        assertThat(ctx.read(out, Parquet.of(Row.class)).collect()).containsExactly(june.with("fuel", "oil"));
    }

    @Test
    @EmbeddedOnly
    void checkedModeTakesRowsAndBeans() throws IOException {
        Path in = write("in.csv", "id,fuel\n1,gas\n2,oil\n1,gas\n");
        try (Context checked = Context.builder().checked(true).build()) {
            Pipe<Row> rows = checked.read(in, Csv.of(Row.class))
                    .map(row -> row.with("tags", List.of(Row.empty().with("b", new byte[] {1}))));
            Pipe<Tank> tanks = checked.read(in, Csv.of(Tank.class));

            assertThat(rows.groupBy(row -> row).count().values().collect()).containsExactlyInAnyOrder(2L, 1L);
            assertThat(tanks.distinct()
                            .groupBy(Tank::getId)
                            .join(
                                    rows.distinct().groupBy(row -> row.getLong("id")),
                                    (tank, row) -> tank + row.getString("fuel"))
                            .values()
                            .collect())
                    .containsExactlyInAnyOrder("1:gasgas", "2:oiloil");
            assertThat(tanks.groupBy(Tank::getFuel)
                            .reduce((a, b) -> {
                                a.setId(a.getId() + b.getId());
                                return a;
                            })
                            .values()
                            .map(Tank::toString)
                            .collect())
                    .containsExactlyInAnyOrder("2:gas", "2:oil");
        }
    }

    @Test
    void rowsAndBeansAreShownAsColumns() throws IOException {
        Path in = write("in.csv", "id,fuel\n1,gas\n");
        List<String> shown = new ArrayList<>();
        PrintStream before = System.out;
        for (Class<?> type : List.of(Row.class, Tank.class)) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            try {
                ctx.read(in, Csv.of(type)).show();
            } finally {
                System.setOut(before);
            }
            shown.add(printed.toString(StandardCharsets.UTF_8)
                    .replaceAll("[-\\s]+", " ")
                    .strip());
        }

        assertThat(shown).containsExactly("id fuel 1 gas", "id fuel 1 gas");
    }
}
