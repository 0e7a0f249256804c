package dev.windrow.behaviour;

import static dev.windrow.aggregate.Aggregators.approximateDistinct;
import static dev.windrow.aggregate.Aggregators.approximateQuantile;
import static dev.windrow.aggregate.Aggregators.average;
import static dev.windrow.aggregate.Aggregators.averageDecimal;
import static dev.windrow.aggregate.Aggregators.count;
import static dev.windrow.aggregate.Aggregators.countDistinct;
import static dev.windrow.aggregate.Aggregators.filtering;
import static dev.windrow.aggregate.Aggregators.largest;
import static dev.windrow.aggregate.Aggregators.mapping;
import static dev.windrow.aggregate.Aggregators.max;
import static dev.windrow.aggregate.Aggregators.maxBy;
import static dev.windrow.aggregate.Aggregators.min;
import static dev.windrow.aggregate.Aggregators.minBy;
import static dev.windrow.aggregate.Aggregators.smallest;
import static dev.windrow.aggregate.Aggregators.sum;
import static dev.windrow.aggregate.Aggregators.sumDecimal;
import static dev.windrow.aggregate.Aggregators.sumDouble;
import static dev.windrow.aggregate.Aggregators.sumLong;
import static dev.windrow.aggregate.Aggregators.toList;
import static dev.windrow.aggregate.Aggregators.toSet;
import static dev.windrow.aggregate.Aggregators.variance;
import static dev.windrow.aggregate.Aggregators.zip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Fn2;
import dev.windrow.Grouped;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.RunReport;
import dev.windrow.WindrowException;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Semigroups;
import dev.windrow.parquet.Parquet;
import dev.windrow.schema.Row;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Grouping, totals and top k on a file's columns give what the functions give on its rows, in the same order. */
class AggregatingBatchesTest extends BehaviourTest {
    @TempDir
    static Path inputs;

    private record Visit(
            long id,
            long guest,
            int room,
            @Nullable Integer floor,
            LocalDate day,
            LocalDateTime arrival,
            BigDecimal bill,
            BigDecimal debt,
            double nights,
            double rating,
            @Nullable String town,
            Optional<String> wish,
            String code) {}

    private record Stay(DayOfWeek weekday, @Nullable Integer floor, Optional<String> wish) {}

    private record Tally(long visits, double nights, BigDecimal bill) {}

    /** Two files whose decimals and times differ in scale, and whose text is in dictionaries in only one. */
    @BeforeAll
    static void writeInputs() {
        write("small-1", 0, 5000, "DECIMAL(12,2)", "TIMESTAMP", "ROW_GROUP_SIZE 2048");
        write("small-2", 5000, 9500, "DECIMAL(12,3)", "TIMESTAMP_MS", "DICTIONARY_SIZE_LIMIT 1");
        write("large", 0, 70_000, "DECIMAL(12,2)", "TIMESTAMP", "");
    }

    private static void write(String name, int from, int to, String decimal, String time, String options) {
        String query = """
                SELECT i AS id,
                    CAST(hash(i, 1) %% 3000 AS BIGINT) * 3000000000000001 - 4000000000000000000 AS guest,
                    CAST(hash(i, 2) %% 40 AS INT) - 20 AS room,
                    CASE WHEN i > 2500 AND i %% 11 = 0 THEN NULL ELSE CAST(i // 900 AS INT) END AS floor,
                    DATE '1969-12-01' + CAST(i // 100 AS INT) AS day,
                    CAST(TIMESTAMP '2024-01-01' + INTERVAL (hash(i, 3) %% 50) SECOND AS %4$s) AS arrival,
                    CAST((CAST(hash(i, 4) %% 300 AS INT) - 100) * 0.25 AS %3$s) AS bill,
                    CAST(999999999999999999 - i AS DECIMAL(18,0)) AS debt,
                    hash(i, 5) %% 64 / 8 AS nights,
                    CAST(['NaN', '-0.0', '0.0', '-1.5', '2', 'inf', '-inf'][CAST(1 + hash(i, 6) %% 7 AS INT)] AS DOUBLE) AS rating,
                    ['', 'Oslo', 'Malmö', '東京', '😀', 'ﬀ', 'fifteen letters', 'sixteen letters.', 'Saint-Rémy-de-Provence',
                        repeat('long', 60), NULL][CAST(1 + hash(i, 7) %% 11 AS INT)] AS town,
                    ['quiet', 'view', NULL][CAST(1 + hash(i, 8) %% 3 AS INT)] AS wish,
                    repeat('booking ', CAST(i %% 3 AS INT)) || (hash(i, 9) %% 2000) AS code
                FROM range(%1$d, %2$d) AS numbers(i)
                """.formatted(from, to, decimal, time);
        ParquetFiles.fromDuckDb(inputs.resolve(name + ".parquet"), query, options);
    }

    private static List<Fn<Visit, ?>> keys() {
        return List.of(
                Visit::guest,
                Visit::room,
                Visit::floor,
                Visit::day,
                Visit::arrival,
                Visit::bill,
                Visit::rating,
                Visit::town,
                Visit::wish,
                Visit::code,
                visit -> (short) visit.room(),
                visit -> visit.floor() == null ? null : Boolean.valueOf(visit.room() > 0),
                visit -> Pair.of(visit.town(), visit.room() > 0),
                visit -> Pair.of(visit.guest(), Pair.of(visit.code(), visit.rating())),
                visit -> new Stay(visit.day().getDayOfWeek(), visit.floor(), visit.wish()),
                visit -> visit.room() > 0 ? Pair.of(visit.wish(), 1) : null);
    }

    private static Aggregator<Visit, List<?>> numbers() {
        return zip(
                count(),
                sumLong(Visit::room),
                sumDouble(Visit::nights),
                sumDouble(Visit::rating),
                zip(sumDecimal(Visit::bill), sumDecimal(Visit::debt), averageDecimal(Visit::bill), List::of),
                zip(
                        average(Visit::guest),
                        average(Visit::nights),
                        average(Visit::bill),
                        approximateQuantile(Visit::nights, 0.5),
                        List::of),
                List::of);
    }

    private static Aggregator<Visit, List<?>> filtered() {
        return zip(
                count(visit -> visit.rating() > 0),
                filtering(visit -> visit.floor() != null, sumLong(Visit::floor)),
                filtering(
                        visit -> visit.room() != 0,
                        filtering(visit -> 100 / visit.room() > 7, sumDecimal(Visit::bill))),
                filtering(
                        visit -> visit.town() != null,
                        mapping(visit -> visit.town().length(), toList())),
                mapping(Visit::id, sum(Semigroups.longs())),
                countDistinct(Visit::code),
                filtering(visit -> visit.id() > 3000, min(Visit::guest)),
                filtering(visit -> true, max(Visit::day)),
                List::of);
    }

    private static Aggregator<Visit, List<?>> extremes() {
        return zip(
                zip(min(Visit::floor), max(Visit::floor), min(Visit::town), max(Visit::town), Arrays::asList),
                zip(min(Visit::rating), max(Visit::rating), max(Visit::bill), min(Visit::arrival), List::of),
                minBy(Visit::bill),
                maxBy(visit -> Pair.of(visit.day(), visit.code())),
                largest(3, Ordering.by(Visit::nights)),
                filtering(visit -> visit.room() > 5, smallest(2, Ordering.by(Visit::code))),
                List::of);
    }

    @WithAndWithoutSpilling
    void everyKindOfKeyComesBackAsItWentIn(Memory memory) {
        for (Fn<Visit, ?> key : keys()) {
            assertAgree(
                    memory,
                    "small-*",
                    visits -> visits.groupBy(key)
                            .aggregate(zip(count(), sumLong(Visit::id), Pair::of))
                            .collect());
        }
        assertAgree(
                memory,
                "small-*",
                visits -> visits.map(visit -> Pair.of(visit.bill(), visit.town()))
                        .distinct()
                        .collect());
    }

    @WithAndWithoutSpilling
    void standardAggregatorsByKeyAndInTotal(Memory memory) {
        for (Aggregator<Visit, List<?>> aggregator : List.of(numbers(), filtered(), extremes())) {
            assertAgree(memory, "small-*", visits -> visits.aggregate(aggregator));
            assertAgree(
                    memory,
                    "small-*",
                    visits -> visits.groupBy(Visit::room).aggregate(aggregator).collect());
        }
    }

    @WithAndWithoutSpilling
    void reducersKeepTheirOwnArithmetic(Memory memory) {
        assertAgree(
                memory,
                "small-*",
                visits -> List.of(
                        visits.groupBy(Visit::wish, Visit::guest)
                                .reduce(Long::sum)
                                .collect(),
                        visits.groupBy(Visit::wish, visit -> visit.room() << 25)
                                .reduce(Integer::sum)
                                .collect(),
                        visits.groupBy(Visit::day, Visit::nights)
                                .reduce(Double::sum)
                                .collect(),
                        visits.groupBy(Visit::day, Visit::bill)
                                .reduce(BigDecimal::add)
                                .collect(),
                        visits.groupBy(Visit::day, Visit::debt)
                                .reduce(BigDecimal::add)
                                .collect(),
                        visits.groupBy(Visit::room, Visit::bill)
                                .reduce(BigDecimal::max)
                                .collect(),
                        visits.groupBy(Visit::day, Visit::guest)
                                .reduce(Math::min)
                                .collect(),
                        visits.groupBy(Visit::code, Visit::rating)
                                .reduce(Math::min)
                                .collect(),
                        visits.groupBy(Visit::id, Visit::floor)
                                .reduce(Integer::sum)
                                .collect(),
                        visits.groupBy(Visit::room, visit -> new Tally(1, visit.nights(), visit.bill()))
                                .reduce((a, b) -> new Tally(
                                        a.visits() + b.visits(),
                                        a.nights() + b.nights(),
                                        a.bill().add(b.bill())))
                                .collect(),
                        visits.groupBy(Visit::room, Visit::bill)
                                .sum(Semigroups.decimals())
                                .collect(),
                        visits.groupBy(Visit::code, Visit::rating)
                                .sum(Semigroups.doubles())
                                .collect(),
                        visits.groupBy(Visit::town).head().collect(),
                        visits.map(Visit::bill).reduce(BigDecimal::add)));
    }

    @Test
    void inexactSumsAreRoundedAsOnRows() {
        Aggregator<Visit, List<?>> sums = zip(
                sumDouble(visit -> visit.guest() / 7.0),
                sumDouble(visit -> visit.room() * 1e303),
                average(visit -> visit.nights() / 3),
                variance(visit -> visit.id() * 0.1),
                List::of);
        assertAgree(Memory.AMPLE, "small-2", visits -> visits.aggregate(sums));
        assertAgree(
                Memory.AMPLE,
                "small-2",
                visits -> visits.groupBy(Visit::wish).aggregate(sums).collect());
    }

    @Test
    void keysThatSeldomRepeatPassTheTableBy() {
        assertAgree(
                Memory.AMPLE,
                "large",
                visits -> visits.groupBy(visit -> visit.id() % 69_000)
                        .partitionBy(3, id -> (int) (id % 3))
                        .aggregate(zip(
                                sumDecimal(Visit::bill),
                                max(Visit::nights),
                                count(visit -> visit.room() > 0),
                                List::of))
                        .collect());
        assertAgree(
                Memory.AMPLE,
                "large",
                visits -> visits.groupBy(visit -> Pair.of(visit.guest(), visit.code()), Visit::bill)
                        .reduce(BigDecimal::add)
                        .collect());
    }

    @Test
    void branchesOfAUnionShareTheirSlots() {
        assertAgree(
                Memory.AMPLE,
                "small-*",
                visits -> visits.filter(visit -> visit.room() > 0)
                        .union(visits.filter(visit -> visit.room() < 0))
                        .groupBy(Visit::wish)
                        .aggregate(extremes())
                        .collect());
    }

    @Test
    void topRowsKeepTheOrderOfTies() {
        for (Fn<Visit, ?> key : List.<Fn<Visit, ?>>of(
                Visit::id, Visit::floor, Visit::bill, Visit::rating, Visit::town, Visit::code, Visit::arrival)) {
            assertAgree(
                    Memory.AMPLE,
                    "small-*",
                    visits -> List.of(
                            visits.sort(Ordering.by(key)).take(7),
                            visits.sort(Ordering.byDescending(key), Ordering.by(Visit::room))
                                    .take(100)));
        }
    }

    @WithAndWithoutSpilling
    void aReducerThatPicksARowSettlesTiesAsWritten(Memory memory) {
        for (Fn2<Visit, Visit, Visit> pick : List.<Fn2<Visit, Visit, Visit>>of(
                (a, b) -> a.arrival().isAfter(b.arrival()) ? a : b,
                (a, b) -> b.arrival().isAfter(a.arrival()) ? b : a,
                (a, b) -> a.day().compareTo(b.day()) <= 0 ? a : b,
                (a, b) -> a.bill().compareTo(b.bill()) < 0 ? a : b,
                (a, b) -> b.room() >= a.room() ? b : a,
                (a, b) -> Long.compare(a.guest(), b.guest()) > 0 ? b : a)) {
            assertAgree(
                    memory,
                    "small-*",
                    visits -> visits.groupBy(Visit::town)
                            .reduce(pick)
                            .mapValues(Visit::id)
                            .collect());
        }
    }

    @Test
    void aReducerThatPicksARowFailsOnlyIfItMeetsANull() {
        Fn2<Visit, Visit, Visit> highest = (a, b) -> a.floor() > b.floor() ? a : b;
        assertAgree(
                Memory.AMPLE,
                "small-1",
                visits -> visits.groupBy(Visit::id).reduce(highest).collect());
        assertThat(agreed(
                        Memory.AMPLE,
                        "small-1",
                        visits -> visits.groupBy(Visit::room).reduce(highest).collect()))
                .contains("NullPointerException");
    }

    @WithAndWithoutSpilling
    void bestValuesAfterAKeyFilterOrAUnionAndWithoutRecords(Memory memory) {
        assertAgree(
                memory,
                "small-*",
                visits -> List.of(
                        visits.groupBy(Visit::guest)
                                .filterKeys(guest -> guest % 2 == 0)
                                .sortBy(Visit::arrival)
                                .head()
                                .mapValues(Visit::id)
                                .collect(),
                        visits.filter(visit -> visit.room() > 0)
                                .union(visits.filter(visit -> visit.room() < 0))
                                .groupBy(visit -> Pair.of(visit.guest(), visit.day()))
                                .aggregate(maxBy(Visit::arrival))
                                .mapValues(Visit::id)
                                .collect(),
                        visits.groupBy(Visit::guest, Visit::town).head().collect(),
                        visits.groupBy(Visit::room, Visit::bill)
                                .sortedReverseTake(10, Ordering.natural())
                                .collect(),
                        visits.groupBy(Visit::guest, Visit::floor)
                                .sortedTake(2, Ordering.natural())
                                .collect()));
    }

    @Test
    void bestRowsThatHaveNoClass() {
        List<String> outcomes = new ArrayList<>();
        for (boolean onBatches : List.of(false, true)) {
            try (Context context = open(Memory.AMPLE, onBatches)) {
                Grouped<Long, Row> rooms = context.read(inputs + "/small-*.parquet", Parquet.of(Row.class))
                        .groupBy(row -> row.getLong("room"));
                outcomes.add(List.of(
                                rooms.head().collect(),
                                rooms.aggregate(maxBy(row -> row.getDouble("nights")))
                                        .collect(),
                                rooms.sortedTake(2, Ordering.by(row -> row.getString("code")))
                                        .mapValues(List::toString)
                                        .collect())
                        .toString());
            }
        }
        assertThat(outcomes.get(1)).isEqualTo(outcomes.get(0));
    }

    /** Every value comes once from a column and once as an object, and must be known as the same. */
    @Test
    void collectionsTakeEveryKindOfValue() {
        List<Fn<Visit, ?>> values = List.of(
                Visit::guest,
                Visit::floor,
                Visit::bill,
                Visit::town,
                Visit::code,
                visit -> (char) visit.room(),
                visit -> visit.room() > 0,
                visit -> Pair.of(visit.day(), visit.rating()),
                visit -> new Tally(1, visit.rating(), visit.bill()));
        for (Fn<Visit, ?> value : values) {
            assertAgree(
                    Memory.AMPLE,
                    "small-*",
                    visits -> visits.union(visits.mapPartitions(rows -> rows))
                            .groupBy(visit -> visit.id() % 3 == 0 ? 0 : visit.id() % 300)
                            .aggregate(zip(
                                    countDistinct(value),
                                    approximateDistinct(value),
                                    mapping(value, toSet()),
                                    mapping(value, toList()),
                                    List::of))
                            .collect());
        }
    }

    /** Runs fill up, are cut short by a replayed batch or a branch of objects, are given up, and are left unread. */
    @WithAndWithoutSpilling
    void valuesThatMoveInRunsKeepTheirOrder(Memory memory) {
        for (Fn<Visit, ?> key :
                List.<Fn<Visit, ?>>of(Visit::wish, Visit::guest, Visit::bill, visit -> Pair.of(visit.town(), 1))) {
            assertAgree(
                    memory,
                    "small-*",
                    visits -> visits.union(visits.mapPartitions(rows -> rows))
                            .union(visits)
                            .groupBy(
                                    key,
                                    visit -> visit.id() == 3000 ? visit.debt().multiply(visit.debt()) : visit.debt())
                            .toList()
                            .collect());
        }
        assertAgree(
                memory, "small-*", visits -> visits.groupBy(Visit::room).take(3).collect());
        assertAgree(
                memory,
                "large",
                visits -> visits.groupBy(visit -> visit.id() % 40_000, Visit::town)
                        .toList()
                        .collect());
    }

    @Test
    void theReportCountsEveryValueOfARun() {
        try (Context batches = open(Memory.AMPLE, true)) {
            read(batches, "large")
                    .groupBy(visit -> Math.max(0, visit.room()), Visit::id)
                    .takeWhile(id -> id < 100)
                    .collect();
            List<RunReport.Stage> stages = batches.lastRun().stages();
            assertThat(stages.get(0).rowsOut()).isEqualTo(70_000);
            assertThat(stages.get(1).rowsIn()).isEqualTo(70_000);
            assertThat(batches.lastRun().advice()).singleElement().asString().contains("hot key");
        }
    }

    /** One product is too large for a long. */
    @Test
    void aBatchThatIsReplayedIsCountedOnce() {
        assertAgree(
                Memory.AMPLE,
                "small-*",
                visits -> visits.groupBy(Visit::room)
                        .aggregate(zip(
                                count(),
                                toList().andThen(List::size),
                                sumDecimal(visit ->
                                        visit.id() == 3000 ? visit.debt().multiply(visit.debt()) : visit.debt()),
                                List::of))
                        .collect());
    }

    @Test
    void failuresAreThoseOfTheFunctions() {
        assertThat(agreed(
                        Memory.AMPLE,
                        "small-1",
                        visits -> visits.groupBy(Visit::room)
                                .aggregate(sumLong(Visit::floor))
                                .collect()))
                .contains("met a null");
        assertThat(agreed(
                        Memory.AMPLE,
                        "small-1",
                        visits -> visits.aggregate(mapping(visit -> 1 / (visit.id() - 4321), count()))))
                .contains("/ by zero");
        assertThat(agreed(Memory.AMPLE, "small-1", visits -> visits.aggregate(sumLong(visit -> Long.MAX_VALUE))))
                .contains("overflows a long");
        try (Context batches = open(Memory.AMPLE, true)) {
            Failures.assertThatJobFails(() -> read(batches, "small-1")
                            .groupBy(Visit::room, visit -> Long.MAX_VALUE - visit.id())
                            .sum(Semigroups.longs())
                            .collect())
                    .hasMessageContainingAll("on or before", "small-1.parquet", "long overflow");
            Failures.assertThatJobFails(() -> read(batches, "small-1")
                            .groupBy(Visit::room, visit -> visit.nights() * 1e307)
                            .sum(Semigroups.doubles())
                            .collect())
                    .hasMessageContaining("double overflow");
        }
    }

    private void assertAgree(Memory memory, String files, Function<Pipe<Visit>, ?> job) {
        assertThat(agreed(memory, files, job)).startsWith("[");
    }

    /** The result or the failure as text, which shows a decimal's scale and a zero's sign. */
    private String agreed(Memory memory, String files, Function<Pipe<Visit>, ?> job) {
        String[] outcomes = new String[2];
        for (int i = 0; i < outcomes.length; i++) {
            try (Context context = open(i == 0 ? Memory.AMPLE : memory, i == 1)) {
                outcomes[i] = String.valueOf(job.apply(read(context, files)));
            } catch (WindrowException e) {
                outcomes[i] = "Failed: " + e.getMessage();
            }
        }
        assertThat(outcomes[1]).isEqualTo(outcomes[0]);
        return outcomes[1];
    }

    /** Spilling here means a budget that the keys of one batch outgrow. */
    private Context open(Memory memory, boolean onBatches) {
        Context.Builder builder = Engines.builder(onBatches, false, onBatches).tempDirectory(spills);
        return (memory == Memory.AMPLE ? builder : builder.memory(TINY_MEMORY)).build();
    }

    private static Pipe<Visit> read(Context context, String files) {
        return context.read(inputs + "/" + files + ".parquet", Parquet.of(Visit.class));
    }
}
