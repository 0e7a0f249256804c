package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Plans built in loops. Each is far too large for recursion, or for work that doubles with every diamond. */
class LongPlansTest extends BehaviourTest {
    private static <T> T repeat(int times, T start, UnaryOperator<T> step) {
        T result = start;
        for (int i = 0; i < times; i++) {
            result = step.apply(result);
        }
        return result;
    }

    private Keyed<Long, Long> twoKeys() {
        return ctx.range(0, 2, 1, 1).groupBy(n -> n, n -> 0L);
    }

    @Test
    void thousandsOfMapsAreOneStage() {
        Pipe<Long> pipe = repeat(
                10_000, ctx.range(3), previous -> previous.map(n -> n + 1).filter(n -> n > 0));

        assertThat(pipe.collect()).containsExactly(10_000L, 10_001L, 10_002L);
        assertThat(ctx.lastRun().stages()).hasSize(1);
        assertThat(pipe.explain()).hasLineCount(20_003);
    }

    @Test
    void thousandsOfUnionsAreOneStage() {
        Pipe<Long> one = ctx.range(1);

        assertThat(repeat(5000, one, previous -> previous.union(ctx.range(1))).count())
                .isEqualTo(5001);
        assertThat(repeat(5000, one, previous -> one.union(previous)).count()).isEqualTo(5001);
        assertThat(ctx.lastRun().stages()).hasSize(1);
    }

    @Test
    @EmbeddedOnly
    void thousandsOfFlatMapsAndPartitionFunctions() {
        Pipe<Long> source = ctx.range(0, 2, 1, 1);

        assertThat(repeat(5000, source, previous -> previous.flatMap(n -> List.of(n + 1)))
                        .collect())
                .containsExactly(5000L, 5001L);
        assertThat(repeat(2000, source, previous -> previous.map(n -> n + 1).mapPartitions(rows -> rows))
                        .collect())
                .containsExactly(2000L, 2001L);
        assertThat(repeat(
                                1000,
                                ctx.range(1),
                                previous -> previous.union(ctx.range(1)).map(n -> n + 1))
                        .reduce(Math::max))
                .contains(1000L);
    }

    @Test
    @EmbeddedOnly
    void theDeepestStageAlsoRunsBeneathAPartitionFunction() {
        Pipe<Long> deep = repeat(
                185,
                ctx.range(1),
                previous -> repeat(64, previous, inner -> inner.map(n -> n + 1)).flatMapStream(Stream::of));

        assertThat(deep.mapPartitions(rows -> rows).collect()).containsExactly(185L * 64);
    }

    @Test
    @EmbeddedOnly
    void thousandsOfKeyedOperations() {
        List<UnaryOperator<Keyed<Long, Long>>> steps = List.of(
                previous -> previous.mapValues(n -> n + 1).reduce(Long::sum).filterKeys(key -> key >= 0),
                previous ->
                        previous.regroup().sortBy(n -> n).mapValues(n -> n + 1).takeWhile(n -> true),
                previous -> previous.join(twoKeys(), (n, zero) -> n + 1),
                previous -> previous.hashJoin(twoKeys(), (n, zero) -> n + 1),
                previous -> previous.toPipe()
                        .groupBy(Pair::first, pair -> pair.second() + 1)
                        .reduce(Long::sum));

        assertThat(steps)
                .allSatisfy(step ->
                        assertThat(repeat(1000, twoKeys(), step).toMap()).isEqualTo(Map.of(0L, 1000L, 1L, 1000L)));
    }

    @Test
    @EmbeddedOnly
    void aUnionOfThousandsOfShuffles() {
        List<Pipe<Long>> branches =
                Stream.generate(() -> twoKeys().count().values()).limit(2000).toList();

        assertThat(ctx.union(branches).reduce(Long::sum)).contains(4000L);
    }

    @Test
    @EmbeddedOnly
    void diamondsComputeEachStepOnce() {
        Counter calls = ctx.counter("calls");
        Pipe<Long> split = repeat(70, ctx.range(10), previous -> {
            Pipe<Long> next = previous.map(n -> {
                calls.add(1);
                return n + 1;
            });
            return next.filter(n -> n % 2 == 0).union(next.filter(n -> n % 2 == 1));
        });

        assertThat(split.repartition(3).sort(Ordering.natural()).collect()).isEqualTo(numbers(70, 80));
        assertThat(calls.value()).isEqualTo(700);
        assertThat(repeat(40, ctx.range(3), previous -> previous.union(previous).distinct())
                        .count())
                .isEqualTo(3);
    }

    @Test
    @EmbeddedOnly
    void diamondsOfJoins() {
        Keyed<Long, Long> doubled =
                repeat(40, twoKeys().mapValues(n -> 1L), previous -> previous.join(previous, Long::sum));

        assertThat(doubled.filterKeys(key -> key == 1).withReducers(2).lookup(1L))
                .containsExactly(1L << 40);
        assertThat(doubled.explain().length()).isLessThan(100_000);
    }
}
