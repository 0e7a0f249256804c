package dev.windrow.behaviour.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.MinHash;
import dev.windrow.behaviour.BehaviourTest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EstimatesTest extends BehaviourTest {
    @Test
    void distinctCountsAreExactWhenSmallAndUnbiasedWhenLarge() {
        assertThat(ctx.range(5000).aggregate(Aggregators.approximateDistinct(x -> x % 1024)))
                .isEqualTo(1024);
        for (int size : new int[] {1500, 40_000}) {
            List<Double> errors = ctx.range(40L * size)
                    .groupBy(x -> x / size)
                    .aggregate(Aggregators.approximateDistinct(x -> x))
                    .map((key, estimate) -> (double) estimate / size - 1)
                    .collect();
            assertThat(errors).hasSize(40).allMatch(error -> Math.abs(error) < 0.03);
            assertThat(errors.stream().mapToDouble(error -> error).sum() / 40).isCloseTo(0, within(0.004));
            assertThat(Math.sqrt(
                            errors.stream().mapToDouble(error -> error * error).sum() / 40))
                    .isLessThan(0.01);
        }
        assertThat(ctx.range(1_000_000).aggregate(Aggregators.approximateDistinct(x -> "user" + x)))
                .isCloseTo(1_000_000, withinPercentage(2.1));
    }

    @Test
    void quantilesOfFewNumbersAreExact() {
        assertThat(ctx.range(1, 101).aggregate(Aggregators.approximateQuantiles(x -> x, 0, 0.07, 0.5, 0.505, 1)))
                .containsExactly(1.0, 7.0, 50.0, 51.0, 100.0);
        List<Double> odd = List.of(Double.NaN, 0.0, Double.POSITIVE_INFINITY, -1.0, Double.NEGATIVE_INFINITY);
        assertThat(ctx.parallelize(odd, 2).aggregate(Aggregators.approximateQuantiles(x -> x, 0.2, 0.4, 0.6, 0.8, 1)))
                .isEqualTo(odd.stream().sorted().toList());
    }

    @Test
    void quantilesKeepTheirBoundOverAnyRange() {
        Random random = new Random(1);
        List<Double> wide = random.doubles(20_000)
                .map(x -> random.nextGaussian() * Math.exp(40 * x))
                .boxed()
                .toList();
        List<Double> timestamps =
                random.doubles(20_000, 1.7e12, 1.7e12 + 1e6).boxed().toList();
        double[] fractions = LongStream.rangeClosed(0, 100)
                .mapToDouble(percent -> percent / 100.0)
                .toArray();
        for (List<Double> numbers : List.of(wide, timestamps)) {
            List<Double> sorted = numbers.stream().sorted().toList();
            List<Double> found =
                    ctx.parallelize(numbers, 5).aggregate(Aggregators.approximateQuantiles(x -> x, fractions));
            for (int percent = 0; percent <= 100; percent++) {
                double exact = sorted.get(Math.max(0, 200 * percent - 1));
                double bound = percent % 100 == 0 ? 0 : numbers == wide ? 0.004 * Math.abs(exact) : 1e6 / 1000;
                assertThat(found.get(percent)).isBetween(exact - bound, exact);
            }
        }
    }

    @Test
    void samplesAreUniformOverRepeatedValuesAndIndependentBetweenKeys() {
        Keyed<Long, List<Long>> samples = sampled(1);
        Map<Long, List<Long>> byKey = samples.toMap();
        Map<Long, Long> drawn = samples.values()
                .flatMap(sample -> sample)
                .groupBy(x -> x)
                .count()
                .toMap();
        // Each of 4,000 keys draws 2 of 0, 1, 2, 3, 3, 3, 3, 3, 3, 3.
        assertThat(byKey.values())
                .allMatch(sample -> sample.size() == 2
                        && (sample.get(0) == 3 || !sample.get(0).equals(sample.get(1))));
        for (long value = 0; value <= 3; value++) {
            assertThat(drawn.get(value)).isCloseTo(value == 3 ? 5600 : 800, within(160L));
        }
        assertThat(sampled(2).toMap()).isNotEqualTo(byKey);
        reopen(builder -> builder.memory(TINY_MEMORY).threads(3));
        assertThat(sampled(1).toMap()).isEqualTo(byKey);
    }

    private Keyed<Long, List<Long>> sampled(long seed) {
        return ctx.range(0, 40_000, 1, 6)
                .groupBy(x -> x % 4000, x -> Math.min(3, x / 4000))
                .aggregate(Aggregators.sample(2, seed));
    }

    @Test
    void aSampleAfterAShuffleDoesNotDependOnMemory() {
        List<Object> roomy = sampledAfterAShuffle();
        reopen(builder -> builder.memory(TINY_MEMORY).threads(3));
        assertThat(sampledAfterAShuffle()).isEqualTo(roomy);
    }

    private List<Object> sampledAfterAShuffle() {
        Pipe<Long> shuffled = ctx.range(0, 20_000, 1, 4).distinct();
        return List.of(
                shuffled.aggregate(Aggregators.<Long>sample(5, 1)),
                shuffled.groupBy(x -> x % 3)
                        .aggregate(Aggregators.<Long>sample(5, 1))
                        .toMap());
    }

    @Test
    void signaturesEstimateSimilarityAndBandsFindIt() {
        Map<Long, MinHash> signatures = ctx.parallelize(List.of(0L, 50L, 500L, 5000L))
                .groupBy(start -> start)
                .flatMapValues(
                        start -> LongStream.range(start, start + 1000).boxed().toList())
                .aggregate(Aggregators.minHash(512, 7))
                .toMap();
        MinHash base = signatures.get(0L);
        assertThat(base.similarity(signatures.get(50L))).isCloseTo(950 / 1050.0, within(0.04));
        assertThat(base.similarity(signatures.get(500L))).isCloseTo(1 / 3.0, within(0.07));
        assertThat(base.similarity(signatures.get(5000L))).isZero();
        assertThat(base.bands(32))
                .containsAnyElementsOf(signatures.get(50L).bands(32))
                .doesNotContainAnyElementsOf(signatures.get(500L).bands(32));
        assertThat(ctx.range(3000).map(x -> (int) (x % 1000)).aggregate(Aggregators.minHash(512, 7)))
                .isEqualTo(base);
        assertThatIllegalArgumentException().isThrownBy(() -> base.bands(5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> base.similarity(ctx.range(1).aggregate(Aggregators.minHash(512, 8))));
    }
}
