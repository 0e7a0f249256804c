package dev.windrow.behaviour.writing;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Output;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.behaviour.EmbeddedOnly;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs that append to one output, replace its partitions and read it, all at once. */
@EmbeddedOnly
class RacingGrowthTest extends WritingTest {
    private static final int ROUNDS = Integer.getInteger("windrow.rounds", 8);

    private static Output<Sale> byDay(Pipe<Sale> sales, Path out) {
        return sales.output(out, SALES).partitionedBy("day", Sale::day);
    }

    private static CompletableFuture<Void> together(Runnable... jobs) {
        return CompletableFuture.allOf(Stream.of(jobs)
                .map(job -> CompletableFuture.runAsync(job, work -> new Thread(work).start()))
                .toArray(CompletableFuture[]::new));
    }

    private static Runnable repeated(Runnable job) {
        return () -> IntStream.range(0, ROUNDS).forEach(round -> job.run());
    }

    /** One sale, in the making of which another job runs from start to end. */
    private Pipe<Sale> overtakenBy(int day, Consumer<Context> job) {
        return ctx.range(1).map(id -> {
            try (Context other = builder().build()) {
                job.accept(other);
            }
            return new Sale(id, day(day));
        });
    }

    private static Pipe<Sale> two(Context other, int day) {
        return other.range(2).map(id -> new Sale(id, day(day)));
    }

    @ParameterizedTest
    @EnumSource
    void appendsThatCreateOnePartitionAllSurviveAndOneIdCountsOnce(Store store) throws IOException {
        Path top = out(store);
        for (int round = 0; round < ROUNDS; round++) {
            Path out = top.resolve("round" + round);
            Runnable plain = () -> ctx.run(byDay(sales(1, 2), out).appending());
            Runnable once = () -> ctx.run(byDay(sales(2, 3), out).appending("night"));
            together(plain, plain, once, once).join();
            assertThat(salesByDay(out)).isEqualTo(Map.of(1, 4, 2, 3));
            assertThat(files(out)).hasSize(4);
        }
    }

    @ParameterizedTest
    @EnumSource
    void writersOfDifferentPartitionsAllSucceedAndAReaderGetsNoMixture(Store store) throws IOException {
        Path out = out(store);
        // As the first release left it, so that the first writers also race to give it a record.
        for (int day = 1; day <= 5; day++) {
            put(out.resolve("day=" + day(day) + "/part-00000.csv"), "id,day\n0," + day(day) + "\n");
        }
        put(out.resolve("_SUCCESS"), "");
        CompletableFuture<Void> writers = together(
                () -> IntStream.rangeClosed(1, ROUNDS)
                        .forEach(count -> ctx.run(byDay(sales(1, count).union(sales(5, count)), out)
                                .replacingPartitions())),
                repeated(() ->
                        ctx.run(byDay(sales(2, 1).union(sales(4, 1)), out).appending())),
                repeated(() -> sales(3, 1).overwrite(out.resolve("day=" + day(3)), SALES)));
        while (!writers.isDone()) {
            try {
                Map<Integer, Integer> seen = salesByDay(out);
                assertThat(seen).hasSize(5).containsEntry(3, 1);
                assertThat(List.of(seen.get(1), seen.get(2))).containsExactly(seen.get(5), seen.get(4));
            } catch (WindrowException e) {
                // Files that are replaced under a reader may stop it, but never change its answer.
                assertThat(e).hasMessageContaining("out");
            }
        }
        writers.join();
        assertThat(salesByDay(out)).isEqualTo(Map.of(1, ROUNDS, 2, ROUNDS + 1, 3, 1, 4, ROUNDS + 1, 5, ROUNDS));
        assertThat(files(out)).noneMatch(path -> path.contains(".windrow"));
    }

    @ParameterizedTest
    @EnumSource
    void writersOfOnePartitionLeaveTheRowsOfOne(Store store) throws IOException {
        Path out = out(store);
        writeTwoDays(out);
        for (int round = 0; round < ROUNDS; round++) {
            together(
                            unlessOvertaken(
                                    () -> ctx.run(byDay(sales(1, 5), out).replacingPartitions())),
                            unlessOvertaken(() -> sales(1, 7).overwrite(out.resolve("day=" + day(1)), SALES)))
                    .join();
            assertThat(salesByDay(out)).isIn(Map.of(1, 5, 2, 4), Map.of(1, 7, 2, 4));
        }
    }

    private static Runnable unlessOvertaken(Runnable job) {
        return () -> {
            try {
                job.run();
            } catch (WindrowException e) {
                assertThat(e).hasMessageContaining("Another ");
            }
        };
    }

    @ParameterizedTest
    @EnumSource
    void aReplacementDoesNotDropRowsThatWereAppendedWhileItRan(Store store) throws IOException {
        Path out = out(store);
        writeTwoDays(out);
        Consumer<Context> append = other -> other.run(byDay(two(other, 1), out).appending());

        assertThatJobFails(() -> ctx.run(byDay(overtakenBy(1, append), out).replacingPartitions()))
                .hasMessageContainingAll("Another job changed", "day=2025-01-01");
        ctx.run(byDay(overtakenBy(2, append), out).replacingPartitions());

        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 7, 2, 1));
    }

    @ParameterizedTest
    @EnumSource
    void twoOverwritesOfOneDayAreNotMergedThoughTheyShareNoDirectory(Store store) throws IOException {
        Path out = out(store);
        ctx.run(byDay(sales(1, 1), out).partitionedBy("b", sale -> 0).appending());
        Path day = out.resolve("day=" + day(1));
        Pipe<Sale> slow = overtakenBy(
                1,
                other -> other.run(two(other, 1)
                        .output(day, SALES)
                        .partitionedBy("b", sale -> 1)
                        .overwriting()));

        ctx.run(slow.output(day, SALES).partitionedBy("b", sale -> 2).overwriting());

        assertThat(salesByDay(out)).isEqualTo(Map.of(1, 1));
        assertThat(day.resolve("b=1")).doesNotExist();
    }
}
