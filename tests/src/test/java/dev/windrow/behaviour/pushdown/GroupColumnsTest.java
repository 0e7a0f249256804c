package dev.windrow.behaviour.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.ValueWindow;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Functions that meet their rows in a window, an Optional or a stream get the columns that they read, and no others. */
class GroupColumnsTest extends BehaviourTest {
    private static final List<Parcel> PARCELS = Parcel.some(300, 1);
    private static final Pattern COLUMNS = Pattern.compile("\\(columns: (.*)\\)");

    private Path file;

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    @BeforeEach
    void writeParcels() {
        file = Parcel.write(ctx, PARCELS, directory.resolve("parcels.parquet"));
    }

    /** The job has the same answer on a file, of which its scans read these columns, as on whole records. */
    private void assertReads(Function<Pipe<Parcel>, Pipe<?>> job, String... columns) {
        Pipe<?> pruned = job.apply(Parcel.read(ctx, file));
        assertThat(COLUMNS.matcher(pruned.explain()).results().map(match -> match.group(1)))
                .containsExactlyInAnyOrder(columns);
        assertThat(lines(pruned)).isEqualTo(lines(job.apply(ctx.parallelize(PARCELS))));
    }

    private static List<String> lines(Pipe<?> rows) {
        return rows.collect().stream().map(String::valueOf).sorted().toList();
    }

    private static Keyed<Integer, Parcel> byDay(Pipe<Parcel> parcels) {
        return parcels.groupBy(Parcel::route).sortBy(Parcel::day);
    }

    private static String nextTown(ValueWindow<Parcel> window) {
        Optional<Parcel> next = window.lead(1);
        return next.isPresent() ? next.get().to().town() : "none";
    }

    @Test
    void windows() {
        assertReads(
                all -> byDay(all)
                        .mapWindow((p, w) -> p.id() + " " + w.lag(1).map(Parcel::note))
                        .values(),
                "id, route, day, note");
        assertReads(
                all -> byDay(all)
                        .mapWindow((p, w) -> w.denseRank() + " " + nextTown(w))
                        .values(),
                "route, day, to.town");
        assertReads(
                all -> byDay(all)
                        .mapWindow((p, w) -> w.lag(2)
                                .filter(before -> before.kilos() > p.id() % 3)
                                .orElse(p)
                                .price())
                        .values(),
                "id, route, day, kilos, price");
        assertReads(all -> byDay(all).mapWindow((p, w) -> w.rank()).values(), "route, day");
        assertReads(
                all -> byDay(all)
                        .sliding(3, Aggregators.sumDecimal(Parcel::price), (p, sum) -> p.id() + " " + sum)
                        .values(),
                "id, route, day, price");
    }

    @Test
    void aNeighbourThatEscapesIsWhole() {
        assertReads(all -> byDay(all).mapWindow((p, w) -> w.lag(1)).values());
        assertReads(all -> byDay(all).mapWindow((p, w) -> "" + w.lead(1)).values());
        assertReads(all -> byDay(all)
                .mapWindow((p, w) -> w.lag(1).map(before -> before).orElse(null))
                .values());
        assertReads(all ->
                byDay(all).mapWindow((p, w) -> w.lag(1).stream().toList()).values());
        assertReads(all -> byDay(all)
                .mapWindow((p, w) -> w.lag(1).map(p.id() % 2 == 0 ? Parcel::note : Parcel::toString))
                .values());
    }

    @Test
    void asOfJoinsAndCogroupsOfThree() {
        assertReads(
                all -> all.groupBy(Parcel::route)
                        .asOfJoin(
                                Parcel.read(ctx, file).groupBy(Parcel::route),
                                p -> p.id() - 30,
                                Parcel::id,
                                (p, before) ->
                                        p.note() + before.map(Parcel::kilos).orElse(-1.0))
                        .values(),
                "id, route, note",
                "id, route, kilos");
        assertReads(
                all -> all.groupBy(Parcel::route)
                        .cogroup(
                                Parcel.read(ctx, file).groupBy(Parcel::route),
                                Parcel.read(ctx, file).groupBy(Parcel::route),
                                GroupColumnsTest::fromEach)
                        .values(),
                "id, route",
                "route, note",
                "route, kilos");
    }

    private static Iterator<String> fromEach(
            Integer route, Iterator<Parcel> a, Iterable<Parcel> b, Iterable<Parcel> c) {
        List<String> cells = new ArrayList<>();
        a.forEachRemaining(p -> cells.add("" + p.id()));
        b.forEach(p -> cells.add(p.note()));
        for (Parcel p : c) {
            cells.add("" + p.kilos());
        }
        return cells.iterator();
    }

    @Test
    void streamsPartitionsAndConcurrentCalls() {
        assertReads(
                all -> byDay(all)
                        .mapValueStream(values ->
                                values.skip(1).takeWhile(p -> p.id() < 200).map(Parcel::note))
                        .values(),
                "id, route, day, note");
        assertReads(all -> byDay(all).mapValueStream(values -> values.limit(2)).values());
        assertReads(all -> byDay(all)
                .mapValueStream(values -> values.distinct().map(Parcel::note))
                .values());
        assertReads(
                all -> all.mapPartitions(rows -> {
                    List<Long> ids = new ArrayList<>();
                    rows.forEachRemaining(p -> ids.add(p.id()));
                    return ids.iterator();
                }),
                "id");
        assertReads(all -> all.mapPartitions(rows -> rows));
        assertReads(all -> all.mapConcurrently(2, p -> p.to().zip()), "to.zip");
    }
}
