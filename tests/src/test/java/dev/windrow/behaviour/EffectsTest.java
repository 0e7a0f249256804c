package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** Counters and exceptions are those of the job as it is written, whatever the planner or another thread does. */
class EffectsTest extends BehaviourTest {
    private Grouped<Long, Long> numbers() {
        return ctx.range(600).groupBy(n -> n % 20);
    }

    @Test
    void aKeyFilterCountsOnceForEachRowThatReachesIt() {
        Counter refused = ctx.counter("refused");
        Keyed<Long, Long> counts = numbers().count().semiJoin(ctx.range(10).groupBy(n -> n));

        List<Long> kept = counts.filterKeys(key -> {
                    if (key % 2 == 1) {
                        refused.add(1);
                    }
                    return key % 2 == 0;
                })
                .keys()
                .collect();

        assertThat(kept).containsExactlyInAnyOrder(0L, 2L, 4L, 6L, 8L);
        assertThat(refused.value()).isEqualTo(5);
    }

    @Test
    @EmbeddedOnly
    void aCounterThatTheFilterDoesNotCaptureIsExactToo() {
        Map<String, Counter> counters = Map.of("seen", ctx.counter("seen"));

        numbers()
                .count()
                .filterKeys(key -> {
                    counters.get("seen").add(1);
                    return key < 3;
                })
                .collect();

        assertThat(ctx.counter("seen").value()).isEqualTo(20);
    }

    @Test
    @EmbeddedOnly
    void aFilterThatKeepsItsOwnCountIsCalledOnceForEachRow() {
        AtomicLong calls = new AtomicLong();

        numbers()
                .count()
                .filterKeys(key -> calls.incrementAndGet() > 0 && key < 3)
                .collect();

        assertThat(calls).hasValue(20);
    }

    @Test
    void functionsBeforeAKeyFilterSeeTheKeysThatItDrops() {
        Counter pairs = ctx.counter("pairs");
        numbers()
                .join(numbers().count(), (n, count) -> {
                    pairs.add(1);
                    return n;
                })
                .filterKeys(key -> key == 3)
                .collect();
        assertThat(pairs.value()).isEqualTo(600);

        numbers()
                .leftJoinOrNull(numbers().count(), (n, count) -> {
                    pairs.add(1);
                    return n;
                })
                .filterKeys(key -> key == 3)
                .collect();
        assertThat(pairs.value()).isEqualTo(600);

        Keyed<Long, Long> failing =
                numbers().mapValues(n -> 1 / (n - 4)).reduce(Long::sum).filterKeys(key -> key == 3);
        assertThatThrownBy(failing::collect).hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aKeyFilterSeesOnlyTheFormOfAKeyThatWasKept() {
        Keyed<BigDecimal, Long> counts = ctx.parallelize(List.of("2.5", "2.50", "2.500"))
                .groupBy(text -> new BigDecimal(text))
                .count();

        assertThat(counts.filterKeys(key -> key.scale() == 1).values().collect())
                .containsExactly(3L);
    }

    private static long countRows(Context context, long rows) {
        Counter counter = context.counter("rows");
        return context.range(rows)
                .filter(n -> {
                    counter.add(1);
                    return true;
                })
                .count();
    }

    @Test
    void eachThreadReadsTheCountersAndReportOfItsOwnAction() {
        countRows(ctx, 30);
        long others = CompletableFuture.supplyAsync(
                        () -> {
                            countRows(ctx, 7);
                            return ctx.counter("rows").value();
                        },
                        work -> new Thread(work).start())
                .join();

        assertThat(others).isEqualTo(7);
        assertThat(ctx.counter("rows").value()).isEqualTo(30);
        assertThat(ctx.lastRun().counters()).containsEntry("rows", 30L);
    }

    @Test
    void aThreadThatRanNothingReadsWhatOthersCountedEvenAfterClosing() {
        CompletableFuture.runAsync(() -> countRows(ctx, 12), work -> new Thread(work).start())
                .join();
        CompletableFuture.runAsync(() -> ctx.range(3).count(), work -> new Thread(work).start())
                .join();
        ctx.close();

        assertThat(ctx.counter("rows").value()).isEqualTo(12);
        assertThat(ctx.lastRun().failure()).isEmpty();
    }
}
