package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Data.partitionsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Pipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists, ranges and unions of them. */
class SourcesTest extends BehaviourTest {
    @Test
    void emptyHasNoRowsAndNoPartitions() {
        Pipe<String> empty = ctx.empty();

        assertThat(empty.numPartitions()).isZero();
        assertThat(empty.count()).isZero();
        assertThat(empty.first()).isEmpty();
        assertThat(empty.reduce(String::concat)).isEmpty();
        assertThat(partitionsOf(empty)).isEmpty();
        assertThat(empty.sortBy(String::length)
                        .distinct()
                        .zipWithIndex()
                        .limit(3)
                        .collect())
                .isEmpty();
        assertThat(empty.groupBy(String::length)
                        .join(empty.groupBy(String::length))
                        .count()
                        .lookup(1))
                .isEmpty();
        assertThat(partitionsOf(empty.repartition(2))).containsExactly(List.of(), List.of());
    }

    @Test
    void slicesAreCutAsSparkCutsThem() {
        assertThat(partitionsOf(ctx.parallelize(numbers(0, 10), 3)))
                .containsExactly(numbers(0, 3), numbers(3, 6), numbers(6, 10));
        assertThat(partitionsOf(ctx.range(0, 10, 1, 3))).containsExactly(numbers(0, 3), numbers(3, 6), numbers(6, 10));
        assertThat(partitionsOf(ctx.parallelize(List.of("a", "b"), 4)))
                .containsExactly(List.of(), List.of("a"), List.of(), List.of("b"));
    }

    @Test
    void aListIsTakenAsItIsAtTheCall() {
        int[] element = {1};
        List<int[]> list = new ArrayList<>(Arrays.asList(element, null));
        Pipe<int[]> pipe = ctx.parallelize(list);
        element[0] = 2;
        list.clear();

        assertThat(pipe.collect()).containsExactly(new int[] {1}, null);
    }

    @Test
    void rangesGoEitherWayAndStopShortOfTheirEnd() {
        assertThat(ctx.range(3).collect()).containsExactly(0L, 1L, 2L);
        assertThat(ctx.range(-1, 2).collect()).containsExactly(-1L, 0L, 1L);
        assertThat(ctx.range(0, 9, 3).collect()).containsExactly(0L, 3L, 6L);
        assertThat(ctx.range(5, 0, -2).collect()).containsExactly(5L, 3L, 1L);
        assertThat(ctx.union(ctx.range(5, 0), ctx.range(0, 5, -1), ctx.range(-4), ctx.range(0))
                        .collect())
                .isEmpty();
    }

    @Test
    void rangesNeverOverflow() {
        long max = Long.MAX_VALUE;
        long min = Long.MIN_VALUE;

        assertThat(ctx.range(min, max, max, 2).collect()).containsExactly(min, -1L, max - 1);
        assertThat(ctx.range(max, min, min).collect()).containsExactly(max, -1L);
        assertThat(ctx.range(max - 3, max, 2).collect()).containsExactly(max - 3, max - 1);
        assertThat(ctx.range(min, max).take(2)).containsExactly(min, min + 1);
    }

    @Test
    void aRangeOfDoublesNeverIncludesItsEnd() {
        assertThat(ctx.rangeDouble(1, 7, 1.5).collect()).containsExactly(1.0, 2.5, 4.0, 5.5);
        assertThat(ctx.rangeDouble(1, 1.3, 0.1).collect()).containsExactly(1.0, 1.1, 1.2);
        assertThat(ctx.rangeDouble(1, 0, -0.5).collect()).containsExactly(1.0, 0.5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 4})
    void aRangeOfDoublesIsTheSameInAnyNumberOfPartitions(int partitions) {
        assertThat(ctx.rangeDouble(0, 1, 0.1, partitions).collect())
                .isEqualTo(IntStream.range(0, 10).mapToObj(i -> i * 0.1).toList());
    }

    @Test
    void aUnionKeepsOrderDuplicatesAndPartitions() {
        Pipe<Long> first = ctx.range(0, 4, 1, 2);
        Pipe<Number> all = ctx.union(first, ctx.empty(), ctx.parallelize(List.of(0.5), 1), first);

        assertThat(all.numPartitions()).isEqualTo(5);
        assertThat(partitionsOf(all)).hasToString("[[0, 1], [2, 3], [0.5], [0, 1], [2, 3]]");
        assertThat(ctx.union(List.of(first, first)).count()).isEqualTo(8);
        assertThat(ctx.union(List.of()).numPartitions()).isZero();
    }

    @Test
    void theDefaultParallelismSetsThePartitionsOfSources() {
        reopen(builder -> builder.defaultParallelism(5));

        assertThat(ctx.range(100).numPartitions()).isEqualTo(5);
        assertThat(ctx.parallelize(List.of(1)).numPartitions()).isEqualTo(5);
    }
}
