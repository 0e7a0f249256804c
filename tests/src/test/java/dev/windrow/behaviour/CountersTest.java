package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.entry;

import dev.windrow.Counter;
import dev.windrow.Fn2;
import dev.windrow.Ordering;
import dev.windrow.Pipe;
import dev.windrow.RunReport;
import dev.windrow.io.Text;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Counters and the figures of a run. */
class CountersTest extends BehaviourTest {
    @Test
    void aCounterHoldsTheCountOfTheLatestAction() {
        Counter sum = ctx.counter("sum");
        Pipe<Long> counted = ctx.range(1000).map(n -> {
            sum.add(n);
            return n;
        });
        assertThat(sum.value()).isZero();

        for (int run = 0; run < 2; run++) {
            counted.count();
            assertThat(ctx.counter("sum").value()).isEqualTo(499_500);
        }
        assertThat(ctx.lastRun().counters()).containsExactly(entry("sum", 499_500L));
        ctx.range(1).count();
        assertThat(sum.value()).isZero();
    }

    @WithAndWithoutSpilling
    void badLinesThatFeedTwoOutputsAreCountedOnce(Memory memory) {
        reopen(memory);
        Counter bad = ctx.counter("bad");
        Pipe<String> good = ctx.parallelize(List.of("1", "x", "2", "y")).filter(line -> {
            boolean digit = Character.isDigit(line.charAt(0));
            bad.add(digit ? 0 : 1);
            return digit;
        });

        ctx.run(
                good.output(directory.resolve("plain"), Text.lines()),
                good.sort(Ordering.natural()).output(directory.resolve("sorted"), Text.lines()));

        assertThat(bad.value()).isEqualTo(2);
    }

    @Test
    void everyKindOfFunctionCanCount() {
        Counter merges = ctx.counter("merges");
        Counter partitions = ctx.counter("partitions");
        Fn2<Long, Long, Long> add = (left, right) -> {
            merges.add(1);
            return left + right;
        };

        Optional<Long> total = ctx.range(0, 1000, 1, 3)
                .groupBy(n -> n % 10)
                .reduce(add)
                .values()
                .mapPartitions(rows -> {
                    partitions.add(1);
                    return rows;
                })
                .reduce(add);

        assertThat(total).contains(499_500L);
        assertThat(merges.value()).isEqualTo(999);
        assertThat(partitions.value()).isEqualTo(3);
    }

    @Test
    void aCountThatWouldBeLostOrIncompleteIsAnError() {
        Counter counter = ctx.counter("early");

        assertThatIllegalStateException().isThrownBy(() -> counter.add(1)).withMessageContaining("outside a job");
        assertThatJobFails(ctx.range(1).map(n -> counter.value())::collect)
                .hasMessageContaining("once the action has ended");
    }

    @Test
    void theReportHasFiguresForEachStage() {
        assertThatIllegalStateException().isThrownBy(ctx::lastRun);

        ctx.range(1000).filter(n -> n < 600).groupBy(n -> n % 10).toList().collect();
        RunReport report = ctx.lastRun();

        assertThat(report.action()).startsWith("collect at CountersTest.java:");
        assertThat(report.stages())
                .extracting(
                        stage -> stage.inputs() + " " + stage.rowsIn() + " " + stage.rowsOut() + " " + stage.shuffles())
                .containsExactly("[] 1000 600 true", "[1] 600 10 false");
        assertThat(report.shuffledBytes()).isGreaterThan(600);
        assertThat(report.spilledBytes()).isZero();
    }
}
