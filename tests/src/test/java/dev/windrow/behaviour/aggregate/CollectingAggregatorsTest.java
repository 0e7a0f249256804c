package dev.windrow.behaviour.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.aggregate.Aggregator;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.aggregate.MinHash;
import dev.windrow.aggregate.Semigroups;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CollectingAggregatorsTest extends BehaviourTest {
    private record Tag(String name, int version) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Tag tag && name.equals(tag.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    private record Everything(
            List<Long> list,
            Set<Long> set,
            long distinct,
            List<Long> largest,
            long estimate,
            double median,
            MinHash signature,
            double average) {}

    @Test
    void resultsAreTheSameAtEveryMemorySizeAndThreadCount() {
        Map<Long, Everything> roomy = everything();
        assertThat(roomy.get(0L).list())
                .isEqualTo(LongStream.range(0, 10_000).map(x -> 2 * x).boxed().toList());
        assertThat(roomy.get(0L).distinct()).isEqualTo(5000);
        assertThat(roomy.get(0L).largest()).containsExactly(8L, 18L, 28L);
        reopen(builder -> builder.memory(TINY_MEMORY).threads(3));
        assertThat(everything()).isEqualTo(roomy);
        assertThat(ctx.lastRun().spilledBytes()).isPositive();
    }

    private Map<Long, Everything> everything() {
        return ctx.range(0, 20_000, 1, 7)
                .groupBy(x -> x % 2 == 0 ? 0 : x % 500)
                .aggregate(Aggregators.zip(
                        Aggregators.<Long>toList(),
                        Aggregators.<Long>toSet(),
                        Aggregators.countDistinct(x -> x / 4),
                        Aggregators.<Long>largest(3, Ordering.by(x -> x % 10)),
                        Aggregators.approximateDistinct(x -> x),
                        Aggregators.approximateQuantile(x -> x, 0.5),
                        Aggregators.minHash(8, 1),
                        Aggregators.average(x -> x),
                        Everything::new))
                .toMap();
    }

    @Test
    void setsCompareAsKeysDo() {
        Pipe<Object> values = ctx.parallelize(
                Arrays.<Object>asList(
                        new BigDecimal("2.50"),
                        new byte[] {1},
                        null,
                        -0.0,
                        7,
                        new BigDecimal("2.5"),
                        new byte[] {1},
                        null,
                        0.0,
                        7L),
                3);
        assertThat(values.aggregate(Aggregators.<Object>toSet()))
                .containsExactly(new BigDecimal("2.50"), new byte[] {1}, null, -0.0, 7);
        assertThat(values.aggregate(Aggregators.countDistinct(x -> x))).isEqualTo(5);
        assertThat(values.aggregate(Aggregators.approximateDistinct(x -> x))).isEqualTo(5);
        assertThatThrownBy(
                        () -> ctx.range(2).map(x -> new Tag("a", x.intValue())).aggregate(Aggregators.toSet()))
                .hasMessageContaining("equals");
    }

    @Test
    void aReusedHolderIsCopiedByWhateverKeepsIt() {
        Pipe<long[]> holders = ctx.range(0, 1, 1, 1).flatMapStream(unused -> {
            long[] holder = new long[1];
            return LongStream.of(2, 3, 1).mapToObj(value -> {
                holder[0] = value;
                return holder;
            });
        });
        for (Aggregator<long[], List<long[]>> aggregator : List.<Aggregator<long[], List<long[]>>>of(
                Aggregators.toList(),
                Aggregators.<long[]>toSet().andThen(ArrayList::new),
                Aggregators.largest(3, Ordering.by(holder -> holder[0])),
                Aggregators.sample(3, 1),
                Aggregators.collecting(() -> Collectors.toList()),
                Aggregators.mapping(holder -> List.of(holder), Aggregators.sum(Semigroups.<long[]>lists())),
                Aggregator.of(
                        () -> new ArrayList<long[]>(),
                        (list, holder) -> {
                            list.add(holder);
                            return list;
                        },
                        (left, right) -> left,
                        list -> list))) {
            assertThat(holders.aggregate(aggregator))
                    .extracting(holder -> holder[0])
                    .containsExactlyInAnyOrder(1L, 2L, 3L);
        }
        assertThat(holders.aggregate(Aggregators.<long[]>maxBy(holder -> holder[0])))
                .containsExactly(3);
    }

    @Test
    void aSharedZeroAndNullResultsWork() {
        List<Long> zero = new ArrayList<>();
        Keyed<Long, List<Long>> lists = ctx.range(0, 6, 1, 2)
                .groupBy(x -> x % 3)
                .aggregate(Aggregator.of(
                        () -> zero,
                        (list, x) -> {
                            list.add(x);
                            return list;
                        },
                        (left, right) -> {
                            left.addAll(right);
                            return left;
                        },
                        list -> list.contains(0L) ? null : list));
        for (int run = 0; run < 2; run++) {
            assertThat(lists.collect())
                    .containsExactlyInAnyOrder(
                            Pair.of(0L, null), Pair.of(1L, List.of(1L, 4L)), Pair.of(2L, List.of(2L, 5L)));
        }
    }

    @Test
    void collectorsWithPrivateContainersWorkUnderATinyBudget() {
        reopen(builder -> builder.memory(TINY_MEMORY));
        Map<Long, Pair<String, Long>> results = ctx.range(0, 9000, 1, 4)
                .groupBy(x -> x % 3000)
                .aggregate(Aggregators.zip(
                        Aggregators.mapping((Long x) -> "" + x, Aggregators.collecting(() -> Collectors.joining(","))),
                        Aggregators.<Long, LongSummaryStatistics>collecting(() -> Collectors.summarizingLong(x -> x)),
                        (text, statistics) -> Pair.of(text, statistics.getMax())))
                .toMap();
        assertThat(results).hasSize(3000).containsEntry(7L, Pair.of("7,3007,6007", 6007L));
        Map<Boolean, Long> halves = ctx.range(5)
                .aggregate(Aggregators.collecting(Collectors.partitioningBy(x -> x < 2, Collectors.counting())));
        assertThat(halves).isEqualTo(Map.of(true, 2L, false, 3L));
    }

    @Test
    @EmbeddedOnly
    void aCollectorThatMustTravelNamesTheRemedy() {
        Aggregator<String, String> joined = Aggregators.collecting(Collectors.joining());
        assertThat(ctx.parallelize(List.of("a", "b"))
                        .groupBy(x -> 0)
                        .aggregate(joined)
                        .values()
                        .collect())
                .containsExactly("ab");
        assertThatThrownBy(() -> new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(joined))
                .hasMessageContaining("collecting(() -> ");
    }
}
