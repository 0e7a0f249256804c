package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.groupsOf;
import static dev.windrow.behaviour.Data.keyed;
import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Grouped;
import dev.windrow.HashPartitioner;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.Semigroup;
import dev.windrow.aggregate.Semigroups;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;

/** The operations on one keyed input. */
class GroupsTest extends BehaviourTest {
    private static final String ROWS = "a3 b7 a1 a9 b5 a2 c4";

    private Keyed<String, Integer> sorted() {
        return keyed(ctx, ROWS).sortBy(value -> value);
    }

    private static void assertGroups(Keyed<String, ?> keyed, String expected) {
        assertThat(new TreeMap<>(groupsOf(keyed))).hasToString(expected);
    }

    @Test
    void perValueOperationsMoveNothing() {
        Keyed<String, String> result = keyed(ctx, ROWS)
                .filterKeys(key -> !key.equals("c"))
                .filter((key, value) -> key.equals("b") || value > 3)
                .flatMapValues(value -> List.of(value, -value))
                .mapValues(value -> "#" + value);

        assertThat(result.map((key, value) -> key + value).collect())
                .containsExactlyInAnyOrder("a#9", "a#-9", "b#7", "b#-7", "b#5", "b#-5");
        assertThat(ctx.lastRun().shuffles()).isZero();
    }

    @WithAndWithoutSpilling
    void combinableOperations(Memory memory) {
        reopen(memory);
        Grouped<String, Integer> grouped = keyed(ctx, ROWS);

        assertGroups(grouped.reduce(Integer::sum), "{a=[15], b=[12], c=[4]}");
        assertGroups(grouped.sum((left, right) -> left * right), "{a=[54], b=[35], c=[4]}");
        assertGroups(grouped.aggregate(Aggregators.average(value -> value)), "{a=[3.75], b=[6.0], c=[4.0]}");
        assertGroups(grouped.count(), "{a=[4], b=[2], c=[1]}");
        assertGroups(grouped.mapValues(value -> value > 0).head(), "{a=[true], b=[true], c=[true]}");
    }

    @Test
    void theTakesGiveOneListForEachKeyAndKeepDuplicates() {
        Grouped<String, Integer> grouped = keyed(ctx, ROWS + " a1");

        assertGroups(grouped.sortedTake(3, Ordering.natural()), "{a=[[1, 1, 2]], b=[[5, 7]], c=[[4]]}");
        assertGroups(grouped.sortedReverseTake(2, Ordering.natural()), "{a=[[9, 3]], b=[[7, 5]], c=[[4]]}");
        assertGroups(grouped.sortWithTake(2, (left, right) -> left > right), "{a=[[9, 3]], b=[[7, 5]], c=[[4]]}");
    }

    @Test
    void functionsOfAKeysStream() {
        assertGroups(
                sorted().mapGroup((key, values) ->
                        List.of(key + values.next(), key).iterator()),
                "{a=[a1, a], b=[b5, b], c=[c4, c]}");
        assertGroups(
                sorted().mapValueStream(values -> values.skip(1).map(value -> -value)), "{a=[-2, -3, -9], b=[-7]}");
        assertGroups(sorted().reduceGroup((key, values) -> key + listOf(values).size()), "{a=[a4], b=[b2], c=[c1]}");
        assertGroups(
                sorted().splitWhen((previous, next) -> next - previous > 1),
                "{a=[[1, 2, 3], [9]], b=[[5], [7]], c=[[4]]}");
        assertGroups(sorted().toList(), "{a=[[1, 2, 3, 9]], b=[[5, 7]], c=[[4]]}");
    }

    @Test
    void takingAndDropping() {
        assertGroups(sorted().head(), "{a=[1], b=[5], c=[4]}");
        assertGroups(sorted().take(2), "{a=[1, 2], b=[5, 7], c=[4]}");
        assertGroups(sorted().take(0), "{}");
        assertGroups(sorted().drop(2), "{a=[3, 9]}");
        assertGroups(sorted().takeWhile(value -> value % 2 == 1), "{a=[1], b=[5, 7]}");
        assertGroups(sorted().dropWhile(value -> value % 2 == 1), "{a=[2, 3, 9], c=[4]}");
        assertGroups(keyed(ctx, ROWS).take(3).count(), "{a=[3], b=[2], c=[1]}");
    }

    @Test
    void foldsGoFromLeftToRight() {
        assertGroups(sorted().reduceLeft((left, right) -> left * 10 + right), "{a=[1239], b=[57], c=[4]}");
        assertGroups(sorted().mapValues(String::valueOf).sumLeft(Semigroups.strings()), "{a=[1239], b=[57], c=[4]}");
        assertGroups(sorted().foldLeft(() -> ">", (text, value) -> text + value), "{a=[>1239], b=[>57], c=[>4]}");
        assertGroups(
                sorted().scanLeft(() -> 0L, (sum, value) -> sum + value),
                "{a=[0, 1, 3, 6, 15], b=[0, 5, 12], c=[0, 4]}");
    }

    @WithAndWithoutSpilling
    void afterASortOrForceToReducersCombinableOperationsFoldLeft(Memory memory) {
        reopen(memory);
        Grouped<Long, Long> grouped = ctx.range(2000).groupBy(n -> n % 2);
        BinaryOperator<Long> mix = (left, right) -> left * 31 + right;
        long descending =
                numbers(0, 1000).stream().map(n -> 1998 - 2 * n).reduce(mix).orElseThrow();

        assertThat(grouped.sortBy(n -> -n)
                        .mapValues(n -> n)
                        .reduce((left, right) -> left * 31 + right)
                        .toMap())
                .containsEntry(0L, descending);
        // Only a left fold never sees a partial result on its right.
        assertThat(grouped.forceToReducers()
                        .mapValues(n -> 1)
                        .sum((count, one) -> count + 1)
                        .toMap())
                .isEqualTo(Map.of(0L, 1000, 1L, 1000));
    }

    @WithAndWithoutSpilling
    void aSortOfValuesIsStableAndTakesSeveralOrderings(Memory memory) {
        reopen(memory);
        List<Long> expected = numbers(0, 3000).stream()
                .sorted(Comparator.comparing((Long n) -> -(n % 3)).thenComparing(n -> n % 5))
                .toList();
        Grouped<String, Long> grouped = ctx.range(3000).groupBy(n -> "all");

        assertThat(grouped.sort(Ordering.byDescending(n -> n % 3), Ordering.by(n -> n % 5))
                        .lookup("all"))
                .isEqualTo(expected);
        assertThat(grouped.sortBy(n -> n % 5)
                        .regroup()
                        .sort(Ordering.of((left, right) -> Long.compare(right % 3, left % 3)))
                        .lookup("all"))
                .isEqualTo(expected);
    }

    @Test
    void aSortedOrderSurvivesValueOperationsCachesAndNewLayouts() {
        Keyed<String, Integer> result = sorted().filter((key, value) -> value != 2)
                .mapValues(value -> -value)
                .cache()
                .partitionBy(2, String::length)
                .flatMapValues(value -> List.of(value, 0));

        assertGroups(result.drop(1), "{a=[0, -3, 0, -9, 0], b=[0, -7, 0], c=[0]}");
    }

    @Test
    void filtersAndLayoutsLeaveValuesSortable() {
        Grouped<String, Integer> grouped = keyed(ctx, "a2 b1 c5")
                .filterKeys(key -> !key.equals("b"))
                .filter((key, value) -> value < 5)
                .withReducers(2)
                .partitionBy(new HashPartitioner(3))
                .cache()
                .union(keyed(ctx, "a3 a1"));

        assertGroups(grouped.sortBy(value -> -value), "{a=[3, 2, 1]}");
    }

    @Test
    void aKeyWhoseValuesAreAllRemovedIsGone() {
        assertGroups(keyed(ctx, ROWS).filter((key, value) -> false).count(), "{}");
        assertGroups(sorted().drop(2).foldLeft(() -> 100, Integer::sum), "{a=[112]}");
        assertGroups(
                sorted().mapValueStream(values -> values.filter(value -> value > 8))
                        .scanLeft(() -> 0, Integer::sum),
                "{a=[0, 9]}");
        assertGroups(
                sorted().drop(1).filter((key, value) -> value == 7).reduceGroup((key, values) -> values.next()),
                "{b=[7]}");
    }

    @Test
    void sumsUseTheSemigroupsBulkOperation() {
        record CountingSum(Counter bulkCalls) implements Semigroup<Long> {
            @Override
            public Long plus(Long left, Long right) {
                return left + right;
            }

            @Override
            public Long sumAll(Iterator<Long> values) throws Exception {
                bulkCalls.add(1);
                return Semigroup.super.sumAll(values);
            }
        }
        CountingSum sum = new CountingSum(ctx.counter("bulk"));
        Grouped<Long, Long> ones = ctx.range(20_000).groupBy(n -> n % 2, n -> 1L);

        assertThat(ones.sum(sum).values().collect()).containsExactly(10_000L, 10_000L);
        assertThat(sum.bulkCalls().value()).isBetween(2L, 4000L);
        assertThat(ones.sumLeft(sum).values().collect()).containsExactly(10_000L, 10_000L);
        assertThat(sum.bulkCalls().value()).isEqualTo(2);
    }

    @Test
    void exits() {
        Keyed<String, Integer> keyed = keyed(ctx, "a1 b2 a3");

        assertThat(keyed.toPipe().collect())
                .containsExactlyInAnyOrder(Pair.of("a", 1), Pair.of("b", 2), Pair.of("a", 3));
        assertThat(keyed.keys().collect()).containsExactlyInAnyOrder("a", "a", "b");
        assertThat(keyed.values().collect()).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(keyed.flatMap((key, value) -> Collections.nCopies(value - 1, key))
                        .collect())
                .containsExactlyInAnyOrder("a", "a", "b");
        assertThat(keyed.lookup("a")).containsExactlyInAnyOrder(1, 3);
        assertThat(keyed.count().lookup("z")).isEmpty();
        assertThatJobFails(keyed::toMap).hasMessageContainingAll("toMap", "key a is repeated");
    }
}
