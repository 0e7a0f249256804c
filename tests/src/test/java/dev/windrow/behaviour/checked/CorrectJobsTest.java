package dev.windrow.behaviour.checked;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.DoFn;
import dev.windrow.Emitter;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.aggregate.Semigroups;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.io.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@EmbeddedOnly
class CorrectJobsTest extends CheckedTest {
    private static final AtomicLong CALLS = new AtomicLong();

    record Total(String key, double sum, float single, BigDecimal product) {}

    static final class ByteCount implements DoFn<InputStream, Long> {
        private long bytes;

        @Override
        public void process(InputStream input, Emitter<Long> out) throws IOException {
            bytes += input.readAllBytes().length;
        }

        @Override
        public void finish(Emitter<Long> out) {
            out.emit(bytes);
            bytes = 0;
        }
    }

    @Test
    void tasksRunTwiceAndSpillButCountAndWriteOnce() throws IOException {
        CALLS.set(0);
        Counter seen = ctx.counter("seen");
        Counter merged = ctx.counter("merged");
        ctx.range(100)
                .map(n -> {
                    CALLS.incrementAndGet();
                    seen.add(1);
                    return n;
                })
                .groupBy(n -> n % 2)
                .reduce((a, b) -> {
                    merged.add(1);
                    return a + b;
                })
                .map((key, sum) -> key + " " + sum)
                .write(directory.resolve("sums.txt"), Text.lines());

        assertThat(List.of(CALLS.get(), seen.value(), merged.value())).containsExactly(200L, 100L, 98L);
        assertThat(ctx.lastRun().spilledBytes()).isPositive();
        assertThat(Files.readAllLines(directory.resolve("sums.txt"))).containsExactlyInAnyOrder("0 2450", "1 2500");
        assertThat(directory.toFile().list()).containsExactly("sums.txt");
    }

    @Test
    void onlyOrdersThatAreNotPromisedChange() {
        List<Long> ascending = LongStream.range(0, 20).boxed().toList();
        Grouped<Integer, Long> group = ctx.parallelize(ascending, 1).groupBy(n -> 0);

        assertThat(group.toList().lookup(0).get(0)).isNotEqualTo(ascending).hasSameElementsAs(ascending);
        assertThat(group.aggregate(Aggregators.toList()).lookup(0).get(0))
                .isNotEqualTo(ascending)
                .hasSameElementsAs(ascending);
        assertThat(group.head().lookup(0)).doesNotContain(0L);
        assertThat(group.sortBy(n -> n / 5).toList().lookup(0).get(0)).isEqualTo(ascending);
        Keyed<Integer, Long> cached = group.sortBy(n -> n).cache();
        for (int action = 0; action < 2; action++) {
            assertThat(cached.toList().lookup(0).get(0)).isEqualTo(ascending);
        }
        try (Context plain = builder().checked(false).build()) {
            assertThat(keys(ctx)).isNotEqualTo(keys(plain)).hasSameElementsAs(keys(plain));
        }
    }

    private static List<Long> keys(Context context) {
        return context.range(0, 20, 1, 1).distinct().collect();
    }

    @Test
    void orderedValuesNeedNoLaws() {
        Pipe<String> letters = ctx.parallelize(List.of("a", "b", "c", "d"), 3);

        assertThat(letters.reduce(String::concat)).contains("abcd");
        assertThat(letters.groupBy(letter -> 0)
                        .sortBy(letter -> letter)
                        .reduce((a, b) -> "(" + a + b + ")")
                        .lookup(0))
                .containsExactly("(((ab)c)d)");
    }

    @Test
    void roundingIsAllowedAndKeysAreNotMixed() {
        Random random = new Random(1);
        List<Total> terms = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            double term = i % 7 < 2 ? (i % 7 - 0.5) * 1e17 : random.nextGaussian();
            terms.add(new Total("key" + i % 3, term, (float) term, BigDecimal.valueOf(1 + random.nextDouble())));
        }

        Keyed<String, Total> totals = ctx.parallelize(terms, 4)
                .groupBy(Total::key)
                .reduce((a, b) -> new Total(
                        a.key(),
                        a.sum() + b.sum(),
                        a.single() + b.single(),
                        a.product().multiply(b.product(), MathContext.DECIMAL64)));

        assertThat(totals.toMap())
                .hasSize(3)
                .allSatisfy((key, total) -> assertThat(total.key()).isEqualTo(key));
    }

    @Test
    void aggregatorsMayGatherAndChangeTheirArguments() {
        Aggregator<Long, List<Long>> gather = Aggregator.of(
                () -> new ArrayList<Long>(),
                (list, n) -> {
                    list.add(n);
                    return list;
                },
                (list, more) -> {
                    list.addAll(more);
                    return list;
                },
                list -> list);
        Grouped<Integer, Long> group = ctx.range(0, 6, 1, 2).groupBy(n -> 0);

        assertThat(group.aggregate(gather).lookup(0).get(0)).containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L, 5L);
        assertThat(group.aggregate(Aggregators.minBy(n -> n / 2)).lookup(0).get(0))
                .isLessThan(2L);
    }

    @Test
    void aDoFnMayHaveStateAndValuesBetweenStepsNeedNoCodec() {
        Pipe<Long> sizes = ctx.range(0, 100, 1, 4)
                .map(n -> new ByteArrayInputStream(new byte[2]))
                .parallelDo(ByteCount::new);

        assertThat(sizes.reduce(Long::sum)).contains(200L);
    }

    @Test
    void aMinimumOrMaximumMayKeepEitherOfATie() {
        record Bale(long id, long kilos) {}
        Grouped<Integer, Bale> bales = ctx.range(12).groupBy(n -> 0, n -> new Bale(n, n / 4));
        Semigroup<Bale> heaviest = Semigroups.max(Ordering.by(Bale::kilos));

        for (Keyed<Integer, Bale> chosen : List.of(
                bales.reduce((a, b) -> a.kilos() >= b.kilos() ? a : b),
                bales.reduce((a, b) -> a.kilos() > b.kilos() ? a : b),
                bales.aggregate(Aggregators.maxBy(Bale::kilos)),
                bales.sum(heaviest),
                bales.mapValues(bale -> Pair.of(bale, 1L))
                        .sum(Semigroups.pairs(heaviest, Semigroups.longs()))
                        .mapValues(Pair::first),
                bales.mapValues(bale -> Map.of("hay", bale))
                        .sum(Semigroups.maps(heaviest))
                        .mapValues(byCrop -> byCrop.get("hay")))) {
            assertThat(chosen.lookup(0)).extracting(Bale::kilos).containsExactly(2L);
        }
    }
}
