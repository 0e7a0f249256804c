package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Data.partitionsOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.io.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorting a whole pipe, and the natural order. */
class SortTest extends BehaviourTest {
    private record Row(long id, int group, String name) {}

    private enum Size {
        SMALL,
        LARGE
    }

    private sealed interface Shape {}

    private record Square(int side) implements Shape {}

    private record Circle(int radius) implements Shape {}

    private record Backwards(int number) implements Comparable<Backwards> {
        @Override
        public int compareTo(Backwards other) {
            return Integer.compare(other.number, number);
        }
    }

    private static Row row(long id) {
        return new Row(id, (int) (id * 7919 % 13), "name" + id * 31 % 17);
    }

    private static List<Row> sortedRows(Comparator<Row> comparator) {
        return numbers(0, 6000).stream().map(SortTest::row).sorted(comparator).toList();
    }

    @WithAndWithoutSpilling
    void sortIsStableInEitherDirection(Memory memory) {
        reopen(memory);
        Pipe<Row> rows = ctx.range(6000).map(SortTest::row);
        Comparator<Row> byGroup = Comparator.comparing(Row::group);

        assertThat(rows.sortBy(Row::group).collect()).isEqualTo(sortedRows(byGroup));
        assertThat(ctx.lastRun().spilledBytes() > 0).isEqualTo(memory == Memory.SPILLING);
        assertThat(rows.sort(Ordering.byDescending(Row::group), Ordering.by(row -> row.name()))
                        .collect())
                .isEqualTo(sortedRows(byGroup.reversed().thenComparing(Row::name)));
        assertThat(rows.sort(Ordering.of((left, right) -> right.group() - left.group()))
                        .collect())
                .isEqualTo(sortedRows(byGroup.reversed()));
        assertThat(rows.sort(Ordering.by(Row::group).reversed()).take(700))
                .isEqualTo(sortedRows(byGroup.reversed()).subList(0, 700));
    }

    @Test
    void aDominantKeyIsSpreadEvenlyAndStaysInOrder() {
        List<List<Long>> partitions = partitionsOf(ctx.range(0, 20_000, 1, 4).sortBy(n -> n < 19_000 ? 0 : n));

        assertThat(partitions)
                .hasSize(4)
                .allSatisfy(partition -> assertThat(partition).hasSizeBetween(4000, 6000));
        assertThat(partitions.stream().flatMap(List::stream).toList()).isEqualTo(numbers(0, 20_000));
    }

    @WithAndWithoutSpilling
    void largeRowsAreSortedAndSpreadToo(Memory memory) {
        reopen(memory);
        Pipe<String> large = ctx.range(0, 128, 1, 2).map(n -> 999 - n + "x".repeat(100_000));
        List<List<Long>> partitions =
                partitionsOf(large.sort(Ordering.natural()).map(row -> Long.valueOf(row.substring(0, 3))));

        assertThat(partitions).allSatisfy(partition -> assertThat(partition).hasSizeBetween(32, 96));
        assertThat(partitions.stream().flatMap(List::stream).toList()).isEqualTo(numbers(872, 1000));
    }

    @Test
    void theInputOfASortIsComputedOnce() {
        Counter calls = ctx.counter("calls");
        Pipe<Long> counted = ctx.range(20_000).map(n -> {
            calls.add(1);
            return -n;
        });

        assertThat(counted.sort(Ordering.natural()).zipWithIndex().first()).contains(Pair.of(-19_999L, 0L));
        assertThat(calls.value()).isEqualTo(20_000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFewUnitsStandForALargeInputUnlessItIsClustered(boolean clustered, @TempDir Path directory)
            throws IOException {
        String padding = "x".repeat(600);
        List<String> lines = numbers(0, 60_000).stream()
                .map(n -> (clustered ? 19_999 - n / 6 : 10_000 + n * 7919 % 10_000) + " " + n + (n < 6000 ? "-" : "+")
                        + padding)
                .toList();
        Path sorted = directory.resolve("sorted.txt");
        Counter calls = ctx.counter("calls");

        ctx.textFile(Files.write(directory.resolve("lines.txt"), lines))
                .filter(line -> {
                    calls.add(1);
                    // The first of the sampled units is left with no rows.
                    return line.contains("+");
                })
                .sortBy(line -> line.substring(0, 5))
                .write(sorted, Text.lines());

        assertThat(Files.readAllLines(sorted))
                .isEqualTo(lines.stream()
                        .skip(6000)
                        .sorted(Comparator.comparing(line -> line.substring(0, 5)))
                        .toList());
        assertThat(calls.value()).isEqualTo(lines.size());
        assertThat(ctx.lastRun().stages()).hasSize(clustered ? 4 : 3).allMatch(stage -> stage.skew() < 2);
    }

    @Test
    @EmbeddedOnly
    void samplesAndPartitionsOfSortedRowsAreTheSameWhateverIsLeftUnread() {
        record Wide(long id, String padding, boolean late) {}
        Path files = directory.resolve("wide");
        Pipe<Wide> rows = ctx.range(10_000).map(n -> new Wide(n * 6181 % 10_000, "x".repeat(4000), n >= 7500));
        ctx.run(rows.output(files, Csv.of(Wide.class)).partitionedBy("late", Wide::late));
        Pipe<Wide> all = ctx.read(files, Csv.of(Wide.class));
        Pipe<Wide> sample =
                all.filter(row -> !row.late()).coalesce(1).sortBy(Wide::id).sample(0.1, 7);
        List<Long> ids = sample.collect().stream().map(Wide::id).toList();

        assertThat(sample.map(Wide::id).collect()).isEqualTo(ids);
        assertThat(sample.union(all.limit(0)).map(Wide::id).collect()).isEqualTo(ids);

        Pipe<Long> firsts = all.filter(row -> !row.late())
                .sortBy(Wide::id)
                .map(Wide::id)
                .mapPartitions(part -> part.hasNext() ? List.of(part.next()).iterator() : part);
        assertThat(firsts.union(all.limit(0).map(Wide::id)).collect())
                .hasSizeGreaterThan(1)
                .isEqualTo(firsts.collect());
    }

    @Test
    @EmbeddedOnly
    void groupsThatAreDealtToRangesKeepTheirOrder() {
        reopen(builder -> builder.memory(1 << 20));
        Grouped<String, Long> groups = ctx.range(320_000).groupBy(n -> n % 5 == 0 ? "rare" + n % 5000 : "hot" + n % 2);
        Map<String, List<Long>> expected = numbers(0, 320_000).stream()
                .sorted(Comparator.comparing(n -> n * 31 % 101))
                .collect(Collectors.groupingBy(n -> n % 5 == 0 ? "rare" + n % 5000 : "hot" + n % 2));

        for (Ordering<Long> order : List.<Ordering<Long>>of(Ordering.by(n -> n * 31 % 101), Ordering.of((left, right) ->
                (int) (left * 31 % 101 - right * 31 % 101)))) {
            assertThat(groups.sort(order).toList().collect())
                    .hasSameSizeAs(expected.entrySet())
                    .allMatch(group -> group.second().equals(expected.get(group.first())));
            assertThat(ctx.lastRun().chores())
                    .anyMatch(chore -> chore.description().contains("ranges"));
        }
    }

    @Test
    @EmbeddedOnly
    void aGroupThatIsDealtToRangesStaysOneBeforeAJoinOrAnotherSort() {
        reopen(builder -> builder.memory(1 << 20));
        Keyed<String, Long> largest =
                ctx.range(150_000).groupBy(n -> "hot").sortBy(n -> -n).take(20_000);
        Grouped<String, Long> other = ctx.range(1).groupBy(n -> "hot");

        assertThat(largest.join(other, Long::sum).values().collect())
                .isEqualTo(numbers(0, 20_000).stream().map(n -> 149_999 - n).toList());
        assertThat(ctx.lastRun().chores()).anyMatch(chore -> chore.description().contains("ranges"));
        assertThat(largest.regroup().sortBy(n -> n).values().collect()).isEqualTo(numbers(130_000, 150_000));
    }

    @Test
    void theNaturalOrder() {
        assertInNaturalOrder(null, Double.NEGATIVE_INFINITY, -1, new BigDecimal("0.5"), 2L, 2.5, Double.NaN);
        assertInNaturalOrder(null, "", "Z", "a", "a\0", "\uFF21", "\uD83C\uDF31");
        assertInNaturalOrder(Size.SMALL, Size.LARGE);
        assertInNaturalOrder(List.of(), List.of(1), List.of(1, 0), List.of(2));
        assertInNaturalOrder(new Row(1, 9, "z"), new Row(2, 0, null), new Row(2, 0, "a"));
        assertInNaturalOrder(new Circle(8), new Circle(9), new Square(1));
    }

    private void assertInNaturalOrder(Object... expected) {
        List<Object> reversed = new ArrayList<>(Arrays.asList(expected));
        Collections.reverse(reversed);
        Pipe<Object> sorted = ctx.parallelize(reversed).sort(Ordering.natural());

        assertThat(sorted.collect()).containsExactly(expected);
        assertThat(sorted.take(2)).containsExactly(expected[0], expected[1]);
    }

    @Test
    void aClassWithItsOwnOrderIsNeverSilentlyOrderedOtherwise() {
        Pipe<Backwards> pipe = ctx.parallelize(List.of(new Backwards(1), new Backwards(2)));

        assertThatJobFails(pipe.sortBy(Optional::of)::collect).hasMessageContaining("compareTo");
        assertThat(pipe.sort(Ordering.of(Backwards::compareTo)).collect())
                .containsExactly(new Backwards(2), new Backwards(1));
    }
}
