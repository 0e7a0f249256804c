package dev.windrow.behaviour.pushdown;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn2;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.ValueWindow;
import dev.windrow.aggregate.Aggregators;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions that meet their rows in a window, an Optional or a stream get the columns that they read, and no others. */
class GroupColumnsTest extends OnParcels {
    private static final List<Parcel> PARCELS = Parcel.some(300, 1);

    private static final Pattern COLUMNS = Pattern.compile("\\(columns: (.*)\\)");

    /** Gives a job its further inputs. */
    private Supplier<Pipe<Parcel>> parcels;

    GroupColumnsTest() {
        super(PARCELS);
    }

    /** The job has the same answer on a file, of which its scans read these columns, as on a list with no function read. */
    private void assertReads(Function<Pipe<Parcel>, Pipe<?>> job, String... columns) {
        parcels = this::parcels;
        Pipe<?> pruned = job.apply(parcels.get());
        assertThat(COLUMNS.matcher(pruned.explain()).results().map(match -> match.group(1)))
                .containsExactlyInAnyOrder(columns);
        try (Context plain = Context.create()) {
            parcels = () -> plain.parallelize(PARCELS);
            assertThat(lines(pruned)).isEqualTo(lines(job.apply(parcels.get())));
        }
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

    /** Days, nulls and NaNs tie, and the window reads ahead of the rank. */
    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 26})
    void ranksComeFromSortKeys(long memory) {
        reopen(builder -> builder.memory(memory));
        Fn2<Parcel, ValueWindow<Parcel>, String> ranks =
                (p, w) -> w.lead(20).isPresent() + " " + p.id() + " " + w.rank() + " " + w.denseRank();
        assertReads(all -> byDay(all).mapWindow(ranks).values(), "id, route, day");
        assertReads(
                all -> all.groupBy(Parcel::size)
                        .sort(Ordering.byDescending(Parcel::floor).thenBy(Parcel::kilos))
                        .mapWindow(ranks)
                        .values(),
                "id, kilos, size, floor");
        assertReads(
                all -> {
                    Keyed<Integer, Parcel> shared = byDay(all);
                    return shared.mapWindow(ranks)
                            .values()
                            .union(shared.drop(1).mapWindow(ranks).values());
                },
                "id, route, day");
    }

    /** Some floors are null, and many are equal. */
    @ParameterizedTest
    @ValueSource(longs = {1, 1 << 26})
    void asOfJoinsMatchBySortKeys(long memory) {
        reopen(builder -> builder.memory(memory));
        assertReads(
                all -> all.groupBy(Parcel::route)
                        .asOfJoin(
                                parcels.get()
                                        .filter(p -> p.id() > 100 && p.route() != 3)
                                        .groupBy(Parcel::route),
                                Parcel::floor,
                                Parcel::floor,
                                (p, before) -> p.id() + " " + before.map(Parcel::id))
                        .values(),
                "id, route, floor",
                "id, route, floor");
    }

    @Test
    void loopsThatShareAVariableAreToldApart() {
        assertReads(
                all -> all.groupBy(Parcel::route)
                        .cogroup(parcels.get().groupBy(Parcel::route), GroupColumnsTest::fromTwoLoops)
                        .values(),
                "id, route, kilos",
                "route, kilos, note");
    }

    private static Iterator<String> fromTwoLoops(Integer route, Iterator<Parcel> left, Iterable<Parcel> right) {
        List<String> cells = new ArrayList<>();
        Parcel last = null;
        while (left.hasNext()) {
            Parcel p = left.next();
            cells.add("" + p.id());
            last = p;
        }
        for (Iterator<Parcel> rights = right.iterator(); rights.hasNext(); ) {
            Parcel p = rights.next();
            cells.add(p.note() + (last == null ? 0 : last.kilos()));
            last = p;
        }
        for (Parcel p : right) {
            cells.add(p.note());
        }
        return cells.iterator();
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
                                parcels.get().groupBy(Parcel::route),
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
                                parcels.get().groupBy(Parcel::route),
                                parcels.get().groupBy(Parcel::route),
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
