package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.keyed;
import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each join gives, whichever way the engine runs it. */
class JoinTest extends BehaviourTest {
    private Grouped<String, Integer> left() {
        return keyed(ctx, "a1 a2 b3 c4");
    }

    private Grouped<String, Integer> right() {
        return keyed(ctx, "a5 a6 b7 d8");
    }

    private static <V> void assertRows(Keyed<String, V> keyed, String expected) {
        List<String> rows =
                keyed.map((key, value) -> key + value).sort(Ordering.natural()).collect();
        assertThat(String.join(" ", rows).replace("Optional.empty", "-").replace("Optional", ""))
                .isEqualTo(expected);
    }

    @WithAndWithoutSpilling
    void theFourJoins(Memory memory) {
        reopen(memory);

        assertRows(left().join(right()), "a(1, 5) a(1, 6) a(2, 5) a(2, 6) b(3, 7)");
        assertRows(left().leftJoin(right()), "a(1, [5]) a(1, [6]) a(2, [5]) a(2, [6]) b(3, [7]) c(4, -)");
        assertRows(left().rightJoin(right()), "a([1], 5) a([1], 6) a([2], 5) a([2], 6) b([3], 7) d(-, 8)");
        assertRows(
                left().outerJoin(right()),
                "a([1], [5]) a([1], [6]) a([2], [5]) a([2], [6]) b([3], [7]) c([4], -) d(-, [8])");
    }

    @Test
    void theFourJoinsWithAFunction() {
        assertRows(left().join(right(), (x, y) -> x * 10 + y), "a15 a16 a25 a26 b37");
        assertRows(left().leftJoin(right(), (x, y) -> x * 10 + y.orElse(0)), "a15 a16 a25 a26 b37 c40");
        assertRows(left().rightJoin(right(), (x, y) -> x.orElse(9) * 10 + y), "a15 a16 a25 a26 b37 d98");
        assertRows(left().outerJoin(right(), (x, y) -> x.orElse(9) * 10 + y.orElse(0)), "a15 a16 a25 a26 b37 c40 d98");
    }

    @Test
    void semiAndAntiJoinsGiveEachLeftValueAtMostOnce() {
        assertRows(left().semiJoin(right()), "a1 a2 b3");
        assertRows(left().antiJoin(right()), "c4");
    }

    @Test
    void hashJoinsShuffleNothing() {
        assertThat(left().hashJoin(right(), (x, y) -> x * 10 + y).values().collect())
                .containsExactly(15, 16, 25, 26, 37);
        assertThat(ctx.lastRun().shuffles()).isZero();
        assertRows(left().hashJoin(keyed(ctx, "b7")), "b(3, 7)");
        assertRows(left().hashLeftJoin(keyed(ctx, "b7 d8")), "a(1, -) a(2, -) b(3, [7]) c(4, -)");
        assertRows(
                left().hashCogroup(
                                right(),
                                (key, x, ys) -> List.of(
                                                x + "/" + listOf(ys.iterator()).size())
                                        .iterator()),
                "a1/2 a2/2 b3/1 c4/0");
    }

    @Test
    void aCogroupSeesEveryKeyOfEitherSide() {
        assertRows(
                left().cogroup(
                                right(),
                                (key, xs, ys) -> List.of(listOf(xs).size() + "/"
                                                + listOf(ys.iterator()).size())
                                        .iterator()),
                "a2/2 b1/1 c1/0 d0/1");
    }

    @WithAndWithoutSpilling
    void theRightSideOfACogroupCanBeReadAgain(Memory memory) {
        reopen(memory);
        Keyed<String, Long> sums = keyed(ctx, "a1 a2 a3")
                .cogroup(ctx.range(5000).groupBy(n -> "a"), (key, factors, numbers) -> {
                    long sum = 0;
                    while (factors.hasNext()) {
                        int factor = factors.next();
                        for (long number : numbers) {
                            sum += factor * number;
                        }
                    }
                    return List.of(sum).iterator();
                });

        assertThat(sums.toMap()).containsExactly(entry("a", 6L * 5000 * 4999 / 2));
    }

    @Test
    void anEmptySide() {
        Grouped<String, Integer> none = ctx.<Integer>empty().groupBy(String::valueOf);

        assertRows(left().join(none).mapValues(Pair::first).union(none.semiJoin(left())), "");
        assertRows(none.outerJoin(keyed(ctx, "a1")), "a(-, [1])");
        assertRows(keyed(ctx, "a1").hashLeftJoin(none), "a(1, -)");
        assertRows(keyed(ctx, "a1").antiJoin(keyed(ctx, "")), "a1");
    }

    @Test
    void aNullValueMayNotEnterAnOptional() {
        Keyed<String, Integer> nulls = keyed(ctx, "b0").mapValues(value -> null);

        assertRows(left().join(nulls), "b(3, null)");
        assertThatJobFails(left().leftJoin(nulls)::collect).hasMessageContainingAll("leftJoin", "key b", "null value");
        assertThatJobFails(left().hashLeftJoin(nulls)::collect).hasMessageContainingAll("hashLeftJoin", "null value");
        assertThatJobFails(nulls.outerJoin(left())::collect).hasMessageContainingAll("outerJoin", "null value");
    }

    @WithAndWithoutSpilling
    void joinsKeepASortedOrder(Memory memory) {
        reopen(memory);
        Keyed<String, Long> sorted =
                ctx.range(5000).groupBy(n -> "a", n -> 4999 - n).sortBy(n -> n);
        Grouped<String, Integer> one = keyed(ctx, "a1");

        assertThat(sorted.join(one, (n, unused) -> n).lookup("a")).isEqualTo(numbers(0, 5000));
        assertThat(one.leftJoin(sorted, (unused, n) -> n.orElseThrow()).lookup("a"))
                .isEqualTo(numbers(0, 5000));
        assertThat(sorted.hashJoin(one, (n, unused) -> n).take(3).lookup("a")).isEqualTo(numbers(0, 3));
        assertThat(one.hashJoin(sorted, (unused, n) -> n).take(3).lookup("a")).isEqualTo(numbers(0, 3));
    }

    @Test
    void aSideThatTurnsOutSmallIsCopiedAndTheOtherStaysWhereItIs() {
        Grouped<Long, Long> large = ctx.range(100_000).groupBy(n -> n % 1000);
        Grouped<Long, Long> small = ctx.range(10).groupBy(n -> n);

        for (Keyed<Long, ?> join :
                List.of(large.join(small), small.join(large), small.rightJoin(large), large.semiJoin(small))) {
            assertThat(join.keys().filter(key -> key < 10).count()).isEqualTo(1000);
            assertThat(ctx.lastRun().shuffledBytes()).isLessThan(1000);
        }
    }

    @Test
    void aSideThatOnlyLooksSmallIsNotCopied() {
        Grouped<Long, Long> large = ctx.range(20_000).groupBy(n -> n);
        Grouped<Long, Long> swollen =
                ctx.range(1).flatMap(unused -> numbers(0, 30_000)).groupBy(n -> n);

        assertThat(large.join(swollen).keys().count()).isEqualTo(20_000);
        assertThat(ctx.lastRun().shuffles()).isEqualTo(2);
    }

    @WithAndWithoutSpilling
    void aHotKeyLosesAndRepeatsNoRow(Memory memory) {
        reopen(builder -> memory.apply(builder).threads(4));
        Grouped<Long, Long> hot = ctx.range(20_000).groupBy(n -> n < 19_000 ? 0 : n);
        Grouped<Long, Long> other =
                ctx.parallelize(List.of(0L)).union(ctx.range(19_500, 22_000)).groupBy(n -> n);
        List<Long> expected = numbers(0, 22_000);

        assertThat(hot.outerJoin(other, (x, y) -> x.or(() -> y).orElseThrow()).values().collect().stream()
                        .sorted()
                        .toList())
                .isEqualTo(expected);
        assertThat(ctx.lastRun().toString()).contains("hot keys spread");
        assertThat(other.outerJoin(hot, (y, x) -> x.or(() -> y).orElseThrow()).values().collect().stream()
                        .sorted()
                        .toList())
                .isEqualTo(expected);
    }
}
