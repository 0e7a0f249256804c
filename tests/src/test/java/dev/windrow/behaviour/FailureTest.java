package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static dev.windrow.behaviour.Failures.nextLine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Fn;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.io.Text;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the caller sees when a function throws, and what is left afterwards. */
class FailureTest extends BehaviourTest {
    private static <T> T broken() throws IOException {
        throw new IOException("broken on purpose");
    }

    private static void assertBlamed(String operation, Keyed<?, ?> keyed) {
        assertBlamed(operation, keyed.keys());
    }

    private static void assertBlamed(String operation, Pipe<?> pipe) {
        assertThatJobFails(pipe.map(row -> row)::collect)
                .hasMessageStartingWith(operation + " at FailureTest.java:")
                .cause()
                .isExactlyInstanceOf(IOException.class)
                .hasMessage("broken on purpose");
    }

    @Test
    void theMessageGivesTheStepTheUsersLineAndTheCause() {
        Pipe<String> lines = ctx.parallelize(List.of("1", "x"));
        String place = nextLine();
        Pipe<Integer> numbers = lines.map(Integer::parseInt).named("parsing");

        assertThatJobFails(numbers.filter(n -> n > 0).distinct()::count)
                .hasMessage("parsing (map) at " + place
                        + " failed: java.lang.NumberFormatException: For input string: \"x\"")
                .hasCauseExactlyInstanceOf(NumberFormatException.class);
        assertThat(lines.count()).isEqualTo(2);
    }

    @Test
    void eachFunctionOfAPipeIsBlamedOnItsOwnStep() {
        Pipe<Long> pipe = ctx.range(1000).filter(n -> true);

        assertBlamed("flatMap", pipe.flatMap(n -> broken()));
        assertBlamed("flatMapStream", pipe.flatMapStream(n -> broken()));
        assertBlamed("filter", pipe.filter(n -> broken()).mapPartitions(rows -> rows));
        assertBlamed("mapPartitions", pipe.mapPartitions(rows -> broken()));
        assertBlamed("groupBy", pipe.groupBy(n -> broken()).count());
        assertBlamed("sortBy", pipe.sortBy(n -> broken()));
        assertBlamed("sortBy", pipe.sortBy(n -> broken()).limit(1));
        assertBlamed("sort", pipe.sort(Ordering.of((left, right) -> broken())));
    }

    @Test
    void eachFunctionOfKeyedDataIsBlamedOnItsOwnStep() {
        Grouped<Long, Long> grouped = ctx.range(1000).groupBy(n -> n % 3);

        assertBlamed("filterKeys", grouped.count().filterKeys(key -> broken()));
        assertBlamed("reduce", grouped.reduce((left, right) -> broken()));
        assertBlamed("sortBy", grouped.sortBy(n -> broken()).toList());
        assertBlamed("takeWhile", grouped.takeWhile(n -> broken()).toList());
        assertBlamed("mapValues", grouped.drop(1).mapValues(n -> broken()).toList());
        assertBlamed("join", grouped.join(grouped, (x, y) -> broken()));
        assertBlamed("cogroup", grouped.cogroup(grouped, (key, xs, ys) -> broken()));
        assertBlamed("partitionBy", grouped.partitionBy(2, key -> broken()));
        assertBlamed("partitionBy", grouped.partitionBy(2, key -> broken()).count());
    }

    @Test
    void aNullWhereRowsAreExpectedIsAnError() {
        Pipe<Long> pipe = ctx.range(3);

        for (Pipe<?> result : List.of(
                pipe.flatMap(n -> null),
                pipe.mapPartitions(rows -> null),
                pipe.groupBy(n -> n).mapGroup((key, values) -> null).keys())) {
            assertThatJobFails(result::count).hasMessageContaining("returned null");
        }
    }

    @Test
    void catchingAnEarlierStepsFailureDoesNotHideIt() {
        Fn<Iterator<Long>, Iterator<Long>> careless = values -> {
            try {
                return listOf(values).iterator();
            } catch (RuntimeException e) {
                return Collections.emptyIterator();
            }
        };

        assertBlamed("map", ctx.range(10).<Long>map(n -> broken()).mapPartitions(careless));
        assertBlamed(
                "takeWhile",
                ctx.range(10)
                        .groupBy(n -> 0)
                        .sortBy(n -> n)
                        .takeWhile(n -> n < 5 || FailureTest.<Boolean>broken())
                        .mapGroup((key, values) -> careless.apply(values)));
    }

    @WithAndWithoutSpilling
    void aFailedJobLeavesNoOutputAndNoFile(Memory memory) {
        reopen(memory);
        Pipe<String> good = ctx.range(5000).sortBy(n -> -n).map(String::valueOf);
        Pipe<String> bad = good.map(line -> line.equals("7") ? broken() : line);

        assertThatJobFails(() -> ctx.run(
                good.output(directory.resolve("good"), Text.lines()),
                bad.output(directory.resolve("bad.txt"), Text.lines())));

        assertThat(directory).isEmptyDirectory();
        if (Engines.isEmbedded()) {
            assertThat(spills).isEmptyDirectory();
        }
    }

    @Test
    @EmbeddedOnly
    void runningOutOfHeapOrStackIsExplained() {
        assertThatJobFails(ctx.range(1).map(n -> new long[Integer.MAX_VALUE])::count)
                .hasMessageContainingAll("map at", "-Xmx")
                .hasCauseInstanceOf(OutOfMemoryError.class);
        assertThatJobFails(ctx.range(1).map(FailureTest::forever)::count)
                .hasMessageContaining("map at")
                .hasCauseInstanceOf(StackOverflowError.class);
    }

    private static long forever(long depth) {
        return forever(depth + 1) + 1;
    }
}
