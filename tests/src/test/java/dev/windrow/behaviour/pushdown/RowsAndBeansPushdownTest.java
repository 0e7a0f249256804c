package dev.windrow.behaviour.pushdown;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.avro.Avro;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Column;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Getters prune and skip as a record's accessors do, and throw where they would have. */
class RowsAndBeansPushdownTest extends OnParcels {
    private static final List<Parcel> PARCELS = Parcel.some(700, 1);

    private static final LocalDate DAY = Parcel.FIRST_DAY.plusDays(30);

    public static class Box {
        private long id;
        private Integer floor = 0;

        @Column("note")
        private String label;

        public long getId() {
            return id;
        }

        public void setId(long id) {
            this.id = id;
        }

        public Integer getFloor() {
            return floor;
        }

        public void setFloor(Integer floor) {
            this.floor = floor;
        }

        public String getLabel() {
            return label;
        }

        public void setLabel(String label) {
            this.label = label;
        }

        public long twice() {
            return 2 * getId();
        }

        @Override
        public String toString() {
            return id + " " + floor + " " + label;
        }
    }

    public static class HighBox extends Box {
        @Override
        public long getId() {
            return getFloor();
        }
    }

    private record Flat(
            long id, int route, LocalDate day, double kilos, BigDecimal price, String note, Integer floor) {}

    RowsAndBeansPushdownTest() {
        super(PARCELS);
    }

    private Pipe<Row> rows() {
        return ctx.read(file, Parquet.of(Row.class));
    }

    @Test
    void gettersOfRowsPruneAndSkip() {
        List<String> notes = rows().filter(
                        row -> row.getLong("ID") >= 698 && !row.isNull("floor") && row.getLong("floor") > 0)
                .map(row -> row.getString("note"))
                .collect();

        assertThat(notes)
                .containsExactly(PARCELS.get(698).note(), PARCELS.get(699).note());
        assertThat(ctx.lastRun().toString())
                .contains("(columns: ID, floor, note)")
                .containsPattern("skipped (6 of 7|7 of 8) row groups")
                .doesNotContain("opaque");
    }

    @Test
    void gettersOfBeansPruneAndSkip() {
        List<Long> ids = ctx.read(file, Parquet.of(Box.class))
                .filter(box -> "note 60".equals(box.getLabel()) && box.getId() < 610)
                .map(Box::twice)
                .collect();

        assertThat(ids)
                .isNotEmpty()
                .isEqualTo(PARCELS.subList(600, 610).stream()
                        .filter(p -> p.note().equals("note 60"))
                        .map(p -> 2 * p.id())
                        .toList());
        assertThat(ctx.lastRun().toString())
                .contains("(columns: id, label)")
                .containsPattern("skipped (6 of 7|7 of 8) row groups")
                .doesNotContain("opaque");
    }

    @Test
    void aGetterThatWouldThrowOnASkippedRowStillThrows() {
        assertThatJobFails(() -> rows().filter(row -> row.getInt("floor") > 100).count())
                .hasMessageContainingAll("row 103", "floor");
        assertThatJobFails(() -> rows().filter(row -> "x".equals(row.getString("nite")) && row.getLong("id") < 0)
                        .count())
                .hasMessageContaining("nite");
        assertThatJobFails(
                        () -> rows().filter(row -> row.getLong("kilos") > 1000).count())
                .hasMessageContaining("kilos");
        assertThatJobFails(() -> ctx.read(file, Parquet.of(Box.class))
                        .filter(box -> box.getFloor() > 100)
                        .count())
                .hasCauseInstanceOf(NullPointerException.class);
    }

    @Test
    void aSubclassRunsItsOwnGetters() {
        Fn<Box, Long> twice = Box::twice;

        assertThat(ctx.read(file, Parquet.of(HighBox.class)).limit(2).map(twice).collect())
                .containsExactly(
                        2L * PARCELS.get(0).floor(), 2L * PARCELS.get(1).floor());
    }

    @Test
    void anOpaqueFunctionStillHasItsColumns() {
        Pipe<String> notes = rows().map(row -> String.format("%s", row.getString("note")));

        assertThat(notes.explain()).contains("(columns: note)");
        assertThat(notes.take(1)).containsExactly(PARCELS.get(0).note());
    }

    @Test
    void directoriesAreRuledOutByAGetter() throws IOException {
        for (String name : List.of("day=2024-01-01", "day=2024-01-02")) {
            Files.writeString(
                    Files.createDirectories(directory.resolve("in/" + name)).resolve("a.csv"),
                    "n\n" + name.substring(13) + "\n");
        }
        Pipe<Row> days = ctx.read(directory.resolve("in"), Csv.of(Row.class));

        assertThat(days.filter(row -> row.getLocalDate("day").isAfter(Parcel.FIRST_DAY))
                        .map(row -> row.getInt("n"))
                        .collect())
                .containsExactly(2);
        assertThat(ctx.lastRun().toString()).contains("1 of 2 files");
        assertThatJobFails(() -> days.filter(row -> row.getInt("day") > 5).count())
                .hasMessageContaining("2024-01-01");
    }

    @Test
    @EmbeddedOnly
    void everyAnswerIsThatOfCallingTheFunctions() {
        Path text = directory.resolve("flat.csv");
        ctx.read(file, Parquet.of(Flat.class)).write(text, Csv.of(Flat.class));
        List<Function<Context, Pipe<Row>>> inputs = List.of(
                context -> context.read(file, Parquet.of(Row.class)),
                context -> context.read(file, Parquet.of(Row.class).schema(Schema.of(Flat.class))),
                context -> context.read(text, Csv.of(Row.class)),
                context -> context.read(text, Csv.of(Row.class).schema(Schema.of(Flat.class))));
        List<Function<Pipe<Row>, Pipe<?>>> jobs = List.of(
                rows -> rows.filter(row -> row.getLong("id") % 100 == 7),
                rows -> rows.filter(row -> row.getLocalDate("day").equals(DAY) || row.getDouble("kilos") < 0.2)
                        .map(row -> row.get("price")),
                rows -> rows.filter(row -> row.isNull("note")).map(row -> row.getInt("id")),
                rows -> rows.filter(row -> "note 31".equals(row.get("note"))).map(row -> row.getDouble("price")),
                rows -> rows.filter(row -> row.getLong("id") > 300).map(row -> row.getLong("floor")),
                rows -> rows.map(row -> row.getString("id")),
                rows -> rows.map(row -> row.getLong("floor")).filter(floor -> false),
                rows -> rows.groupBy(row -> row.get("floor", Long.class), row -> row.getBigDecimal("price"))
                        .reduce(BigDecimal::add)
                        .map(Pair::new),
                rows -> rows.groupBy(row -> row.getLong("route"))
                        .join(rows.filter(row -> row.getLong("id") < 3).groupBy(row -> row.getLong("id")))
                        .values()
                        .map(both -> both.first().getLong("id") + both.second().getString("note")),
                rows -> rows.filter(row -> row.getLong("id") > 690)
                        .map(row -> row.with("twice", 2 * row.getLong("id")).without("note")),
                rows -> rows.map(row -> row.with("ROUTE", "x").with("id", 1L))
                        .map(row -> row.getLong("id") + row.getString("ROUTE") + row.getInt("route")),
                rows -> rows.map(row -> row.without("id")).filter(row -> row.getLong("id") < 0),
                rows -> rows.map(row -> row.without("kilos").with("twice", 2 * row.getLong("id")))
                        .sortBy(row -> row.getLong("route"))
                        .zipWithIndex(),
                rows -> rows.sortBy(row -> row.getLocalDate("day"))
                        .filter(row -> !row.isNull("floor"))
                        .groupBy(row -> row.getString("note"), row -> row.getLong("floor"))
                        .reduce(Long::sum)
                        .map(Pair::new),
                rows -> rows.groupBy(row -> row.getLong("id") % 50)
                        .leftJoin(rows.filter(row -> row.getLong("id") < 40).groupBy(row -> row.getLong("id") / 2))
                        .values());
        try (Context plain = Engines.builder(false, false, false).build()) {
            for (int i = 0; i < inputs.size() * jobs.size(); i++) {
                Function<Context, Pipe<?>> job = inputs.get(i % inputs.size()).andThen(jobs.get(i / inputs.size()));
                assertThat(outcome(job.apply(ctx)))
                        .as("job %d, input %d", i / inputs.size(), i % inputs.size())
                        .isEqualTo(outcome(job.apply(plain)));
            }
            Function<Context, Pipe<?>> beans = context -> context.read(file, Parquet.of(Box.class))
                    .groupBy(box -> box.getId() % 3)
                    .join(context.read(file, Parquet.of(Box.class))
                            .filter(box -> box.getId() < 6)
                            .groupBy(box -> box.getId() / 2))
                    .values()
                    .map(both -> {
                        both.second().setLabel(both.second().getLabel() + "!");
                        both.first().setId(both.first().getId() + 1);
                        return both.toString();
                    });
            assertThat(outcome(beans.apply(ctx))).isEqualTo(outcome(beans.apply(plain)));
        }
    }

    @Test
    void rowsThatAreCopiedOnBatchesKeepTheirValues() {
        Path text = directory.resolve("flat.csv");
        List<Flat> flats = ctx.read(file, Parquet.of(Flat.class)).collect();
        ctx.parallelize(flats).write(text, Csv.of(Flat.class));
        Path typed = directory.resolve("typed.parquet");
        ctx.read(text, Csv.of(Row.class)).write(typed, Parquet.of(Row.class).schema(Schema.of(Flat.class)));
        Path parts = directory.resolve("parts");
        ctx.run(ctx.read(typed, Parquet.of(Row.class))
                .filter(row -> row.getLong("id") >= 5)
                .map(row -> row.without("kilos")
                        .with("kilos", row.getDouble("kilos"))
                        .with("twice", 2 * row.getLong("id")))
                .output(parts, Avro.of(Row.class))
                .partitionedBy("route", row -> row.get("route")));

        assertThat(ctx.read(parts, Avro.of(Flat.class)).sortBy(Flat::id).collect())
                .isEqualTo(flats.subList(5, 700));
        assertThat(ctx.read(parts, Avro.of(Row.class))
                        .map(row -> row.getLong("twice") - 2 * row.getLong("id"))
                        .distinct()
                        .collect())
                .containsExactly(0L);
    }

    private static Object outcome(Pipe<?> job) {
        try {
            return job.collect().stream().map(String::valueOf).sorted().toList();
        } catch (WindrowException e) {
            return e.getMessage();
        }
    }
}
