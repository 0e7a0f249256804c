package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The analytic operations give DuckDB's answers, and say what is wrong with a job that has none. */
class AnalyticsTest extends BehaviourTest {
    /** Key 0 has more values than a window reaches, and times repeat. */
    private static final String TICKS = """
            SELECT i AS id, CASE WHEN i % 4 > 0 THEN 0 ELSE i % 23 END AS k, i * 37 % 701 AS t, i * i % 1009 - 300 AS v
            FROM range(4000) r(i)""";

    private record Tick(long id, long k, long t, long v) {}

    private Pipe<Tick> ticks() {
        return ctx.range(4000).map(i -> new Tick(i, i % 4 > 0 ? 0 : i % 23, i * 37 % 701, i * i % 1009 - 300));
    }

    private Grouped<Long, Tick> third(int remainder) {
        return ticks().filter(tick -> tick.id() % 3 == remainder && tick.k() % 5 != remainder + 1)
                .groupBy(Tick::k);
    }

    private static String third(String remainder) {
        return "(FROM ticks WHERE id % 3 = " + remainder + " AND k % 5 <> " + remainder + " + 1)";
    }

    private Keyed<Long, Tick> inTime() {
        return ticks().groupBy(Tick::k).sort(Ordering.by(Tick::t).thenByDescending(Tick::id));
    }

    private static String line(Object... cells) {
        return Arrays.stream(cells).map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static void assertAsSql(Pipe<String> lines, String cells, String from) {
        String expected = ParquetFiles.duckDb("WITH ticks AS (" + TICKS + ") SELECT string_agg(line, ';') FROM "
                + "(SELECT concat_ws(' ', " + cells + ") AS line FROM " + from + ")");
        assertThat(lines.collect().stream().sorted().toList())
                .isEqualTo(Arrays.stream(expected.split(";")).sorted().toList());
    }

    @WithAndWithoutSpilling
    void ranksAndNeighbours(Memory memory) {
        reopen(memory);
        assertAsSql(
                ticks().groupBy(Tick::k)
                        .sortBy(Tick::t)
                        .filter((k, tick) -> tick.v() != 0)
                        .mapWindow((tick, window) -> line(
                                tick.id(),
                                window.rowNumber(),
                                window.rank(),
                                window.denseRank(),
                                window.lag(1).map(Tick::id).orElse(-1L),
                                window.lead(tick.id() % 2 == 0 ? 2 : 1000)
                                        .map(Tick::id)
                                        .orElse(-1L),
                                window.lag(1000).map(Tick::id).orElse(-1L)))
                        .values(),
                """
                id, row_number() OVER w, rank() OVER ties, dense_rank() OVER ties, lag(id, 1, -1) OVER w,
                if(id % 2 = 0, lead(id, 2, -1) OVER w, lead(id, 1000, -1) OVER w), lag(id, 1000, -1) OVER w""",
                "ticks WHERE v <> 0 WINDOW w AS (PARTITION BY k ORDER BY t, id), ties AS (PARTITION BY k ORDER BY t)");
    }

    @Test
    void runningAndSlidingAggregates() {
        Aggregator<Tick, String> fixed = Aggregators.zip(
                Aggregators.count(),
                Aggregators.sumLong(Tick::v),
                Aggregators.max(Tick::v),
                Aggregators.average(Tick::v).andThen(mean -> (long) Math.floor(mean)),
                (count, sum, max, mean) -> line(count, sum, max, mean));
        Aggregator<Tick, String> growing =
                Aggregators.zip(Aggregators.countDistinct(Tick::v), Aggregators.median(Tick::v), (a, b) -> line(a, b));
        for (int n : new int[] {1, 7, 50, 0}) {
            for (Aggregator<Tick, String> aggregator : List.of(fixed, growing)) {
                Keyed<Long, String> found = n == 0
                        ? inTime().running(aggregator, (tick, result) -> line(tick.id(), result))
                        : inTime().sliding(n, aggregator, (tick, result) -> line(tick.id(), result));
                assertAsSql(
                        found.values(),
                        aggregator.equals(fixed)
                                ? "id, count(*) OVER w, sum(v) OVER w, max(v) OVER w, floor(avg(v) OVER w)::BIGINT"
                                : "id, count(DISTINCT v) OVER w, median(v) OVER w",
                        "ticks WINDOW w AS (PARTITION BY k ORDER BY t, id DESC ROWS " + (n == 0 ? "UNBOUNDED" : n - 1)
                                + " PRECEDING)");
            }
        }
    }

    @Test
    void eachRunningResultIsItsOwn() {
        Keyed<Integer, Long> sorted = ctx.range(3).groupBy(n -> 0).sortBy(n -> n);
        List<Aggregator<Long, List<Long>>> lists =
                List.of(Aggregators.toList(), Aggregators.collecting(() -> Collectors.<Long>toList()));
        for (Aggregator<Long, List<Long>> list : lists) {
            assertThat(sorted.running(list, (n, all) -> {
                                all.add(-1L);
                                return all.toString();
                            })
                            .lookup(0))
                    .containsExactly("[0, -1]", "[0, 1, -1]", "[0, 1, 2, -1]");
        }
    }

    @Test
    void aChangeToAValueDoesNotReachItsNeighbours() {
        assertThat(ctx.range(3)
                        .groupBy(n -> 0, n -> new long[] {n})
                        .sortBy(cell -> cell[0])
                        .mapWindow((cell, window) -> {
                            cell[0] += 10;
                            window.lead(1).ifPresent(next -> next[0] += 100);
                            return window.lag(1).map(previous -> previous[0]).orElse(-1L);
                        })
                        .lookup(0))
                .containsExactly(-1L, 0L, 1L);
    }

    @Test
    void windowsRefuseWhatHasNoAnswer() {
        Grouped<Long, Tick> unsorted = ticks().groupBy(Tick::k);
        assertThatJobFails(() -> unsorted.mapWindow((tick, window) -> 1))
                .hasMessageContainingAll("mapWindow", "sortBy");
        assertThatJobFails(() -> inTime().union(inTime()).running(Aggregators.count(), (tick, n) -> n))
                .hasMessageContaining("not sorted");
        assertThatIllegalArgumentException().isThrownBy(() -> inTime().sliding(0, Aggregators.count(), (tick, n) -> n));
        assertThatJobFails(() ->
                        inTime().mapWindow((tick, window) -> window.lag(1001)).collect())
                .hasMessageContaining("not 1001");
        assertThatJobFails(() -> inTime().mapValues(Tick::v)
                        .mapWindow((v, window) -> window.rank())
                        .collect())
                .hasMessageContaining("has replaced them");
    }

    @WithAndWithoutSpilling
    void asOfJoin(Memory memory) {
        reopen(memory);
        assertAsSql(
                third(0).asOfJoin(
                                third(1),
                                tick -> tick.id() % 50 == 0 ? null : (Object) (int) tick.t(),
                                tick -> tick.t() < 30 ? null : (Object) tick.t(),
                                (left, right) ->
                                        line(left.id(), right.map(Tick::id).orElse(-1L)))
                        .values(),
                "l.id, if(l.id % 50 = 0, -1, coalesce(r.id, -1))",
                third("0") + " l ASOF LEFT JOIN (SELECT k, t, max(id) AS id FROM " + third("1")
                        + " WHERE t >= 30 GROUP BY ALL) r ON l.k = r.k AND l.t >= r.t");
    }

    @Test
    void timesOfTwoTypesAreAnError() {
        assertThatJobFails(() -> third(0).asOfJoin(third(1), l -> LocalDate.EPOCH, r -> Instant.EPOCH, (l, r) -> 1)
                        .collect())
                .hasMessageContainingAll("asOfJoin", "LocalDate", "Instant");
    }

    @WithAndWithoutSpilling
    void cogroupOfThree(Memory memory) {
        reopen(memory);
        assertAsSql(
                third(0).cogroup(
                                third(1),
                                third(2),
                                (k, a, b, c) -> List.of(line(k, sum(() -> a), sum(b), sum(c), sum(b)))
                                        .iterator())
                        .values(),
                "k, coalesce(a, 0), coalesce(b, 0), coalesce(c, 0), coalesce(b, 0)",
                "(SELECT k, sum(v) a FROM " + third("0") + " GROUP BY k) FULL JOIN (SELECT k, sum(v) b FROM "
                        + third("1")
                        + " GROUP BY k) USING (k) FULL JOIN (SELECT k, sum(v) c FROM " + third("2")
                        + " GROUP BY k) USING (k)");
    }

    private static long sum(Iterable<Tick> ticks) {
        long total = 0;
        for (Tick tick : ticks) {
            total += tick.v();
        }
        return total;
    }

    @WithAndWithoutSpilling
    void setOperationsAndCross(Memory memory) {
        reopen(memory);
        Pipe<Long> values = ticks().map(tick -> tick.v() < -290 ? null : (Long) tick.v());
        Pipe<Long> times = ticks().map(tick -> tick.t() == 5 ? null : (Long) tick.t());
        String sets = "(SELECT if(v < -290, NULL, v) x FROM ticks %s SELECT nullif(t, 5) FROM ticks)";
        String cell = "coalesce(x::VARCHAR, 'null')";
        assertAsSql(values.intersect(times).map(x -> "" + x), cell, sets.replace("%s", "INTERSECT"));
        assertAsSql(values.except(times).map(x -> "" + x), cell, sets.replace("%s", "EXCEPT"));
        assertAsSql(ticks().cross(ctx.range(3), (tick, n) -> line(tick.v(), n)), "v, n", "ticks, range(3) r(n)");
        assertThat(values.cross(ctx.range(0), Pair::of).count()).isZero();
    }

    @WithAndWithoutSpilling
    void quantiles(Memory memory) {
        reopen(memory);
        Aggregator<Tick, String> summary = Aggregators.zip(
                Aggregators.median(Tick::t),
                Aggregators.quantiles(Tick::v, 0, 0.125, 0.75, 1),
                Aggregators.count(),
                (median, quantiles, count) -> line(median, quantiles, count));
        String cells = "median(t), quantile_cont(v, [0, 0.125, 0.75, 1])::VARCHAR, count(*)";
        assertAsSql(
                ticks().groupBy(Tick::k).aggregate(summary).map((k, all) -> line(k, all)),
                "k, " + cells,
                "ticks GROUP BY k");
        assertAsSql(inTime().aggregate(summary).values(), cells, "ticks GROUP BY k");
        assertAsSql(ctx.parallelize(List.of(ticks().aggregate(summary))), cells, "ticks");
    }

    @Test
    void quantilesOfNoneOfExtremesAndOfNull() {
        assertThat(ctx.range(0).aggregate(Aggregators.median(n -> n))).isNaN();
        List<Double> extremes = List.of(Double.MAX_VALUE, -Double.MAX_VALUE);
        assertThat(ctx.parallelize(extremes).aggregate(Aggregators.median(x -> x)))
                .isZero();
        assertThatJobFails(() -> ctx.range(3).aggregate(Aggregators.median(n -> null)))
                .hasMessageContaining("Aggregators.filtering");
        assertThatIllegalArgumentException().isThrownBy(() -> Aggregators.quantiles(Tick::v, 50));
    }

    /** The fractions fall on ranks, so each result is one of the numbers. */
    @Test
    void quantilesPickWhatASortWouldWithNanLast() {
        double[] special = {Double.NaN, -Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0, -1e300};
        Random random = new Random(18);
        for (int kinds : new int[] {1, 3, 9, 100_000}) {
            List<Double> numbers = random.ints(1025, 0, kinds)
                    .mapToObj(n -> n < special.length ? special[n] : n * (n % 2 - 0.5))
                    .toList();
            List<Double> sorted = numbers.stream().sorted().toList();
            assertThat(ctx.parallelize(numbers).aggregate(Aggregators.quantiles(x -> x, 1, 0.25, 0.5, 0.875, 0)))
                    .isEqualTo(
                            Stream.of(1024, 256, 512, 896, 0).map(sorted::get).toList());
        }
    }

    @Test
    void nullsAndNansTieWithTheirOwnKindInARank() {
        assertThat(ctx.parallelize(Arrays.asList(Double.NaN, 0.0, null, -0.0, Double.NaN, null, 1.0))
                        .groupBy(x -> 0)
                        .sortBy(x -> x)
                        .mapWindow((x, window) -> line(x, window.rank(), window.denseRank()))
                        .lookup(0))
                .containsExactly("null 1 1", "null 1 1", "0.0 3 2", "-0.0 3 2", "1.0 5 3", "NaN 6 4", "NaN 6 4");
    }

    @Test
    void aSlidingSumOverflowsOnlyIfItsOwnWindowDoes() {
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        Keyed<Integer, Pair<Long, Long>> terms = ctx.parallelize(List.of(least, most, 0L, most, least, 5L))
                .zipWithIndex()
                .groupBy(term -> 0)
                .sortBy(Pair::second);

        assertThat(terms.sliding(2, Aggregators.sumLong(Pair::first), (term, sum) -> sum)
                        .lookup(0))
                .containsExactly(least, -1L, most, most, -1L, least + 5);
        assertThatJobFails(() -> terms.sliding(3, Aggregators.sumLong(Pair::first), (term, sum) -> sum)
                        .lookup(0))
                .hasMessageContaining("overflows a long");
    }

    @Test
    void runningDecimalsKeepTheLargestScaleSoFar() {
        assertThat(ctx.parallelize(List.of("1", "0.50", "-1.50", "2.5", "1E+30"))
                        .zipWithIndex()
                        .groupBy(term -> 0)
                        .sortBy(Pair::second)
                        .running(
                                Aggregators.sumDecimal(term -> new BigDecimal(term.first())),
                                (term, sum) -> sum.toString())
                        .lookup(0))
                .containsExactly("1", "1.50", "0.00", "2.50", "1000000000000000000000000000002.50");
    }

    /** A large file's columns are pruned by what its functions read, and aggregated in batches. */
    @Test
    @EmbeddedOnly
    void aLargeFileGivesTheSame() {
        String rows = "SELECT i AS id, i % 997 AS k, (hash(i) >> 2)::BIGINT AS t, (hash(-i) % 100000)::BIGINT AS v "
                + "FROM range(600000) r(i)";
        Path file = ParquetFiles.fromDuckDb(directory.resolve("ticks.parquet"), rows, "");
        Grouped<Long, Tick> all = ctx.read(file, Parquet.of(Tick.class)).groupBy(Tick::k);
        String from = "'" + file + "'";
        assertAsSql(
                all.aggregate(Aggregators.median(Tick::v)).map((k, median) -> line(k, median)),
                "k, median(v)",
                from + " GROUP BY k");
        assertThat(ctx.lastRun().toString()).contains("columns");
        List<Keyed<Long, Long>> jobs = new ArrayList<>();
        jobs.add(all.sortBy(Tick::t).sliding(3, Aggregators.sumLong(Tick::v), (tick, sum) -> tick.id() ^ sum));
        jobs.add(all.sortBy(Tick::t)
                .mapWindow((tick, w) -> w.rank() ^ w.lag(1).map(Tick::v).orElse(0L)));
        jobs.add(all.asOfJoin(
                all, Tick::t, Tick::t, (l, r) -> l.id() ^ r.orElseThrow().v()));
        List<String> cells =
                List.of("xor(id, (sum(v) OVER w)::BIGINT)", "xor(rank() OVER w, lag(v, 1, 0) OVER w)", "xor(id, v)");
        for (int i = 0; i < jobs.size(); i++) {
            assertThat("" + jobs.get(i).values().aggregate(Aggregators.sumLong(n -> n)))
                    .isEqualTo(ParquetFiles.duckDb("SELECT sum(x) FROM (SELECT " + cells.get(i) + " x FROM " + from
                            + " WINDOW w AS (PARTITION BY k ORDER BY t ROWS 2 PRECEDING))"));
        }
    }
}
