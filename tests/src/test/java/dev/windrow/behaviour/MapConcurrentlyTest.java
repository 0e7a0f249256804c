package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Counter;
import dev.windrow.Pipe;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MapConcurrentlyTest extends BehaviourTest {
    @Test
    void keepsOrderAndCounts() {
        Counter calls = ctx.counter("calls");

        assertThat(ctx.range(0, 300, 1, 3)
                        .mapConcurrently(16, n -> {
                            Thread.sleep(n % 3);
                            calls.add(1);
                            return -n;
                        })
                        .collect())
                .isEqualTo(LongStream.range(0, 300).map(n -> -n).boxed().toList());
        assertThat(calls.value()).isEqualTo(300);
    }

    @Test
    @EmbeddedOnly
    void reachesItsLimitAndAllWorkersShareIt() {
        reopen(builder -> builder.threads(4));
        CountDownLatch full = new CountDownLatch(10);
        AtomicInteger running = new AtomicInteger();

        assertThat(ctx.range(0, 400, 1, 4)
                        .mapConcurrently(10, n -> {
                            int now = running.incrementAndGet();
                            full.countDown();
                            full.await();
                            Thread.sleep(1);
                            running.decrementAndGet();
                            return now;
                        })
                        .reduce(Math::max))
                .contains(10);
    }

    @Test
    @EmbeddedOnly
    void callsStillUnderWayAreInterruptedWhenTheJobEndsEarly() throws InterruptedException {
        for (boolean fails : new boolean[] {true, false}) {
            CountDownLatch started = new CountDownLatch(4);
            CountDownLatch interrupted = new CountDownLatch(3);
            Pipe<Long> calls = ctx.range(0, 4, 1, 1).mapConcurrently(4, n -> {
                started.countDown();
                try {
                    (n == 0 ? started : new CountDownLatch(1)).await();
                } catch (InterruptedException e) {
                    interrupted.countDown();
                }
                if (fails) {
                    throw new IOException("refused " + n);
                }
                return n;
            });

            if (fails) {
                assertThatJobFails(calls::count).hasMessageContaining("refused 0");
            } else {
                assertThat(calls.take(1)).containsExactly(0L);
            }
            assertThat(interrupted.await(30, TimeUnit.SECONDS)).isTrue();
        }
    }

    @Test
    void takesAndGivesNulls() {
        assertThat(ctx.parallelize(Arrays.asList("a", null))
                        .mapConcurrently(2, text -> text == null ? "b" : null)
                        .collect())
                .containsExactly(null, "b");
    }

    @Test
    void aFailureStopsTheJobWithoutWaitingForLaterCalls() {
        assertThatJobFails(() -> ctx.range(0, 50, 1, 1)
                        .mapConcurrently(4, n -> {
                            if (n == 0) {
                                throw new IOException("refused");
                            }
                            Thread.sleep(Long.MAX_VALUE);
                            return n;
                        })
                        .count())
                .hasMessageContainingAll("mapConcurrently", "refused");
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).mapConcurrently(0, n -> n));
    }
}
