package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Fn;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.RunReport;
import dev.windrow.WindrowException;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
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

/** Joins of files whose functions are lifted give what the same job gives with optimising off. */
class BatchJoinTest extends BehaviourTest {
    private static final int SALES = 24_000;

    @TempDir
    static Path files;

    record Sale(long id, int shop, Long buyer, String code, LocalDate day, BigDecimal price, long noise) {}

    record Place(String town, int floor) {}

    record Shop(long id, Long owner, String code, LocalDate opened, Place place, Optional<String> note) {}

    record Code(long shop, String code) {}

    @BeforeAll
    static void write() {
        Random random = new Random(13);
        List<Sale> sales = new ArrayList<>();
        for (int i = 0; i < SALES; i++) {
            sales.add(new Sale(
                    i,
                    i % 5 == 0 ? 7 : random.nextInt(400) - 50,
                    i % 97 == 0 ? null : (long) random.nextInt(300) << 40,
                    i % 89 == 0 ? null : "c\u00f6de " + random.nextInt(300),
                    LocalDate.of(2026, 1, 1).plusDays(i / 100),
                    i == SALES - 5 ? null : BigDecimal.valueOf(random.nextInt(10_000), 2),
                    random.nextLong()));
        }
        List<Shop> shops = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            shops.add(new Shop(
                    i % 170 - 20,
                    i % 70 == 0 ? null : (long) (i % 150) << 40,
                    i == 3 ? null : "c\u00f6de " + i % 180,
                    LocalDate.of(2026, 1, 1).plusDays(2 * i),
                    i % 11 == 0 ? null : new Place("town " + i % 6, i % 4),
                    i % 3 == 0 ? Optional.empty() : Optional.of("note " + i)));
        }
        try (Context writer = Engines.builder().build()) {
            writer.parallelize(sales, 6).write(files.resolve("sales"), Parquet.of(Sale.class));
            writer.parallelize(shops, 1).write(files.resolve("shops"), Parquet.of(Shop.class));
        }
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private static Pipe<Sale> sales(Context ctx) {
        return ctx.read(files.resolve("sales"), Parquet.of(Sale.class));
    }

    private static Pipe<Shop> shops(Context ctx) {
        return ctx.read(files.resolve("shops"), Parquet.of(Shop.class));
    }

    private <T> T plainly(Function<Context, T> job) {
        try (Context plain = Engines.builder(false, false, false).build()) {
            return job.apply(plain);
        }
    }

    private void sameInOrder(Function<Context, List<?>> job) {
        List<?> expected = plainly(job);
        assertThat(expected).isNotEmpty();
        assertThat(job.apply(ctx).equals(expected)).isTrue();
    }

    private void same(Function<Context, List<?>> job) {
        Map<Object, Integer> expected = counted(plainly(job));
        assertThat(expected).isNotEmpty();
        assertThat(counted(job.apply(ctx)).equals(expected)).isTrue();
    }

    private static Map<Object, Integer> counted(List<?> rows) {
        Map<Object, Integer> counts = new HashMap<>();
        rows.forEach(row -> counts.merge(row, 1, Integer::sum));
        return counts;
    }

    private long rowsShuffled() {
        return ctx.lastRun().stages().stream()
                .filter(RunReport.Stage::shuffles)
                .mapToLong(RunReport.Stage::rowsOut)
                .sum();
    }

    private <K> void copiesInOrder(Fn<Sale, K> left, Fn<Shop, K> right) {
        sameInOrder(c ->
                sales(c).groupBy(left).hashLeftJoin(shops(c).groupBy(right)).collect());
    }

    @Test
    void everyKindOfKeyGivesItsMatchesInOrder() {
        this.<Number>copiesInOrder(Sale::shop, Shop::id);
        copiesInOrder(Sale::buyer, Shop::owner);
        copiesInOrder(sale -> sale.buyer() == null ? null : (Long) (sale.buyer() >> 40), Shop::id);
        copiesInOrder(Sale::code, Shop::code);
        copiesInOrder(Sale::day, Shop::opened);
        copiesInOrder(sale -> new Code(sale.shop(), sale.code()), shop -> new Code(shop.id(), shop.code()));
        copiesInOrder(sale -> sale.id() + Long.MAX_VALUE - 100, shop -> shop.id() + Long.MIN_VALUE + 20);
    }

    @Test
    void numbersWithAndWithoutGapsAreFoundByBatchesAndByRows() {
        Counter calls = ctx.counter("calls");
        for (long step : new long[] {1, 3, 1L << 40}) {
            List<Long> ids =
                    LongStream.range(0, 120).map(id -> id * step).boxed().toList();
            // Few shops make a dictionary, and the other keys are plain numbers with nulls.
            List<Fn<Sale, Number>> keys = List.of(Sale::shop, Sale::buyer);
            for (Fn<Sale, Number> key : keys) {
                sameInOrder(c -> sales(c).groupBy(key, Sale::id)
                        .hashJoin(c.parallelize(ids).<Number>groupBy(id -> id))
                        .collect());
            }
            Fn<Sale, Long> sometimesNull = sale -> sale.code() == null ? null : (Long) (sale.id() % 150 - 9);
            sameInOrder(c -> sales(c).groupBy(sometimesNull, Sale::id)
                    .hashLeftJoin(c.parallelize(ids).groupBy(id -> id))
                    .collect());
            List<Long> opaque = sales(ctx)
                    .groupBy(Sale::id)
                    .hashJoin(ctx.parallelize(ids).groupBy(id -> id), (sale, id) -> {
                        calls.add(1);
                        return sale.id() + id;
                    })
                    .values()
                    .collect();
            assertThat(opaque)
                    .isEqualTo(ids.stream()
                            .filter(id -> id < SALES)
                            .map(id -> 2 * id)
                            .toList());
        }
    }

    @Test
    void aLargeTableFindsShortLongAndRecordKeys() {
        List<Fn<Sale, Object>> keys = List.of(
                sale -> sale.code() + sale.noise() % (sale.id() % 2 == 0 ? 999 : Long.MAX_VALUE),
                sale -> new Code(sale.id() / 9 * 9 + sale.shop() % 9, sale.code()));
        for (Fn<Sale, Object> key : keys) {
            sameInOrder(c -> sales(c).groupBy(key, Sale::id)
                    .hashLeftJoin(
                            sales(c).filter(sale -> sale.id() % 9 > 0).groupBy(key, Sale::id),
                            (id, other) ->
                                    id * SALES + other.map(found -> found + 1).orElse(0L))
                    .values()
                    .collect());
        }
    }

    @Test
    void storedRowsGoStraightIntoAFileOrATotal(@TempDir Path out) {
        Pipe<Sale> kept = sales(ctx).cache();
        assertThat(kept.count()).isEqualTo(SALES);
        // This sum wraps many times, in both directions.
        Object mean = plainly(c -> sales(c).aggregate(Aggregators.average(Sale::noise)));
        assertThat((Object) kept.aggregate(Aggregators.average(Sale::noise))).isEqualTo(mean);
        kept.repartition(3).write(out.resolve("dealt"), Parquet.of(Sale.class));
        List<Sale> written =
                ctx.read(out.resolve("dealt"), Parquet.of(Sale.class)).collect();
        assertThat(counted(written).equals(counted(plainly(c -> sales(c).collect()))))
                .isTrue();
    }

    @Test
    void aLongLimitEndsBeforeARowThatFails() {
        sameInOrder(c -> sales(c).filter(sale -> sale.id() % 3 > 0)
                .map(sale -> Pair.of(sale.code(), 1000 / (sale.id() - 9001)))
                .limit(6000)
                .collect());
    }

    @Test
    void everyKindOfJoinKeepsItsRows() {
        Function<Context, Keyed<Long, Sale>> large = c -> sales(c).groupBy(sale -> (long) sale.shop());
        Function<Context, Keyed<Long, Shop>> small = c -> shops(c).groupBy(Shop::id);
        same(c -> small.apply(c).join(large.apply(c)).collect());
        assertThat(rowsShuffled()).isEqualTo(200);
        same(c -> small.apply(c).rightJoin(large.apply(c)).collect());
        same(c -> large.apply(c).semiJoin(small.apply(c)).collect());
        same(c -> large.apply(c).antiJoin(small.apply(c)).collect());
        same(c -> large.apply(c)
                .leftJoin(small.apply(c).filter((id, shop) -> id > 999))
                .collect());
    }

    @Test
    void laterStepsReadTheFieldsOfBothSides() {
        for (long memory : new long[] {64 << 20, TINY_MEMORY}) {
            reopen(settings -> settings.memory(memory));
            same(c -> sales(c).filter(sale -> sale.price() != null)
                    .groupBy(sale -> (long) sale.shop())
                    .join(shops(c).groupBy(Shop::id))
                    .values()
                    .filter(both -> both.second().place() != null
                            && both.second().place().floor() < 3)
                    .groupBy(both -> both.first().code())
                    .leftJoin(shops(c).groupBy(Shop::code))
                    .values()
                    .groupBy(
                            all -> Pair.of(
                                    all.first().second().place().town(),
                                    all.second().isPresent()
                                            ? all.second().get().note().orElse("none")
                                            : "absent"),
                            all -> all.first().first().price())
                    .reduce(BigDecimal::add)
                    .collect());
        }
    }

    @Test
    void aKeyWithVeryManyMatchesGivesThemAll() {
        sameInOrder(c -> sales(c).filter(sale -> sale.id() < 4200)
                .groupBy(sale -> sale.id() < 1000 ? 0L : sale.id(), Sale::id)
                .hashJoin(shops(c).groupBy(shop -> shop.id() < 100 ? 0L : 4100L, Shop::id), (a, b) -> 1000 * a + b)
                .values()
                .collect());
    }

    /** One row in the middle of a batch has too many results for a slice, so the rest of that batch goes as rows. */
    @Test
    void slicesAndTheRowsAfterThemGiveEachMatchOnce() {
        List<Long> ids = LongStream.range(0, 640).boxed().toList();
        for (boolean stored : new boolean[] {false, true}) {
            same(c -> {
                Keyed<Long, Long> many = c.parallelize(ids).groupBy(id -> id < 600 ? -1 : id % 4);
                Pipe<Sale> first = sales(c).filter(sale -> sale.id() < 3000);
                return (stored ? first.cache() : first)
                        .groupBy(sale -> sale.id() == 2500 ? -1 : sale.id() % 5)
                        .hashLeftJoin(many, (sale, id) -> sale.id() * 1000 + id.orElse(999L))
                        .hashJoin(many, (both, id) -> both * 1000 + id)
                        .values()
                        .groupBy(all -> all / 1_000_000)
                        .reduce(Long::sum)
                        .collect();
            });
        }
    }

    @Test
    void matchesShareNothingThatCanChange() {
        List<Pair<Sale, int[]>> rows = sales(ctx)
                .filter(sale -> sale.id() < 2)
                .groupBy(sale -> 1)
                .hashJoin(ctx.parallelize(List.of(1)).groupBy(one -> one, one -> new int[] {one}))
                .values()
                .collect();
        assertThat(rows.get(0).second())
                .containsExactly(1)
                .isNotSameAs(rows.get(1).second());
    }

    @Test
    void failuresAreThoseOfTheRowJoin() {
        List<Function<Context, ?>> jobs = List.of(
                c -> sales(c).groupBy(sale -> (long) sale.shop())
                        .hashJoin(
                                shops(c).groupBy(Shop::id),
                                (sale, shop) -> shop.place().floor())
                        .values()
                        .count(),
                c -> sales(c).groupBy(sale -> (long) sale.shop())
                        .hashLeftJoin(shops(c).groupBy(Shop::id, Shop::place))
                        .values()
                        .count(),
                // The row without a price has no match, and lies in a file in which no row has one.
                c -> sales(c).filter(sale -> sale.price().signum() >= 0)
                        .groupBy(Sale::id)
                        .hashJoin(shops(c).groupBy(Shop::id))
                        .values()
                        .count());
        reopen(settings -> settings.threads(1));
        for (Function<Context, ?> job : jobs) {
            Throwable expected = catchThrowable(() -> plainly(job));
            assertThatThrownBy(() -> job.apply(ctx))
                    .isInstanceOf(WindrowException.class)
                    .hasMessageStartingWith(expected.getMessage()
                            .substring(0, expected.getMessage().indexOf("failed")));
        }
    }

    @Test
    void rowsThatCannotMatchAreNotShuffled() {
        sameInOrder(c -> shops(c).groupBy(Shop::id)
                .leftJoin(sales(c).groupBy(Sale::id))
                .toPipe()
                .limit(150)
                .map(row -> row)
                .collect());
        assertThat(rowsShuffled()).isEqualTo(200 + 150);
        same(c ->
                shops(c).groupBy(Shop::id).antiJoin(sales(c).groupBy(Sale::id)).collect());
        assertThat(rowsShuffled()).isEqualTo(200 + 150);
        sameInOrder(c -> sales(c).groupBy(Sale::code)
                .join(shops(c).filter(shop -> shop.id() < -10).groupBy(Shop::code))
                .toPipe()
                .limit(SALES)
                .map(row -> row)
                .collect());
        assertThat(rowsShuffled()).isLessThan(SALES / 5);
        same(c -> sales(c).groupBy(Sale::buyer)
                .rightJoin(shops(c).groupBy(Shop::owner))
                .collect());
    }

    @Test
    void aFilteredAggregateFiltersTheOtherSide() {
        sameInOrder(c -> sales(c).groupBy(Sale::id)
                .join(sales(c).groupBy(sale -> (long) sale.shop()).count().filter((shop, count) -> count > 1000))
                .toPipe()
                .limit(5)
                .map(row -> row)
                .collect());
        assertThat(ctx.lastRun().toString()).contains("drops rows whose keys the other side lacks");
    }

    private <K> long rowsReadToJoin(Fn<Sale, K> key, List<K> keys) {
        sameInOrder(c -> sales(c).groupBy(key)
                .hashJoin(c.parallelize(keys).filter(any -> true).groupBy(same -> same))
                .collect());
        List<RunReport.Stage> stages = ctx.lastRun().stages();
        return stages.get(stages.size() - 1).rowsIn();
    }

    @Test
    void theScanSkipsWhatNoKeyCanMatch() {
        assertThat(rowsReadToJoin(Sale::id, List.of(5L, SALES - 1L))).isLessThan(SALES / 2);
        assertThat(rowsReadToJoin(Sale::day, List.of(LocalDate.of(2026, 2, 1)))).isLessThan(SALES / 2);
        rowsReadToJoin(Sale::buyer, Arrays.asList(null, -1L));
        rowsReadToJoin(Sale::code, Arrays.asList((String) null));
        this.<Object>rowsReadToJoin(Sale::code, Arrays.asList(5L, null));
        this.<Object>rowsReadToJoin(Sale::buyer, Arrays.asList("5", null));
        this.<Object>rowsReadToJoin(Sale::shop, List.of(7L, "7", (short) 9));
        // Too many to list, so the scan is given their range.
        List<Long> many = LongStream.range(-20_000, 10).boxed().toList();
        sameInOrder(c -> sales(c).groupBy(Sale::id)
                .hashJoin(c.parallelize(many).filter(any -> true).groupBy(same -> same))
                .collect());
        assertThat(ctx.lastRun().toString()).contains("skipped");
    }

    @Test
    void aFunctionWithEffectsStillSeesEveryRow() {
        Counter seen = ctx.counter("seen");
        long matches = sales(ctx)
                .groupBy(sale -> {
                    seen.add(1);
                    return sale.id();
                })
                .join(shops(ctx).groupBy(Shop::id))
                .values()
                .count();
        assertThat(matches).isEqualTo(160);
        assertThat(ctx.lastRun().counters()).containsEntry("seen", (long) SALES);
    }

    @Test
    void theLargerFileIsCopiedIfItsFilterLeavesLittle() {
        List<Long> ids = LongStream.range(0, SALES / 2).boxed().toList();
        same(c -> sales(c).filter(sale -> sale.shop() == 9 && sale.id() > 10 && sale.noise() > 0)
                .groupBy(Sale::id)
                .join(c.parallelize(ids).groupBy(id -> id))
                .collect());
        assertThat(rowsShuffled()).isLessThan(100);
    }

    @Test
    void theOrderIsTheSameWithAnyThreadsAndMemory() {
        Function<Context, List<?>> job = c -> shops(c).groupBy(Shop::id)
                .leftJoin(sales(c).groupBy(sale -> (long) sale.shop()))
                .join(shops(c).groupBy(Shop::id))
                .collect();
        same(job);
        List<?> expected = job.apply(ctx);
        reopen(settings -> settings.threads(3).memory(TINY_MEMORY));
        assertThat(job.apply(ctx).equals(expected)).isTrue();
    }
}
