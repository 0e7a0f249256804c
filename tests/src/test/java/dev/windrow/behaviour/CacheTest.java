package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Data.partitionsOf;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Counter;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows that are kept from one action for the next. */
class CacheTest extends BehaviourTest {
    private Pipe<Long> counted(long rows) {
        Counter calls = ctx.counter("calls");
        return ctx.range(0, rows, 1, 3).map(n -> {
            calls.add(1);
            return n;
        });
    }

    private long callsOf(Pipe<?> pipe) {
        pipe.count();
        return ctx.counter("calls").value();
    }

    @WithAndWithoutSpilling
    void rowsAreComputedOnceUntilUncached(Memory memory) {
        reopen(memory);
        Pipe<Long> cached = counted(3000).cache();

        assertThat(callsOf(cached)).isEqualTo(3000);
        assertThat(ctx.lastRun().spilledBytes() > 0).isEqualTo(memory == Memory.SPILLING);
        assertThat(callsOf(cached.named("again").distinct())).isZero();
        assertThat(partitionsOf(cached)).isEqualTo(List.of(numbers(0, 1000), numbers(1000, 2000), numbers(2000, 3000)));
        assertThat(callsOf(cached.uncache())).isEqualTo(3000);
        assertThat(callsOf(cached)).isEqualTo(3000);
    }

    @Test
    void keyedRowsToo() {
        Grouped<Long, Long> cached = counted(30).groupBy(n -> n % 3).cache();

        assertThat(callsOf(cached.filterKeys(key -> key == 0).keys())).isEqualTo(30);
        assertThat(cached.count().values().collect()).containsExactly(10L, 10L, 10L);
        assertThat(ctx.counter("calls").value()).isZero();
        assertThat(callsOf(cached.uncache().keys())).isEqualTo(30);
    }

    @Test
    void aPartialReadDoesNotLeaveAPartialCache() {
        Pipe<Long> cached = counted(3000).cache();

        assertThat(cached.first()).contains(0L);
        assertThat(cached.count()).isEqualTo(3000);
    }

    @Test
    void changingARowDoesNotChangeTheCache() {
        Pipe<int[]> cached = ctx.range(1).map(unused -> new int[] {1}).cache();

        cached.collect().get(0)[0] = 7;
        assertThat(cached.map(row -> row[0]++).collect()).containsExactly(1);
        assertThat(cached.collect()).containsExactly(new int[] {1});
    }

    @Test
    void aFailureWhileFillingLeavesNothingCached() throws IOException {
        Path flag = directory.resolve("repaired");
        Pipe<Long> cached =
                ctx.range(100).map(n -> n < 90 ? n : n + Files.size(flag)).cache();

        assertThatJobFails(cached::count);
        Files.createFile(flag);
        assertThat(cached.collect()).isEqualTo(numbers(0, 100));
    }

    @Test
    void aFailedJobDoesNotKeepRowsWhoseRejectsWereNeverWritten() throws IOException {
        record Row(int number) {}
        Path input = Files.writeString(directory.resolve("rows.csv"), "number\n0\nbad\n");
        Path rejects = directory.resolve("rejects");
        Pipe<Row> cached = ctx.read(
                        input, Csv.of(Row.class), FileOptions.defaults().rejectsTo(rejects))
                .cache();

        assertThatJobFails(cached.map(row -> 1 / row.number())::count);
        assertThat(cached.count()).isEqualTo(1);
        assertThat(ctx.lastRun().rejectedRows()).isEqualTo(1);
        assertThat(rejects).exists();
    }

    @Test
    void aCacheOutlivesTheOneThatItWasMadeFrom() {
        Keyed<Long, Long> state = counted(100).groupBy(n -> n).cache();
        for (int round = 0; round < 3; round++) {
            Keyed<Long, Long> next =
                    state.mapValues(n -> n + 1).reduce(Long::sum).cache();
            assertThat(callsOf(next.keys())).isEqualTo(round == 0 ? 100 : 0);
            state.uncache();
            state = next;
        }

        assertThat(state.lookup(5L)).containsExactly(8L);
    }

    @Test
    @EmbeddedOnly
    void uncacheFreesTheDiskButNotUnderAJobThatIsReading() {
        reopen(Memory.SPILLING);
        Pipe<Long> cached = ctx.range(3000).cache();

        try (Stream<Long> rows = cached.stream()) {
            cached.uncache();
            assertThat(spills).isNotEmptyDirectory();
            assertThat(rows.toList()).isEqualTo(numbers(0, 3000));
        }
        assertThat(spills).isEmptyDirectory();
    }
}
