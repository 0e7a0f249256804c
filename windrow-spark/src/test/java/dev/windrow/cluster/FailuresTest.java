package dev.windrow.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.DoFn;
import dev.windrow.Emitter;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.io.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class FailuresTest extends ClusterTest {
    static final class Holding extends Exception {
        final Object unsendable = new Object();

        Holding() {
            super("no hay today");
        }
    }

    @Test
    void aTaskThatFailsOnceIsCountedAndWrittenOnce() throws Exception {
        Path marker = directory.resolve("failed");
        Counter seen = ctx.counter("seen");
        Pipe<String> lines = ctx.range(0, 100, 1, 2).map(n -> {
            seen.add(1);
            if (n == 40 && once(marker)) {
                throw new IOException("A passing fault");
            }
            return n.toString();
        });

        lines.write(directory.resolve("out.txt"), Text.lines());

        assertThat(seen.value()).isEqualTo(100);
        assertThat(Files.readAllLines(directory.resolve("out.txt")))
                .isEqualTo(LongStream.range(0, 100).mapToObj(Long::toString).toList());
        assertThat(names(directory)).containsExactly("failed", "out.txt");
    }

    private static Throwable failureOn(Context context) {
        return catchThrowable(() -> context.range(10)
                .map(n -> {
                    if (n == 7) {
                        throw new Holding();
                    }
                    return n;
                })
                .distinct()
                .count());
    }

    @Test
    void anExceptionArrivesAsOnTheEmbeddedEngineEvenIfItHoldsWhatCannotTravel() {
        try (Context embedded = embedded()) {
            Throwable thrown = failureOn(ctx);

            assertThat(thrown)
                    .isExactlyInstanceOf(WindrowException.class)
                    .hasMessage(failureOn(embedded).getMessage());
            assertThat(thrown.getCause()).isInstanceOf(Holding.class).hasMessage("no hay today");
            assertThat(thrown.getCause().getStackTrace()[0].getFileName()).isEqualTo("FailuresTest.java");
        }
    }

    @Test
    void aRefusalOfWindrowsOwnIsNotRetriedToTheLimit() throws Exception {
        Pipe<Long> slow = ctx.range(1).filter(n -> {
            Thread.sleep(TaskContext.get().attemptNumber() == 0 ? 0 : 60_000);
            return true;
        });

        assertThatThrownBy(() -> slow.groupBy(n -> new Object()).count().collect())
                .hasMessageContaining("cannot be a key");
        assertThat(tasks()).hasSizeBetween(1, 2);
    }

    @Test
    void aCaptureThatCannotTravelIsNamedBeforeAnyStageRuns() throws Exception {
        Thread thread = Thread.currentThread();
        Pipe<String> names = ctx.range(10).distinct().map(n -> thread.getName());

        assertThatThrownBy(names::collect)
                .isInstanceOf(WindrowException.class)
                .hasMessageContainingAll("map at FailuresTest.java", "java.lang.Thread", "DoFn");
        assertThat(stages()).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLocalFileThatOnlyTheDriverSeesIsAClearError() {
        assertThatThrownBy(() -> ctx.textFile("/proc/self/cwd/pom.xml").count())
                .hasMessageContainingAll("pom.xml", "storage that all machines share");
    }

    @Test
    void interruptingTheCallerStopsTheWorkers() throws Exception {
        assertThat(stopEndlessJob(Thread::interrupt)).hasMessageContaining("interrupted");
        assertThat(ctx.range(5).count()).isEqualTo(5);
    }

    @Test
    void closingTheContextStopsTheWorkersAndLeavesSparkRunning() throws Exception {
        assertThat(stopEndlessJob(caller -> ctx.close())).hasMessageContaining("context was closed");
        assertThat(spark.parallelize(List.of(1, 2)).count()).isEqualTo(2);
    }

    private record Endless(Path markers) implements DoFn<Long, Long> {
        @Override
        public void process(Long row, Emitter<Long> out) throws Exception {
            once(markers.resolve("started"));
            Thread.sleep(Long.MAX_VALUE);
        }

        @Override
        public void close() throws IOException {
            once(markers.resolve("closed"));
        }
    }

    private Throwable stopEndlessJob(Consumer<Thread> stop) throws Exception {
        Path markers = directory;
        Pipe<Long> endless = ctx.range(1).parallelDo(() -> new Endless(markers));
        CompletableFuture<Throwable> thrown = new CompletableFuture<>();
        Thread caller = new Thread(
                () -> thrown.complete(catchThrowable(() -> endless.distinct().count())));
        caller.start();
        await(() -> Files.exists(markers.resolve("started")));

        stop.accept(caller);

        assertThat(thrown.get()).isInstanceOf(WindrowException.class);
        assertThat(markers.resolve("closed")).exists();
        return thrown.get();
    }
}
