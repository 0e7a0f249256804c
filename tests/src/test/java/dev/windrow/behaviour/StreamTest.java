package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.Counter;
import dev.windrow.Pipe;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reading a job's rows as a stream. */
class StreamTest extends BehaviourTest {
    @WithAndWithoutSpilling
    void itGivesEveryRowInOrder(Memory memory) {
        reopen(memory);

        try (Stream<Long> rows = ctx.range(9999, -1, -1).sortBy(n -> n).stream()) {
            assertThat(rows.toList()).isEqualTo(numbers(0, 10_000));
        }
        assertThat(ctx.empty().stream().count()).isZero();
    }

    @Test
    void itComputesLittleMoreThanIsRead() {
        Counter calls = ctx.counter("calls");
        Pipe<Long> endless = ctx.range(Long.MAX_VALUE).filter(n -> {
            calls.add(1);
            return n % 1000 == 0;
        });

        try (Stream<Long> rows = endless.stream()) {
            assertThat(rows.limit(2)).containsExactly(0L, 1000L);
        }
        assertThat(calls.value()).isBetween(1001L, 10_000_000L);
    }

    @Test
    void aFailureReachesTheReader() {
        try (Stream<Long> rows = ctx.range(1000).map(n -> n / (n - 900)).stream()) {
            assertThatJobFails(rows::toList)
                    .hasMessageContaining("map at StreamTest.java:")
                    .hasCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void otherActionsMayRunWhileItIsOpen() {
        Pipe<Long> pipe = ctx.range(3).distinct();

        try (Stream<Long> rows = pipe.stream()) {
            assertThat(rows.map(n -> n + pipe.count())).containsExactlyInAnyOrder(3L, 4L, 5L);
        }
    }

    @Test
    @EmbeddedOnly
    void closingItEarlyFreesItsFiles() {
        reopen(Memory.SPILLING);
        Stream<Long> rows = ctx.range(3000).repartition(3).stream();
        Iterator<Long> iterator = rows.iterator();
        iterator.next();
        assertThat(spills).isNotEmptyDirectory();

        rows.close();

        assertThat(spills).isEmptyDirectory();
        assertThatIllegalStateException().isThrownBy(iterator::next).withMessageContaining("closed");
    }

    @WithAndWithoutSpilling
    @EmbeddedOnly
    void afterItsContextIsClosedItFailsAndGivesNoRowsOfAnotherJob(Memory memory) {
        reopen(memory);
        Iterator<String> rows = ctx.range(1).flatMap(unused -> Collections.nCopies(2000, "a".repeat(1000))).stream()
                .iterator();
        Set<Character> seen = new HashSet<>(Set.of(rows.next().charAt(0)));

        reopen(memory);
        ctx.range(1)
                .flatMap(unused -> Collections.nCopies(2000, "b".repeat(1000)))
                .cache()
                .count();

        assertThatJobFails(() -> rows.forEachRemaining(row -> seen.add(row.charAt(0))))
                .hasMessageContaining("context was closed");
        assertThat(seen).containsExactly('a');
    }

    @Test
    @EmbeddedOnly
    void theReportOfAWidePlanDoesNotRepeatItForEveryWave() {
        Pipe<Long> wide = ctx.union(numbers(0, 1000).stream().map(ctx::range).toList());

        assertThat(wide.stream().count()).isEqualTo(499_500);
        assertThat(ctx.lastRun().stages().stream()
                        .mapToInt(stage -> stage.steps().size())
                        .sum())
                .isLessThan(5000);
    }
}
