package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Data.partitionsOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Broadcast;
import dev.windrow.Counter;
import dev.windrow.Fn;
import dev.windrow.Grouped;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.Tried;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The operations and actions of a pipe, apart from sorting. */
class PipeTest extends BehaviourTest {
    @Test
    void narrowStepsKeepOrder() {
        List<String> result = ctx.parallelize(List.of("a b", "", "c d e"), 2)
                .flatMap(line -> List.of(line.split(" ")))
                .filter(word -> !word.isEmpty())
                .flatMapStream(word -> Stream.of(word, word + "!"))
                .map(String::toUpperCase)
                .collect();

        assertThat(result).containsExactly("A", "A!", "B", "B!", "C", "C!", "D", "D!", "E", "E!");
        assertThat(ctx.lastRun().stages()).hasSize(1);
    }

    @Test
    void nullsAreRows() {
        Pipe<String> pipe = ctx.range(4).map(number -> number % 2 == 0 ? null : "odd");

        assertThat(pipe.cache().collect()).containsExactly(null, "odd", null, "odd");
        assertThat(pipe.distinct().sort(Ordering.natural()).collect()).containsExactly(null, "odd");
        assertThatJobFails(pipe::first).hasMessageContaining("null").hasMessageContaining("take(1)");
        assertThatJobFails(() -> pipe.reduce((left, right) -> null)).hasMessageContaining("null");
    }

    @Test
    void flatMapStreamClosesEachStreamAndNeverBuffersOne() {
        Counter closed = ctx.counter("closed");
        Pipe<Long> endless =
                ctx.range(1).flatMapStream(unused -> Stream.of(1L).flatMap(start -> Stream.iterate(start, n -> n + 1)));

        assertThat(ctx.range(5)
                        .flatMapStream(n -> Stream.of(n).onClose(() -> closed.add(1)))
                        .count())
                .isEqualTo(5);
        assertThat(closed.value()).isEqualTo(5);
        assertThat(endless.take(3)).containsExactly(1L, 2L, 3L);
    }

    @Test
    void mapPartitionsSeesEachPartitionWholeAndInOrder() {
        assertThat(partitionsOf(ctx.range(0, 30_000, 1, 2)))
                .isEqualTo(List.of(numbers(0, 15_000), numbers(15_000, 30_000)));
    }

    @Test
    void mapPartitionsMayStopEarlyOrReadNothing() {
        Pipe<Long> huge = ctx.range(0, 2_000_000_000_000L, 1, 2);

        assertThat(huge.mapPartitions(rows -> List.of(rows.next()).iterator()).collect())
                .containsExactly(0L, 1_000_000_000_000L);
        assertThat(huge.mapPartitions(rows -> List.of("x").iterator()).collect())
                .containsExactly("x", "x");
        assertThat(huge.mapPartitions(rows -> rows).take(2)).containsExactly(0L, 1L);
    }

    private record Count(long n) {
        Count {
            if (n == 4321) {
                throw new IllegalArgumentException("unlucky");
            }
        }
    }

    @Test
    void mapPartitionsPullsAFilesRowsUpToABadOne() throws IOException {
        Path file = directory.resolve("counts.csv");
        Files.write(
                file,
                Stream.concat(Stream.of("n"), numbers(0, 9000).stream().map(String::valueOf))
                        .toList());
        Fn<Iterator<Count>, Iterator<Long>> careless = counts -> {
            long sum = 0;
            try {
                while (counts.hasNext()) {
                    sum += counts.next().n();
                }
            } catch (RuntimeException e) {
                sum = -1;
            }
            return List.of(sum).iterator();
        };
        Pipe<Count> counts = ctx.read(file, Csv.of(Count.class));

        assertThat(ctx.textFile(file).mapPartitions(lines -> lines).collect()).isEqualTo(Files.readAllLines(file));
        assertThat(counts.mapPartitions(rows -> List.of(rows.next()).iterator()).collect())
                .containsExactly(new Count(0));
        assertThatJobFails(counts.mapPartitions(careless)::count).hasMessageContainingAll("line 4323", "unlucky");
        FileOptions diverting = FileOptions.defaults().rejectsTo(directory.resolve("bad.csv"));
        assertThat(ctx.read(file, Csv.of(Count.class), diverting)
                        .mapPartitions(careless)
                        .collect())
                .containsExactly(9000L * 8999 / 2 - 4321);
        Files.writeString(file, "n\n1\n2\nthree\n");
        assertThatJobFails(ctx.read(file, Csv.of(Count.class)).mapPartitions(careless)::count)
                .hasMessageContainingAll("line 4", "three");
    }

    @Test
    void tryMapSetsFailingRowsAside() {
        Tried<String, Integer> parsed = ctx.parallelize(List.of("1", "x", "3")).tryMap(Integer::parseInt);

        assertThat(parsed.good().collect()).containsExactly(1, 3);
        assertThat(parsed.rejects().collect()).singleElement().satisfies(rejected -> {
            assertThat(rejected.input()).isEqualTo("x");
            assertThat(rejected.error()).contains("NumberFormatException", "\"x\"");
        });
    }

    @Test
    void tryMapHidesNeitherErrorsNorTheFailuresOfOtherSteps() {
        Tried<Long, Long> broken = ctx.range(3).tryMap(number -> {
            throw new AssertionError("a bug");
        });

        assertThatJobFails(broken.good()::count).hasCauseInstanceOf(AssertionError.class);
        assertThatJobFails(ctx.range(3).tryMap(n -> n).good().map(n -> 1 / n)::count)
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @WithAndWithoutSpilling
    void distinctKeepsOneOfEach(Memory memory) {
        reopen(memory);

        assertThat(ctx.range(3000)
                        .map(n -> List.of(n % 100))
                        .distinct()
                        .map(list -> list.get(0))
                        .collect())
                .containsExactlyInAnyOrderElementsOf(numbers(0, 100));
    }

    @Test
    void aSampleFollowsFromItsSeed() {
        Pipe<Long> pipe = ctx.range(20_000);
        List<Long> sample = pipe.sample(0.1, 7).collect();

        assertThat(sample)
                .hasSizeBetween(1800, 2200)
                .isSorted()
                .isEqualTo(pipe.sample(0.1, 7).collect());
        assertThat(pipe.sample(0.1, 8).collect()).isNotEqualTo(sample);
        assertThat(pipe.sample(0, 7).union(pipe.sample(1, 7)).count()).isEqualTo(20_000);
    }

    @Test
    void samplesAndIndexesOfShuffledRowsIgnoreTheJobsOtherSources(@TempDir Path directory) throws IOException {
        Path large = directory.resolve("large.txt");
        try (RandomAccessFile sparse = new RandomAccessFile(large.toFile(), "rw")) {
            sparse.setLength(1L << 30);
        }
        Pipe<String> unread = ctx.textFile(large).limit(0);
        Grouped<Long, Long> groups = ctx.range(0, 1000, 1, 2).groupBy(n -> n % 500);

        for (Pipe<?> rows : List.of(
                groups.count().toPipe().sample(0.5, 7),
                groups.count().toPipe().zipWithIndex(),
                groups.withReducers(3).values().zipWithIndex(),
                groups.count().union(groups.reduce(Long::sum)).toPipe().zipWithIndex())) {
            Pipe<String> shown = rows.map(String::valueOf);
            assertThat(shown.union(unread).collect()).isEqualTo(shown.collect());
        }
    }

    @Test
    void limitKeepsTheFirstRows() {
        Pipe<Long> sparse = ctx.range(10_000).filter(n -> n % 1000 == 999);

        assertThat(sparse.limit(4).collect()).containsExactly(999L, 1999L, 2999L, 3999L);
        assertThat(sparse.limit(50).count()).isEqualTo(10);
        assertThat(sparse.limit(0).collect()).isEmpty();
        assertThat(sparse.limit(3).zipWithIndex().limit(2).collect())
                .containsExactly(Pair.of(999L, 0L), Pair.of(1999L, 1L));
        assertThat(sparse.first()).contains(999L);
    }

    @ParameterizedTest
    @CsvSource({"1000, 7", "1000, 100", "20000, 1000"})
    void repartitionDealsRowsEvenly(int rows, int count) {
        List<List<Long>> partitions = partitionsOf(ctx.range(rows).repartition(count));

        assertThat(partitions.stream().flatMap(List::stream).sorted().toList()).isEqualTo(numbers(0, rows));
        assertThat(partitions)
                .hasSize(count)
                .allSatisfy(partition -> assertThat(partition).hasSizeBetween(rows / count / 2, rows / count * 3 / 2));
    }

    @Test
    void coalesceMergesNeighboursAndOnlyShrinks() {
        Pipe<Long> pipe = ctx.range(0, 12, 1, 6);

        assertThat(partitionsOf(pipe.coalesce(2))).containsExactly(numbers(0, 6), numbers(6, 12));
        assertThat(ctx.lastRun().shuffles()).isZero();
        assertThat(pipe.coalesce(9).numPartitions()).isEqualTo(6);
    }

    @WithAndWithoutSpilling
    void zipWithIndexNumbersRowsAcrossUnevenPartitionsAndComputesThemOnce(Memory memory) {
        reopen(memory);
        Counter calls = ctx.counter("calls");
        Pipe<Long> late = ctx.range(0, 1000, 1, 7).filter(n -> {
            calls.add(1);
            return n >= 600;
        });

        assertThat(late.zipWithIndex().collect())
                .isEqualTo(numbers(0, 400).stream()
                        .map(index -> Pair.of(index + 600, index))
                        .toList());
        assertThat(calls.value()).isEqualTo(1000);
    }

    @Test
    void reduceAndAggregateTakeRowsInOrder() {
        Pipe<String> digits = ctx.range(500).map(String::valueOf);
        String expected = numbers(0, 500).stream().map(String::valueOf).collect(Collectors.joining());

        assertThat(digits.reduce(String::concat)).contains(expected);
        assertThat(digits.aggregate(Aggregators.sumLong(String::length))).isEqualTo(expected.length());
        assertThat(digits.map(digit -> digit.repeat(2000)).reduce(String::concat))
                .contains(numbers(0, 500).stream()
                        .map(n -> n.toString().repeat(2000))
                        .collect(Collectors.joining()));
    }

    @Test
    void aBroadcastIsTheDataAsItWasAtTheCall() {
        Map<Long, String> names = new HashMap<>(Map.of(0L, "zero", 1L, "one"));
        Broadcast<Map<Long, String>> shared = ctx.broadcast(names);
        names.clear();

        assertThat(ctx.range(2).map(n -> shared.value().get(n)).collect()).containsExactly("zero", "one");
    }

    @Test
    void functionsMayCaptureRecordsCollectionsAndPaths() {
        record Settings(Path base, List<String> names, Optional<String> suffix) {}
        Settings settings = new Settings(Path.of("data"), List.of("a", "b"), Optional.of(".txt"));

        assertThat(ctx.parallelize(List.of(1))
                        .map(index -> settings.base()
                                .resolve(settings.names().get(index)
                                        + settings.suffix().orElseThrow()))
                        .collect())
                .containsExactly(Path.of("data", "b.txt"));
    }
}
