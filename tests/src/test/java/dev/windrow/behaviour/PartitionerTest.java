package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.keyed;
import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Data.partitionsOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Grouped;
import dev.windrow.HashPartitioner;
import dev.windrow.Keyed;
import dev.windrow.Pair;
import dev.windrow.Partitioner;
import dev.windrow.RangePartitioner;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where keys are placed, and what is known of it without running a job. */
class PartitionerTest extends BehaviourTest {
    private record Modulo(int numPartitions) implements Partitioner {
        @Override
        public int getPartition(Object key) {
            return Math.floorMod(((Number) key).longValue(), numPartitions);
        }
    }

    private Grouped<Long, Long> unplaced(int partitions) {
        return ctx.range(0, 200, 1, partitions).groupBy(n -> n % 50);
    }

    private Grouped<Long, Long> placed(int partitions) {
        return unplaced(1).partitionBy(new Modulo(partitions));
    }

    private static void assertHonoured(Keyed<Long, ?> keyed, long rows) {
        Partitioner partitioner = keyed.partitioner().orElseThrow();
        List<List<Long>> partitions = partitionsOf(keyed.keys());

        assertThat(partitions).hasSize(partitioner.numPartitions()).hasSize(keyed.numPartitions());
        assertThat(partitions.stream().mapToLong(List::size).sum()).isEqualTo(rows);
        for (int index = 0; index < partitions.size(); index++) {
            assertThat(partitions.get(index).stream().map(partitioner::getPartition))
                    .isSubsetOf(index);
        }
    }

    @Test
    void aFreshGroupByHasNoPartitionerAndItsInputsCount() {
        assertThat(unplaced(5).partitioner()).isEmpty();
        assertThat(unplaced(5).mapValues(n -> n).numPartitions()).isEqualTo(5);
        assertThat(unplaced(5).count().partitioner()).contains(new HashPartitioner(5));
        assertThat(placed(3).toPipe().groupBy(Pair::first).partitioner()).isEmpty();
    }

    @Test
    void theLayoutSurvivesOperationsThatKeepKeys() {
        Keyed<Long, Long> result = placed(3)
                .filterKeys(key -> key < 40)
                .sortBy(n -> n)
                .take(2)
                .mapValues(n -> n)
                .cache()
                .hashJoin(unplaced(9))
                .count();

        assertThat(result.partitioner()).contains(new Modulo(3));
        assertHonoured(result, 40);
    }

    @Test
    void thePartitionerIsHonouredWhereverItCanBeSeen() {
        Grouped<Long, Long> large = ctx.range(0, 10_000, 1, 5).groupBy(n -> n % 50);

        assertHonoured(unplaced(2).withReducers(7), 200);
        assertHonoured(unplaced(2).count().withReducers(300), 50);
        assertHonoured(unplaced(2).count().partitionBy(3, key -> (int) (key % 3)), 50);
        assertHonoured(large.join(ctx.range(5).groupBy(n -> n)), 1000);
        assertHonoured(placed(3).count().union(placed(3)), 250);
    }

    @Test
    void aUnionKeepsOnlyAPartitionerThatAllItsInputsShare() {
        assertThat(placed(3).union(placed(3)).partitioner()).contains(new Modulo(3));
        assertThat(placed(3).union(ctx.<Long>empty().groupBy(n -> n)).partitioner())
                .contains(new Modulo(3));
        assertThat(placed(3).union(placed(4)).partitioner()).isEmpty();
        assertThat(partitionsOf(placed(3).union(placed(4)).keys())).hasSize(7);
    }

    @Test
    void theDefaultPartitionerReusesOneWithinAnOrderOfMagnitude() {
        for (int count : new int[] {1, 4, 5, 10, 11}) {
            assertThat(Partitioner.defaultPartitioner(placed(count), unplaced(10 * count - 1)))
                    .isEqualTo(new Modulo(count));
            assertThat(Partitioner.defaultPartitioner(placed(count), unplaced(10 * count)))
                    .isEqualTo(new HashPartitioner(10 * count));
        }
    }

    @Test
    void theDefaultPartitionerTakesTheLargestAndTheFirstOfATie() {
        assertThat(Partitioner.defaultPartitioner(placed(2), placed(6), placed(3)))
                .isEqualTo(new Modulo(6));
        assertThat(Partitioner.defaultPartitioner(placed(6), unplaced(1).withReducers(6)))
                .isEqualTo(new Modulo(6));
        assertThat(Partitioner.defaultPartitioner(unplaced(3), unplaced(8))).isEqualTo(new HashPartitioner(8));
        assertThat(Partitioner.defaultPartitioner(ctx.empty().groupBy(row -> row)))
                .isEqualTo(new HashPartitioner(0));
    }

    @Test
    void theDefaultPartitionerFollowsTheDefaultParallelismAndSoDoJoins() {
        reopen(builder -> builder.defaultParallelism(4));

        assertThat(Partitioner.defaultPartitioner(unplaced(1000))).isEqualTo(new HashPartitioner(4));
        assertThat(Partitioner.defaultPartitioner(placed(3), unplaced(1000))).isEqualTo(new HashPartitioner(4));
        assertThat(unplaced(1000).join(placed(4)).partitioner()).contains(new Modulo(4));
        assertHonoured(unplaced(1000).join(placed(3)), 800);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rangesAreOrderedAndBalancedOnUnevenInput(boolean ascending) {
        Grouped<Long, Long> uneven = ctx.range(0, 18_000, 1, 1)
                .union(ctx.range(18_000, 20_000, 1, 30))
                .groupBy(n -> n * n);
        List<List<Long>> partitions = new ArrayList<>(partitionsOf(
                uneven.partitionBy(RangePartitioner.of(4, uneven, ascending)).values()));
        if (!ascending) {
            Collections.reverse(partitions);
        }

        assertThat(partitions)
                .hasSize(4)
                .allSatisfy(partition -> assertThat(partition).hasSizeBetween(4000, 6000));
        assertThat(partitions.stream()
                        .flatMap(partition -> partition.stream().sorted())
                        .toList())
                .isEqualTo(numbers(0, 20_000));
    }

    @Test
    void rangesOfFewKeysOrNone() {
        Grouped<Long, Long> few = ctx.range(90).groupBy(n -> n % 3);
        Grouped<Long, Long> none = ctx.range(0).groupBy(n -> n);

        assertHonoured(few.partitionBy(RangePartitioner.of(22, few)), 90);
        assertHonoured(few.partitionBy(RangePartitioner.of(3, none)), 90);
        assertThat(RangePartitioner.of(22, few).bounds()).containsExactly(0L, 1L);
    }

    @Test
    void aDominantKeyDoesNotTakeTheKeysBelowItIntoItsRange() {
        Grouped<Long, Long> skewed = ctx.range(10_000).groupBy(n -> Math.min(n, 4000));

        assertThat(partitionsOf(
                        skewed.partitionBy(RangePartitioner.of(2, skewed)).keys()))
                .extracting(List::size)
                .containsExactly(4000, 6000);
    }

    @Test
    void rangeBoundsAreSampledAtFirstUseAndNotCounted() {
        Counter calls = ctx.counter("calls");
        Grouped<Long, Long> grouped = ctx.range(1000).groupBy(n -> {
            calls.add(1);
            return n;
        });

        assertThat(RangePartitioner.of(3, grouped))
                .isEqualTo(RangePartitioner.of(3, grouped))
                .isNotEqualTo(RangePartitioner.of(3, grouped, false));
        assertThat(grouped.partitionBy(RangePartitioner.of(3, grouped)).keys().count())
                .isEqualTo(1000);
        assertThat(calls.value()).isEqualTo(1000);
    }

    @Test
    void askingAboutALayoutRunsNoJob() {
        Grouped<Long, Long> failing = ctx.range(10).groupBy(n -> n / 0);
        Keyed<Long, Long> ranged =
                failing.partitionBy(RangePartitioner.of(3, failing)).count();

        assertThat(ranged.numPartitions()).isEqualTo(3);
        assertThat(ranged.partitioner()).containsInstanceOf(RangePartitioner.class);
        assertThat(ranged.keys().sortBy(n -> n).zipWithIndex().limit(2).explain())
                .contains("RangePartitioner(3)");
        assertThatJobFails(ranged::collect).hasCauseInstanceOf(ArithmeticException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 3})
    void anIndexOutOfRangeIsAClearError(int index) {
        assertThatJobFails(keyed(ctx, "a1").partitionBy(3, key -> index)::collect)
                .hasMessageContainingAll(
                        "partitionBy at PartitionerTest.java:", "partition " + index, "key a", "0 to 2");
    }

    @Test
    void aPartitionerSeesOneFormOfEachKey() {
        List<Object> keys = List.of(new BigDecimal("2.5"), new BigDecimal("2.50"), 0.0, -0.0, -7, -7L);
        Keyed<Object, Long> counts = ctx.parallelize(keys)
                .groupBy(key -> key)
                .partitionBy(97, key -> Math.floorMod(key.hashCode(), 97))
                .count();

        assertThat(counts.values().collect()).containsExactly(2L, 2L, 2L);
        assertThat(partitionsOf(ctx.parallelize(List.of(1, 2, 3))
                        .groupBy(n -> n)
                        .partitionBy(2, n -> n % 2)
                        .count()
                        .keys()))
                .extracting(List::size)
                .containsExactly(1, 2);
    }

    @Test
    void aKeysPartitionDoesNotDependOnTheKeysBeforeIt() {
        Pair<String, Integer> usual = Pair.of("usual", -7);
        Keyed<Pair<String, Integer>, Long> counts = ctx.range(1)
                .flatMap(unused -> List.of(usual, Pair.of("special", 1), usual))
                .groupBy(key -> key)
                .partitionBy(
                        97, key -> key.first().equals("special") ? key.second() : Math.floorMod(key.hashCode(), 97))
                .reduceGroup((key, values) -> (long) listOf(values).size());

        assertThat(counts.values().collect()).containsExactlyInAnyOrder(2L, 1L);
    }
}
