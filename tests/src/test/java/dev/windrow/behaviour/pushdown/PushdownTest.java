package dev.windrow.behaviour.pushdown;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Codec;
import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.Tried;
import dev.windrow.Tried.Rejected;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.parquet.Parquet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What a scan is told, as the plan and the report print it, and the calls that must still be made. */
class PushdownTest extends OnParcels {
    private static final List<Parcel> PARCELS = Parcel.some(700, 1);

    private record Brief(long id, String note) {}

    /** It throws on a null note. */
    private record NoteCodec() implements Codec<Brief> {
        @Override
        public void write(Brief brief, DataOutput out) throws IOException {
            out.writeLong(brief.id());
            out.writeUTF(brief.note());
        }

        @Override
        public Brief read(DataInput in) throws IOException {
            return new Brief(in.readLong(), in.readUTF());
        }
    }

    private record Vetted(long id, int route) {
        Vetted {
            if (id == 650) {
                throw new IllegalArgumentException("Route " + route + " is closed");
            }
        }
    }

    PushdownTest() {
        super(PARCELS);
    }

    private String tidy(Object plan) {
        return plan.toString()
                .replaceAll(" at \\w+\\.java:\\d+", "")
                .replaceAll("java:\\d+", "java")
                .replaceAll("\\S+parcels.parquet", "FILE");
    }

    @Test
    void thePlanShowsColumnsAndFiltersThroughMaps() {
        Pipe<String> towns = parcels()
                .map(p -> new Pair<>(p.id(), p))
                .filter(pair -> pair.first() >= 600 && pair.second().floor() > 6)
                .map(pair -> pair.second().to().town());

        assertThat(tidy(towns.explain())).isEqualTo("""
                Stage 1
                  read: FILE
                    (columns: id, floor, to.town)
                    (filter: id >= 600 and (floor is null or floor > 6))
                  map
                  filter
                  map
                  -> result
                """);
    }

    @Test
    void aTryMapNeedsWholeRowsOnlyForItsRejects() {
        Tried<Parcel, Long> tried = parcels().tryMap(p -> 700 / (p.id() - 5));

        assertThat(tried.good().explain()).contains("(columns: id)");
        assertThat(tried.good().count()).isEqualTo(PARCELS.size() - 1);
        assertThat(tried.rejects().map(rejected -> rejected.input().route()).collect())
                .containsExactly(PARCELS.get(5).route());
        assertThat(tried.rejects().collect()).extracting(Rejected::input).containsExactly(PARCELS.get(5));
    }

    @Test
    void stepsAfterAUnionRunInEachBranch() {
        Pipe<Integer> routes = parcels()
                .filter(p -> p.id() > 0)
                .union(parcels())
                .filter(p -> p.id() < 2)
                .map(Parcel::route);

        assertThat(tidy(routes.explain())).isEqualTo("""
                Stage 1
                  input 1:
                    read: FILE
                      (columns: id, route)
                      (filter: id > 0 and id < 2)
                    filter
                    filter
                    map
                  input 2:
                    read: FILE
                      (columns: id, route)
                      (filter: id < 2)
                    filter
                    map
                  union
                  -> result
                """);
        assertThat(routes.collect())
                .containsExactly(
                        PARCELS.get(1).route(),
                        PARCELS.get(0).route(),
                        PARCELS.get(1).route());
    }

    @Test
    void anOpaqueFunctionIsNamedAndStillHasItsColumns() {
        Pipe<Long> ids = parcels()
                .filter(p -> {
                    int length = 0;
                    for (String scan : p.scans()) {
                        length += scan.length();
                    }
                    return length > 8;
                })
                .filter(p -> p.id() < 102)
                .map(Parcel::id);

        assertThat(tidy(ids.explain()))
                .contains("  read: FILE\n    (columns: id, scans)\n  filter\n    (opaque: PushdownTest.java: ")
                .doesNotContain("(filter: ");
        assertThat(ids.collect()).containsExactly(100L, 101L);
    }

    @Test
    void theReportAndItsPageSayWhatWasSkipped() throws Exception {
        assertThat(parcels().filter(p -> p.id() >= 650).count()).isEqualTo(50);

        assertThat(tidy(ctx.lastRun()))
                .contains("    (columns: id)\n    (filter: id >= 650)\n    (skipped ")
                .containsPattern("skipped \\d of \\d row groups");
        assertThat(ctx.lastRun().stages().get(0).rowsIn()).isLessThanOrEqualTo(Parcel.GROUP_ROWS);
        ctx.lastRun().writeHtml(directory.resolve("report.html"));
        assertThat(Files.readString(directory.resolve("report.html"))).contains("id &gt;= 650", " row groups)");
    }

    @Test
    void aCountComesFromTheFooters() {
        assertThat(parcels().count()).isEqualTo(700);
        assertThat(ctx.lastRun().toString()).contains("(counts the rows from the footers)");
    }

    @Test
    void aFunctionWithAnEffectSeesEveryRow() {
        Counter seen = ctx.counter("seen");
        long kept = parcels()
                .filter(p -> {
                    seen.add(1);
                    return true;
                })
                .filter(p -> p.id() < 10)
                .count();

        assertThat(kept).isEqualTo(10);
        assertThat(ctx.lastRun().counters()).containsEntry("seen", 700L);
    }

    @Test
    void aRowOnWhichAFunctionThrowsIsRead() {
        assertThatJobFails(() ->
                        parcels().filter(p -> p.note().isEmpty() && p.id() < 10).count())
                .hasCauseInstanceOf(NullPointerException.class);
        assertThatJobFails(() -> parcels()
                        .map(p -> {
                            if (p.id() == 699) {
                                throw new IllegalStateException("No way to " + p.to().street());
                            }
                            return new Brief(p.id(), p.note());
                        })
                        .filter(brief -> brief.id() < 10)
                        .count())
                .hasRootCauseMessage("No way to street 699");
    }

    @Test
    void aConstructorOfTheUsersSeesEveryRowWhole() {
        Pipe<Vetted> vetted = ctx.read(file, Parquet.of(Vetted.class));
        String refusal = "Route " + PARCELS.get(650).route() + " is closed";

        assertThatJobFails(vetted::count).hasMessageContaining(refusal);
        assertThatJobFails(() -> vetted.filter(row -> row.id() < 10).count()).hasMessageContaining(refusal);
    }

    @Test
    void aCacheKeepsEveryRowWhole() {
        Pipe<Parcel> cached = parcels().cache();

        assertThat(cached.filter(p -> p.id() < 10).map(Parcel::route).count()).isEqualTo(10);
        assertThat(cached.collect().toString()).isEqualTo(PARCELS.toString());
    }

    @Test
    void aRegisteredCodecSeesEveryField() {
        reopen(builder -> builder.codec(Brief.class, new NoteCodec()));

        List<Long> ids = parcels()
                .filter(p -> p.id() < 3)
                .map(p -> new Brief(p.id(), p.note()))
                .sortBy(Brief::id)
                .map(Brief::id)
                .collect();

        assertThat(ids).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aCapturedSetIsTakenAsItIsAtEachAction() {
        Set<Long> wanted = new HashSet<>(Set.of(3L));
        Pipe<Long> ids = parcels().filter(p -> wanted.contains(p.id())).map(Parcel::id);

        assertThat(ids.collect()).containsExactly(3L);
        wanted.add(600L);
        assertThat(ids.collect()).containsExactly(3L, 600L);
        assertThat(ctx.lastRun().toString()).contains("(filter: id in [3, 600])");
    }

    @Test
    void aFieldThatOnlyAFilterReadsIsNotShuffled() {
        parcels()
                .filter(p -> p.id() >= 0)
                .groupBy(Parcel::route)
                .foldLeft(() -> 0L, (sum, p) -> sum + p.id())
                .collect();
        long narrow = ctx.lastRun().shuffledBytes();

        parcels()
                .filter(p -> p.price().signum() >= 0)
                .groupBy(Parcel::route)
                .foldLeft(() -> 0L, (sum, p) -> sum + p.id())
                .collect();

        assertThat(ctx.lastRun().toString()).contains("(columns: id, route, price)");
        assertThat(ctx.lastRun().shuffledBytes()).isEqualTo(narrow);
    }

    @Test
    void eachSideOfASelfJoinHasItsOwnColumnsAndItsPartOfALaterFilter() {
        Pipe<Parcel> parcels = parcels();
        Pipe<Double> kilos = parcels.groupBy(Parcel::id)
                .join(parcels.groupBy(p -> 699 - p.id()))
                .values()
                .filter(pair -> pair.first().id() < 2 && pair.second().route() >= 0)
                .map(pair -> pair.second().kilos());

        assertThat(tidy(kilos.explain()))
                .contains("(columns: id)\n    (filter: id < 2)\n  early part of filter\n")
                .contains("(columns: id, route, kilos)\n    (filter: route >= 0)\n  early part of filter\n");
        assertThat(kilos.collect())
                .containsExactlyInAnyOrder(
                        PARCELS.get(699).kilos(), PARCELS.get(698).kilos());
        assertThat(ctx.lastRun().advice()).isEmpty();
    }

    @Test
    void anArithmeticLambdaIsPlannedAsTheMethodThatItSpellsOut() {
        Keyed<Integer, Long> ids = parcels()
                .groupBy(Parcel::route)
                .join(parcels().filter(p -> p.id() == 0).groupBy(Parcel::route), (a, b) -> a.id());

        long total = ids.values().reduce((a, b) -> a + b).orElseThrow();
        List<String> steps = ctx.lastRun().stages().stream()
                .map(stage -> tidy(stage.steps()))
                .toList();

        assertThat(ids.values().reduce(Long::sum)).hasValue(total);
        assertThat(ctx.lastRun().stages().stream().map(stage -> tidy(stage.steps())))
                .isEqualTo(steps);
        assertThat(ids.values().aggregate(Aggregators.sumLong(id -> id))).isEqualTo(total);
    }

    @Test
    @EmbeddedOnly
    void checkedModeAndSmallInputsReadNoFunction() {
        Path large = Parcel.write(ctx, Parcel.some(30_000, 2), directory.resolve("large.parquet"));
        try (Context usual = Context.builder().build();
                Context checked = Context.builder().checked(true).build()) {
            assertThat(Parcel.read(usual, large).map(Parcel::id).explain()).contains("(columns: id)");
            assertThat(Parcel.read(checked, large).map(Parcel::id).explain()).doesNotContain("(");
            assertThat(Parcel.read(usual, file).map(Parcel::id).explain()).doesNotContain("(");
        }
    }
}
