package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.keyed;
import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Data.partitionsOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Emitter;
import dev.windrow.Fn2;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregators;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Functions that reuse or change objects get the right answer. */
class AliasingTest extends BehaviourTest {
    /** One array, set to 1, 2 and so on up to 6. */
    private Pipe<int[]> reusedHolder() {
        return ctx.range(1).parallelDo(() -> (Long unused, Emitter<int[]> out) -> {
            int[] holder = {0};
            while (++holder[0] <= 6) {
                out.emit(holder);
            }
        });
    }

    private static List<Integer> contents(List<int[]> holders) {
        return holders.stream().map(holder -> holder[0]).toList();
    }

    private static int[] addInto(int[] target, int[] other) {
        target[0] += other[0];
        return target;
    }

    @WithAndWithoutSpilling
    void aReusedHolderInAPipe(Memory memory) {
        reopen(memory);
        Pipe<int[]> holders = reusedHolder();
        List<Integer> all = List.of(1, 2, 3, 4, 5, 6);

        assertThat(contents(holders.collect())).isEqualTo(all);
        assertThat(contents(holders.sample(1, 0).cache().collect())).isEqualTo(all);
        assertThat(contents(partitionsOf(holders).get(0))).isEqualTo(all);
        assertThat(contents(holders.distinct().collect())).containsExactlyInAnyOrderElementsOf(all);
        assertThat(contents(holders.aggregate(Aggregators.sample(6, 1)))).containsExactlyInAnyOrderElementsOf(all);
        assertThat(contents(
                        holders.sort(Ordering.byDescending(holder -> holder[0])).take(3)))
                .containsExactly(6, 5, 4);
    }

    @WithAndWithoutSpilling
    void aReusedHolderInGroups(Memory memory) {
        reopen(memory);
        Grouped<String, int[]> grouped = reusedHolder().groupBy(holder -> "all");
        Keyed<String, int[]> reusedAgain = grouped.mapValueStream(values -> {
            int[] sum = {0};
            return values.map(value -> addInto(sum, value));
        });

        assertThat(contents(
                        grouped.sortedReverseTake(3, Ordering.natural()).toMap().get("all")))
                .containsExactly(6, 5, 4);
        assertThat(contents(grouped.reduce(AliasingTest::addInto).values().collect()))
                .containsExactly(21);
        assertThat(contents(reusedAgain.toList().toMap().get("all")))
                .doesNotHaveDuplicates()
                .endsWith(21);
    }

    @WithAndWithoutSpilling
    void aReducerMayAddIntoItsArgumentWhileAnotherBranchReadsTheSameSource(Memory memory) {
        reopen(memory);
        Pipe<int[]> source = ctx.parallelize(
                IntStream.rangeClosed(1, 200).mapToObj(n -> new int[] {n}).toList());
        Grouped<String, int[]> grouped = source.groupBy(value -> "all").cache();
        Keyed<String, List<Integer>> both = grouped.reduce((left, right) -> addInto(right, left))
                .join(
                        grouped.aggregate(Aggregators.sumLong(value -> value[0])),
                        (reduced, sum) -> List.of(reduced[0], sum.intValue()));

        assertThat(both.values().collect()).containsExactly(List.of(20_100, 20_100));
        assertThat(both.values().collect()).containsExactly(List.of(20_100, 20_100));
        assertThat(source.reduce((left, right) -> addInto(right, left))).contains(new int[] {20_100});
        assertThat(source.take(2)).containsExactly(new int[] {1}, new int[] {2});
    }

    @WithAndWithoutSpilling
    void aSharedZeroGivesEachKeyOnlyItsOwnValues(Memory memory) {
        reopen(memory);
        List<Integer> zero = new ArrayList<>();
        Keyed<String, Integer> sorted = keyed(ctx, "a1 b2 a3").sortBy(value -> value);
        Fn2<List<Integer>, Integer, List<Integer>> append = (list, value) -> {
            list.add(value);
            return list;
        };

        for (int run = 0; run < 2; run++) {
            assertThat(sorted.foldLeft(() -> zero, append).toMap())
                    .isEqualTo(Map.of("a", List.of(1, 3), "b", List.of(2)));
        }
        assertThat(sorted.scanLeft(ArrayList::new, append).toList().lookup("a")).hasToString("[[[], [1], [1, 3]]]");
    }

    @WithAndWithoutSpilling
    void aJoinsFunctionMayChangeBothValues(Memory memory) {
        reopen(memory);
        Keyed<String, int[]> left = keyed(ctx, "a1 a2 b1 b2").mapValues(value -> new int[] {value});
        Keyed<String, int[]> right = keyed(ctx, "a10 a20 b30").mapValues(value -> new int[] {value});
        Fn2<int[], int[], Integer> spoiling = (x, y) -> x[0]++ + y[0]++;

        for (Keyed<String, Integer> join : List.of(left.join(right, spoiling), left.hashJoin(right, spoiling))) {
            assertThat(join.values().collect()).containsExactlyInAnyOrder(11, 21, 12, 22, 31, 32);
        }
        assertThat(left.hashCogroup(
                                right,
                                (key, x, ys) -> List.of(
                                                ys.iterator().next()[0]++,
                                                ys.iterator().next()[0])
                                        .iterator())
                        .lookup("b"))
                .containsExactly(30, 30, 30, 30);
    }

    @Test
    void aKeyThatIsPartOfAValueDoesNotChangeWithIt() {
        Keyed<int[], Long> counts = ctx.range(6)
                .map(n -> new int[] {(int) (n % 2)})
                .groupBy(value -> value)
                .mapValues(value -> value[0] = 9)
                .count();

        assertThat(counts.map((key, count) -> key[0] + ":" + count).collect()).containsExactlyInAnyOrder("0:3", "1:3");
    }

    @WithAndWithoutSpilling
    void aGroupReadTwiceIsAnError(Memory memory) {
        reopen(memory);
        Grouped<String, Integer> grouped = keyed(ctx, "a1 a2");

        assertThatJobFails(grouped.reduceGroup(
                        (key, values) -> listOf(values).size() + listOf(values).size())::collect)
                .hasMessageContaining("read once");
        assertThatJobFails(grouped.mapValueStream(values -> Stream.of(values.count(), values.count()))::collect)
                .hasCauseInstanceOf(IllegalStateException.class);
        assertThatJobFails(grouped.cogroup(
                        grouped,
                        (key, values, others) ->
                                List.of(listOf(values), listOf(values)).iterator())::collect)
                .hasMessageContaining("read once");
    }
}
