package dev.windrow.internal.aggregation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.windrow.Fn2;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.aggregate.Semigroups;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.codec.serial.ClosureSerializer;
import dev.windrow.internal.compiler.AggregationCompiler;
import dev.windrow.internal.compiler.CopyingSpecializer;
import dev.windrow.internal.stage.Aggregation;
import dev.windrow.internal.stage.TypedAggregation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A job cannot choose where partial results are cut, so these cut them at random and merge them as a random tree. */
class PartialResultsTest {
    private final Codecs codecs = CodecRegistry.standard();

    private Accumulators open(Aggregation aggregation, boolean hot) {
        Accumulators state = new AggregationCompiler(
                        codecs.newCoder(), hot ? CopyingSpecializer.ALWAYS : Specializer.NONE)
                .compile(aggregation);
        state.grow(3);
        return state;
    }

    private Accumulators fold(Aggregation aggregation, List<?> values, int depth, Random random) throws Exception {
        Accumulators state = open(aggregation, random.nextBoolean());
        if (depth == 0 || values.size() < 2) {
            state.start(2, values.get(0));
            for (Object value : values.subList(1, values.size())) {
                state.add(2, value);
            }
            return state;
        }
        int cut = random.nextInt(4) == 0 ? 1 : 1 + random.nextInt(values.size() - 1);
        ByteWriter out = new ByteWriter(1);
        fold(aggregation, values.subList(0, cut), depth - 1, random).write(2, out);
        fold(aggregation, values.subList(cut, values.size()), depth - 1, random).write(2, out);
        ByteReader in = new ByteReader().reset(out.toByteArray(), 0);
        state.startFrom(2, in);
        state.merge(2, in);
        assertThat(in.position()).isEqualTo(out.position());
        return state;
    }

    /** The result without cuts, and then with more and more of them. */
    private List<Object> results(Aggregation aggregation, List<?> values) throws Exception {
        List<Object> results = new ArrayList<>();
        for (int seed = 0; seed < 12; seed++) {
            results.add(fold(aggregation, values, seed / 2, new Random(seed)).finish(2));
        }
        return results;
    }

    private <T> List<Object> results(Aggregator<? super T, ?> aggregator, List<T> values) throws Exception {
        // As on a cluster, the aggregation travels before it runs.
        byte[] sent = ClosureSerializer.write(TypedAggregation.of(aggregator).aggregation(), codecs);
        return results(
                (Aggregation) ClosureSerializer.read(
                        sent, CodecRegistry.standard(getClass().getClassLoader())),
                values);
    }

    private static List<Long> longs(int count, long bound) {
        return new Random(count).longs(count, -bound, bound).boxed().toList();
    }

    @Test
    void exactResultsAndSketchesDoNotDependOnTheCuts() throws Exception {
        List<Aggregator<Long, ?>> aggregators = List.of(
                Aggregators.count(x -> x % 3 == 0),
                Aggregators.sumLong(x -> x),
                Aggregator.of(() -> 0L, (bits, x) -> bits ^ x, (left, right) -> left ^ right, bits -> bits),
                Aggregators.sum(Semigroups.longs()),
                Aggregators.sumDecimal(x -> BigDecimal.valueOf(x, (int) (x & 3))),
                Aggregators.average(x -> x << 32),
                Aggregators.filtering((Long x) -> x % 5 == 0, Aggregators.<Long>maxBy(x -> x % 7)),
                Aggregators.min((Long x) -> x * 0.5),
                Aggregators.<Long>toList(),
                Aggregators.<Long>toSet().andThen(ArrayList::new),
                Aggregators.countDistinct(x -> x / 3),
                Aggregators.approximateDistinct(x -> x),
                Aggregators.approximateQuantiles(x -> x, 0, 0.01, 0.5, 0.99, 1),
                Aggregators.approximateQuantiles(x -> 1e12 + x, 0, 0.01, 0.5, 0.99, 1),
                Aggregators.minHash(16, 1),
                Aggregators.mapping(x -> x + " ", Aggregators.sum(Semigroups.strings())),
                Aggregators.zip(Aggregators.count(), Aggregators.<Long>maxBy(x -> x), Pair::of));
        for (int count : new int[] {40, 1024, 1025, 2049, 6000}) {
            for (Aggregator<Long, ?> aggregator : aggregators) {
                List<Object> results = results(aggregator, longs(count, 1 << 30));
                assertThat(results)
                        .as("aggregator %d", aggregators.indexOf(aggregator))
                        .containsOnly(results.get(0));
            }
        }
    }

    @Test
    void sumsSurviveOverflowOnTheWay() throws Exception {
        long most = Long.MAX_VALUE;
        assertThat(results(Aggregators.sumLong(x -> x), List.of(most, most, most, 5L, -most, -most, -most)))
                .containsOnly(5L);
        double huge = Double.MAX_VALUE;
        Aggregator<Double, Double> sum = Aggregators.sumDouble(x -> x);
        assertThat(results(sum, List.of(huge, huge, 2.5, -huge, -huge))).containsOnly(2.5);
        assertThat(results(sum, List.of(1e100, 1.0, 1.0, -1e100, 1.0))).containsOnly(3.0);
        assertThat(results(sum, List.of(-huge, -huge, Double.POSITIVE_INFINITY, 1.0)))
                .containsOnly(Double.POSITIVE_INFINITY);
        assertThat(results(sum, List.of(Double.NEGATIVE_INFINITY, 1.0, Double.POSITIVE_INFINITY)))
                .containsOnly(Double.NaN);
        assertThat(results(Aggregators.average(x -> x), List.of(huge, huge, huge, huge)))
                .containsOnly(huge);
    }

    @Test
    void varianceKeepsItsDigitsUnderALargeOffset() throws Exception {
        List<Long> values = LongStream.range(0, 1001).boxed().toList();
        assertThat(results(Aggregators.variance(x -> 1e15 + x), values))
                .allSatisfy(variance ->
                        assertThat((Double) variance).isCloseTo(1001 * 1002 / 12.0, withinPercentage(1e-10)));
        assertThat(results(Aggregators.variance(x -> x), List.of(1.0, Double.POSITIVE_INFINITY, 2.0)))
                .containsOnly(Double.NaN);
    }

    @Test
    void theSmallestAreThoseOfAStableSort() throws Exception {
        List<Long> values = longs(500, 1000);
        for (int k : new int[] {0, 1, 7, 499, Integer.MAX_VALUE}) {
            assertThat(results(Aggregators.smallest(k, Ordering.<Long>by(x -> x & 15)), values))
                    .containsOnly(values.stream()
                            .sorted(Comparator.comparing(x -> x & 15))
                            .limit(k)
                            .toList());
        }
    }

    @Test
    void aReductionMayChangeClassAtAnyPoint() throws Exception {
        Fn2<Object, Object, Object> last = (left, right) -> right;
        Fn2<Object, Object, Object> first = (left, right) -> left;
        List<Object> kinds = Arrays.asList(Long.MIN_VALUE, -7, -0.0, "text", null);
        for (Object before : kinds) {
            for (Object after : kinds) {
                List<Object> values = Arrays.asList(before, before, before, after, after);
                assertThat(results(new Aggregation.Reduce(last), values)).containsOnly(after);
                assertThat(results(new Aggregation.Reduce(first), values)).containsOnly(before);
                assertThat(results(Aggregation.Simple.FIRST, values)).containsOnly(before);
            }
        }
    }

    @Test
    void otherSlotsSurviveAChangeOfClass() throws Exception {
        Fn2<Object, Object, Object> join = (left, right) -> left + "" + right;
        Accumulators state = open(new Aggregation.Reduce(join), true);
        state.start(0, 1);
        state.start(1, 2);
        state.add(1, 3);
        state.grow(8);
        state.start(7, 4L);
        assertThat(Arrays.asList(state.finish(0), state.finish(1), state.finish(7)))
                .containsExactly(1, "23", 4L);
    }

    @Test
    void bulkSumsComeInBoundedBatchesAndInOrder() throws Exception {
        List<Integer> batches = new ArrayList<>();
        Semigroup<Long> lastOfARun = new Semigroup<>() {
            @Override
            public Long plus(Long left, Long right) {
                throw new AssertionError();
            }

            @Override
            public Long sumAll(Iterator<Long> values) {
                List<Long> batch = new ArrayList<>();
                values.forEachRemaining(batch::add);
                assertThat(batch).isSorted();
                batches.add(batch.size());
                return batch.get(batch.size() - 1);
            }
        };
        assertThat(results(
                        Aggregation.sum(lastOfARun),
                        LongStream.range(0, 5000).boxed().toList()))
                .containsOnly(4999L);
        assertThat(batches).allMatch(size -> size < 1000).anyMatch(size -> size > 100);
    }

    @Test
    void largeAccumulatorsAmongManySmallOnesStayWeighed() throws Exception {
        Accumulators state = open(TypedAggregation.of(Aggregators.toList()).aggregation(), false);
        Accumulators.Meter meter = new Accumulators.Meter();
        state.weighOn(meter);
        state.grow(10_000);
        for (int slot = 0; slot < 10_000; slot++) {
            state.start(slot, "");
        }
        long before = meter.bytes();
        for (int slot : new int[] {3, 7777}) {
            state.add(slot, new byte[5_000_000]);
        }
        for (int slot = 0; slot < 100; slot++) {
            state.add(slot, "");
        }
        // A list has a quarter to spare, in an array that may have just doubled.
        assertThat(meter.bytes() - before).isBetween(9_000_000L, 26_000_000L);
    }
}
