package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that go from columns to bytes and back, on their way through a join, come out as they do as objects. */
class ColumnJoinTest extends BehaviourTest {
    private static final int ROWS = 6000;

    @TempDir
    static Path files;

    record Reading(
            long id,
            Integer station,
            short level,
            boolean valid,
            double value,
            float error,
            String name,
            BigDecimal cost,
            LocalDate day,
            Instant time,
            DayOfWeek weekday,
            Optional<String> note) {}

    record Wrapped(long id, Object content) {}

    record Spot(Integer station, String name, LocalDate day, BigDecimal cost) {}

    record Visit(long id, String name, LocalDate day, DayOfWeek weekday, boolean valid) {}

    record Order(long product) {}

    @BeforeAll
    static void write() {
        Random random = new Random(5);
        List<String> names = List.of("", "north", "a name of more than fifteen bytes", "\u00e9t\u00e9", "\u4e1c\u4eac");
        double[] values = {0.0, -0.0, Double.NaN, 1.5, Double.MIN_VALUE};
        List<Reading> rows = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            boolean odd = i > ROWS / 2 && i % 7 == 0;
            rows.add(new Reading(
                    i,
                    odd ? null : i % 3 == 0 ? Integer.MIN_VALUE + i : i / 2,
                    (short) random.nextInt(),
                    random.nextBoolean(),
                    values[i % values.length],
                    random.nextFloat(),
                    odd ? null : names.get(random.nextInt(i < ROWS / 2 ? 3 : names.size())),
                    odd ? null : BigDecimal.valueOf(random.nextLong() >> (7 + i % 56), 2),
                    odd ? null : LocalDate.ofEpochDay(random.nextInt(1_400_000) - 700_000),
                    Instant.ofEpochMilli(random.nextInt()),
                    DayOfWeek.of(1 + i % 7),
                    i % 4 == 0 ? Optional.empty() : Optional.of("note " + i)));
        }
        try (Context writer = Engines.builder().build()) {
            writer.parallelize(rows, 3).write(files.resolve("readings"), Parquet.of(Reading.class));
        }
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private static Pipe<Reading> readings(Context ctx) {
        return ctx.read(files.resolve("readings"), Parquet.of(Reading.class));
    }

    /** The results are shuffled once more, so that batches can carry them all the way. */
    private void same(Function<Context, Keyed<?, ?>> join) {
        Map<Object, Integer> expected;
        try (Context plain = Engines.builder(false, false, false).build()) {
            expected = counted(join.apply(plain));
        }
        assertThat(expected).isNotEmpty();
        assertThat(counted(join.apply(ctx)).equals(expected)).isTrue();
    }

    private static Map<Object, Integer> counted(Keyed<?, ?> rows) {
        Map<Object, Integer> counts = new HashMap<>();
        rows.toPipe().repartition(2).collect().forEach(row -> counts.merge(row, 1, Integer::sum));
        return counts;
    }

    private <K> void joinsItselfBy(Fn<Reading, K> key) {
        same(c -> readings(c)
                .filter(row -> row.station() != null || row.id() % 100 == 0)
                .groupBy(key)
                .join(readings(c).groupBy(key)));
        assertThat(ctx.lastRun().toString()).contains("hashes each part");
    }

    @Test
    void everyTypeCrossesAShuffledJoinUnderEveryKindOfKey() {
        joinsItselfBy(Reading::id);
        joinsItselfBy(Reading::station);
        joinsItselfBy(Reading::day);
        joinsItselfBy(row -> row.name() + row.id() / 2);
        joinsItselfBy(row -> Pair.of(row.id() / 3, row.valid()));
        joinsItselfBy(row -> new Spot(row.station(), row.name(), row.day(), row.cost()));
    }

    @Test
    void aRecordKeyFromColumnsMeetsOneFromObjects() {
        List<Reading> some = readings(ctx).filter(row -> row.id() % 5 == 0).collect();
        Fn<Reading, Spot> key = row -> new Spot(row.station(), row.name(), row.day(), row.cost());

        same(c -> readings(c).groupBy(key, Reading::id).join(c.parallelize(some).groupBy(key, Reading::id)));
        same(c -> readings(c)
                .groupBy(key)
                .cogroup(c.parallelize(some).groupBy(key), (k, left, right) -> right.iterator()));
    }

    /** The stored side has a third of the rows, some of them twice if {@code repeats}. */
    private void meet(Fn<Reading, Object> probing, Fn<Reading, Object> stored, boolean repeats) {
        Function<Context, Keyed<Object, Long>> left = c -> readings(c).groupBy(probing, Reading::id);
        Function<Context, Keyed<Object, Long>> right = c -> {
            Pipe<Reading> some = readings(c).filter(row -> row.id() % 3 == 1 && row.id() < ROWS - 500);
            return (repeats ? some.union(readings(c).filter(row -> row.id() % 30 == 1)) : some)
                    .groupBy(stored, Reading::id);
        };
        same(c -> left.apply(c).hashJoin(right.apply(c)));
        // Which of two equal keys comes back is open.
        same(c -> (repeats
                        ? left.apply(c).leftJoin(right.apply(c))
                        : left.apply(c).antiJoin(right.apply(c)))
                .values()
                .groupBy(value -> 0));
    }

    @Test
    void recordKeysAreFoundByTheirColumns() {
        List<Fn<Reading, Object>> keys = List.of(
                row -> new Visit(row.id() / 90, row.name(), row.day(), row.weekday(), row.valid()),
                row -> Pair.of(-row.id() / 4, row.weekday()),
                row -> Pair.of(row.station(), row.name() + row.id() / 9),
                row -> Pair.of(Pair.of(row.id() / 2 * 0x9E3779B97F4A7C15L, "all"), LocalDate.ofEpochDay(row.id() % 2)),
                // Too many digits for a long, and a column whose equal values differ.
                row -> Pair.of(Pair.of(row.id() << 17, row.id() << 16), -row.id() << 17),
                row -> Pair.of(row.id() / 10, row.value()));
        for (int i = 0; i < keys.size(); i++) {
            meet(keys.get(i), keys.get(i), i % 2 == 0);
        }
    }

    @Test
    void recordKeysMeetThoseWithOtherColumnsByValue() {
        Fn<Reading, Object> stored = row -> Pair.of(-row.id() / 2, row.id() % 2);

        meet(row -> Pair.of((int) -row.id() / 2, (short) (row.id() % 3)), stored, true);
        meet(row -> Pair.of(-row.id() / 2, row.valid() ? (Object) (row.id() % 2) : "other"), stored, true);
        meet(row -> row.valid() ? Pair.of(-row.id() / 2, row.id() % 2) : null, stored, false);
        same(c -> readings(c)
                .<Object, Long>groupBy(row -> Pair.of(-row.id() / 2, LocalDate.ofEpochDay(row.id() % 2)), Reading::id)
                .leftJoin(readings(c).groupBy(stored, Reading::id)));
    }

    @Test
    void aKeyComputedFromADictionaryIsRightForEntriesThatComeLate() {
        Path path = files.resolve("orders");
        ctx.parallelize(
                        LongStream.range(0, 30_000)
                                .mapToObj(i -> new Order(i / 100))
                                .toList(),
                        1)
                .write(path, Parquet.of(Order.class));
        Pipe<Order> orders = ctx.read(path, Parquet.of(Order.class));
        Pipe<Long> one = ctx.parallelize(List.of(1L));

        assertThat(orders.groupBy(order -> order.product() % 3, Order::product)
                        .hashJoin(one.groupBy(n -> n))
                        .values()
                        .count())
                .isEqualTo(10_000);
        assertThat(orders.groupBy(order -> Pair.of(order.product() % 3, "a"), Order::product)
                        .hashJoin(one.groupBy(n -> Pair.of(n, "a")))
                        .values()
                        .count())
                .isEqualTo(10_000);
    }

    @Test
    void everyKindOfJoinOfTwoLargeSidesKeepsItsRows() {
        Function<Context, Keyed<Long, Reading>> left = c -> readings(c).groupBy(row -> row.id() / 2);
        Function<Context, Keyed<Long, Reading>> right = c -> readings(c).groupBy(row -> row.id() / 3 * 2);

        same(c -> left.apply(c).leftJoin(right.apply(c)));
        same(c -> left.apply(c).rightJoin(right.apply(c)));
        same(c -> left.apply(c).semiJoin(right.apply(c)));
        same(c -> left.apply(c).antiJoin(right.apply(c)));
    }

    @Test
    void aTableTakesValuesThatAreUnlikeItsFirst() {
        List<Object> contents = new ArrayList<>(List.of(
                new BigDecimal("1.50"),
                new BigDecimal("1.5"),
                new BigDecimal("1e3"),
                new BigDecimal("123456789012345678901234.50"),
                "\ud800",
                7,
                7L,
                Pair.of(1L, "one"),
                Pair.of("two", 2.0),
                new Wrapped(1, null)));
        contents.add(null);
        for (int first : new int[] {0, 4, 7}) {
            List<Wrapped> table = new ArrayList<>();
            for (int i = 0; i < 40; i++) {
                table.add(new Wrapped(i, contents.get(first == 0 ? i % 4 : i < 20 ? first : i % contents.size())));
            }
            same(c -> readings(c)
                    .groupBy(Reading::id, Reading::level)
                    .hashJoin(
                            c.parallelize(table).groupBy(Wrapped::id), (level, row) -> Pair.of(level, row.content())));
        }
    }
}
