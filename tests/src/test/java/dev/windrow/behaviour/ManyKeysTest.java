package dev.windrow.behaviour;

import static dev.windrow.aggregate.Aggregators.count;
import static dev.windrow.aggregate.Aggregators.countDistinct;
import static dev.windrow.aggregate.Aggregators.maxBy;
import static dev.windrow.aggregate.Aggregators.minBy;
import static dev.windrow.aggregate.Aggregators.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.DoFn;
import dev.windrow.Emitter;
import dev.windrow.Fn;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sorts, best rows, record reducers and distinct counts give on a file's columns what they give on its rows. */
class ManyKeysTest extends BehaviourTest {
    @TempDir
    static Path inputs;

    private record Ride(
            long id,
            long rider,
            @Nullable Integer dock,
            LocalDateTime start,
            Instant end,
            int minutes,
            BigDecimal fare,
            double miles,
            @Nullable String street) {}

    private record Route(
            long rider, @Nullable Integer dock, @Nullable String street) {}

    private record Use(long rides, int longest, double miles, BigDecimal fares) {
        Use plus(Use other) {
            return new Use(
                    rides + other.rides, Math.max(longest, other.longest), miles + other.miles, fares.add(other.fares));
        }
    }

    /** Six files, so that a worker has several tasks. The riders of the last lie too far apart for an array. */
    @BeforeAll
    static void writeInputs() {
        for (int file = 0; file < 6; file++) {
            String query = """
                    SELECT i AS id,
                        (CAST(hash(i, 1) %% 700 AS BIGINT) - 350) * %d AS rider,
                        CASE WHEN i <> 4000 THEN CAST(hash(i, 2) %% 9 AS INT) END AS dock,
                        TIMESTAMP '1969-12-31 23:00' + to_microseconds(CAST(hash(i, 3) %% 40 AS BIGINT) * 250000001) AS start,
                        TIMESTAMPTZ '1969-12-31 23:59:00Z' + to_milliseconds(i * 15) AS "end",
                        CAST(hash(i, 4) %% 7 AS INT) - 3 AS minutes,
                        CAST(hash(i, 5) %% 90 * 0.25 AS DECIMAL(9,%d)) AS fare,
                        hash(i, 6) %% 32 / 8 - 2 AS miles,
                        ['', 'Mill', 'Mill Lane', 'Mühlenweg', '大通り', chr(127), 'Upper Canal Embankment', NULL]
                            [CAST(1 + hash(i, 7) %% 8 AS INT)] AS street
                    FROM range(%d, %d) AS numbers(i)
                    """.formatted(file == 5 ? 100_000 : 1, 2 + file % 2, 1500 * file, 1500 * (file + 1));
            ParquetFiles.fromDuckDb(inputs.resolve(file + ".parquet"), query, "");
        }
    }

    private static List<Ordering<Ride>> orders() {
        return List.of(
                Ordering.by(Ride::start),
                Ordering.byDescending(Ride::end),
                Ordering.by(Ride::minutes),
                Ordering.byDescending(Ride::street),
                Ordering.by(ride -> Pair.of(ride.miles(), ride.fare())),
                Ordering.by(ride -> new Route(ride.rider(), ride.dock(), ride.street())));
    }

    @WithAndWithoutSpilling
    void tiesGoToTheEarlierRow(Memory memory) {
        for (Ordering<Ride> order : orders()) {
            assertAgree(
                    memory,
                    rides -> rides.groupBy(Ride::rider).sortedTake(2, order).collect());
        }
        for (Fn<Ride, ?> key : List.<Fn<Ride, ?>>of(Ride::rider, Ride::dock)) {
            assertAgree(
                    memory,
                    rides -> rides.groupBy(key).aggregate(maxBy(Ride::end)).collect());
            assertAgree(
                    memory,
                    rides -> rides.groupBy(key)
                            .aggregate(zip(minBy(Ride::minutes), count(), Pair::of))
                            .collect());
            assertAgree(
                    memory,
                    rides -> rides.groupBy(key)
                            .sortBy(Ride::start)
                            .take(11)
                            .mapValues(Ride::id)
                            .toList()
                            .collect());
        }
    }

    @Test
    void sortKeysFromColumnsAreThoseOfObjects() {
        for (Ordering<Ride> order : orders()) {
            // A decimal beyond 64 bits has one batch replayed, among others that are not.
            assertAgree(
                    Memory.AMPLE,
                    rides -> rides.filter(ride -> BigDecimal.valueOf(ride.id() == 2000 ? 999_999_999_999_999_999L : 1)
                                            .multiply(BigDecimal.valueOf(ride.id()))
                                            .signum()
                                    >= 0)
                            .sort(order)
                            .map(Ride::id)
                            .collect());
        }
        assertAgree(
                Memory.AMPLE,
                rides -> rides.groupBy(Ride::street)
                        .sortBy(Ride::start)
                        .scanLeft(() -> 0L, (sum, ride) -> 3 * sum + ride.id())
                        .collect());
    }

    @Test
    void anOrderFailsOnlyWhereItIsAsked() {
        Fn<Ride, Integer> failsOnOne = ride -> ride.dock() + 1;
        assertAgree(
                Memory.AMPLE,
                rides -> rides.groupBy(Ride::id).aggregate(maxBy(failsOnOne)).collect());
        assertThat(agreed(
                        Memory.AMPLE,
                        rides -> rides.groupBy(Ride::rider)
                                .aggregate(maxBy(failsOnOne))
                                .collect()))
                .contains("NullPointerException");
    }

    @WithAndWithoutSpilling
    void recordsAsKeysAndAsSums(Memory memory) {
        assertAgree(
                memory,
                rides -> rides.map(ride -> new Route(ride.rider(), ride.dock(), ride.street()))
                        .distinct()
                        .collect());
        assertAgree(
                memory,
                rides -> rides.groupBy(Ride::rider, ride -> new Use(1, ride.minutes(), ride.miles(), ride.fare()))
                        .reduce(Use::plus)
                        .collect());
        assertAgree(
                memory,
                rides -> rides.groupBy(Ride::dock, ride -> Pair.of(1L, ride.minutes()))
                        .reduce((a, b) -> Pair.of(a.first() + b.first(), Math.min(a.second(), b.second())))
                        .collect());
    }

    @Test
    void distinctCountsSpill() {
        reopen(builder -> builder.memory(TINY_MEMORY));
        Pipe<Long> numbers = ctx.range(0, 30_000);
        Fn<Long, Object> shortOrLong = n -> n % 3 == 0 ? "a longer value " + n % 9000 : (Object) (n % 9000);
        Aggregator<Long, Pair<Long, Long>> both = zip(count(), countDistinct(shortOrLong), Pair::of);

        assertThat(numbers.groupBy(n -> n % 2)
                        .aggregate(countDistinct(shortOrLong))
                        .values()
                        .collect())
                .containsExactly(4500L, 4500L);
        assertThat(ctx.lastRun().stages().get(1).spilledBytes()).isPositive();
        assertThat(numbers.aggregate(countDistinct(shortOrLong))).isEqualTo(9000);
        assertThat(numbers.aggregate(both)).isEqualTo(Pair.of(30_000L, 9000L));
        assertThat(numbers.filter(n -> n < 0).aggregate(both)).isEqualTo(Pair.of(0L, 0L));
    }

    private static class Minutes implements DoFn<Ride, Integer> {
        private static final long serialVersionUID = 1L;

        @Override
        public void process(Ride ride, Emitter<Integer> out) {
            out.emit(ride.minutes());
        }
    }

    private record Trip(long id, long rider, int minutes) implements Iterable<Long> {
        @Override
        public Iterator<Long> iterator() {
            return List.of(rider + minutes).iterator();
        }
    }

    @Test
    void columnsAreFollowedThroughListsIteratorsAndDoFns() {
        assertReads("minutes", rides -> rides.parallelDo(Minutes::new));
        assertReads("minutes", rides -> rides.parallelDo(() -> new Minutes()));
        assertReads("miles", rides -> rides.<Double>parallelDo(() -> (ride, out) -> out.emit(ride.miles())));
        assertReads(
                "id, rider",
                rides -> rides.groupBy(Ride::rider)
                        .toList()
                        .mapValues(all -> all.get(all.size() - 1).id())
                        .values());
        assertReads(
                "rider, miles",
                rides -> rides.groupBy(Ride::rider)
                        .reduceGroup((rider, all) -> all.next().miles())
                        .values());
        assertReads(
                "id, rider, start",
                rides -> rides.groupBy(Ride::rider)
                        .sortedTake(2, Ordering.by(Ride::start))
                        .flatMapValues(all -> all)
                        .values()
                        .map(Ride::id));
        assertReads(
                "id, rider, minutes",
                rides -> rides.map(ride -> new Trip(ride.id(), ride.rider(), ride.minutes()))
                        .flatMap(trip -> trip));
        assertAgree(
                Memory.AMPLE,
                rides -> rides.groupBy(Ride::dock)
                        .cogroup(rides.groupBy(Ride::minutes), (key, left, right) -> {
                            double miles = 0;
                            for (Ride ride : right) {
                                miles += ride.miles();
                            }
                            return List.of(miles + (left.hasNext() ? left.next().toString() : ""))
                                    .iterator();
                        })
                        .collect());
    }

    private void assertReads(String columns, Function<Pipe<Ride>, Pipe<?>> job) {
        try (Context context = open(Memory.AMPLE, true)) {
            assertThat(job.apply(read(context)).explain()).containsPattern("columns: " + columns + "(?!,)");
        }
        assertAgree(Memory.AMPLE, rides -> job.apply(rides).collect());
    }

    private void assertAgree(Memory memory, Function<Pipe<Ride>, List<?>> job) {
        assertThat(agreed(memory, job)).startsWith("[").isNotEqualTo("[]");
    }

    private String agreed(Memory memory, Function<Pipe<Ride>, List<?>> job) {
        String onColumns = outcome(open(memory, true), job);
        assertThat(onColumns).isEqualTo(outcome(open(Memory.AMPLE, false), job));
        return onColumns;
    }

    private static String outcome(Context context, Function<Pipe<Ride>, List<?>> job) {
        try (context) {
            return job.apply(read(context)).toString();
        } catch (WindrowException e) {
            return "Failed: " + e.getCause();
        }
    }

    private Context open(Memory memory, boolean onColumns) {
        return memory.apply(Engines.builder(onColumns, false, onColumns).tempDirectory(spills))
                .build();
    }

    private static Pipe<Ride> read(Context context) {
        return context.read(inputs + "/*.parquet", Parquet.of(Ride.class));
    }
}
