package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.listOf;
import static dev.windrow.behaviour.Data.numbers;
import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.DoFn;
import dev.windrow.DoFns;
import dev.windrow.Emitter;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lifecycle of a {@code DoFn}, and {@code DoFns.detach}. */
class DoFnTest extends BehaviourTest {
    /** Holds its inputs back until the unit ends, and leaves a file that tells how its life went. */
    private static final class Holding<T> implements DoFn<T, T> {
        private final Path logs;
        private final String failIn;
        private final List<T> held = new ArrayList<>();
        private final StringBuilder life = new StringBuilder();

        Holding(Path logs, String failIn) {
            this.logs = logs;
            this.failIn = failIn;
        }

        private void enter(String method) throws IOException {
            life.append(method.charAt(0));
            if (method.equals(failIn)) {
                throw new IOException("broken " + method);
            }
        }

        @Override
        public void setup() throws IOException {
            enter("setup");
        }

        @Override
        public void process(T input, Emitter<T> out) throws IOException {
            enter("process");
            held.add(input);
        }

        @Override
        public void finish(Emitter<T> out) throws IOException {
            enter("finish");
            held.forEach(out::emit);
            held.clear();
        }

        @Override
        public void close() throws IOException {
            Files.writeString(Files.createTempFile(logs, "life", ""), life + "c");
            enter("close");
        }
    }

    /** Gives one array again and again, as Hadoop gives a key's values. */
    private static Iterable<int[]> reusing(int count) {
        int[] holder = {0};
        return () -> IntStream.range(0, count)
                .mapToObj(n -> {
                    holder[0] = n;
                    return holder;
                })
                .iterator();
    }

    private List<String> lives() throws IOException {
        List<String> lives = new ArrayList<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                lives.add(Files.readString(file));
            }
        }
        return lives;
    }

    @Test
    void eachInstanceIsSetUpOnceFinishedAfterEachUnitAndClosedOnce() throws IOException {
        Path logs = directory;

        assertThat(ctx.range(300).parallelDo(() -> new Holding<Long>(logs, "")).collect())
                .isEqualTo(numbers(0, 300));
        assertThat(lives()).isNotEmpty().allMatch(life -> life.matches("s(p+f)+c"));
    }

    @Test
    @EmbeddedOnly
    void thereIsOneInstanceForEachThread() throws IOException {
        reopen(builder -> builder.threads(3));
        Path logs = directory;

        assertThat(ctx.range(0, 300, 1, 50)
                        .parallelDo(() -> new Holding<Long>(logs, ""))
                        .count())
                .isEqualTo(300);
        assertThat(lives()).hasSizeBetween(1, 3);
    }

    @Test
    void whatOneEmitsAtItsFinishReachesTheNextAndTheShuffle() {
        Path logs = directory;
        Pipe<Long> twice = ctx.range(300)
                .parallelDo(() -> new Holding<Long>(logs, ""))
                .parallelDo(() -> new Holding<Long>(logs, ""));

        assertThat(twice.groupBy(n -> n % 2).count().toMap()).isEqualTo(Map.of(0L, 150L, 1L, 150L));
    }

    @ParameterizedTest
    @ValueSource(strings = {"setup", "process", "finish", "close"})
    void aFailureAnywhereFailsTheJobAndStillCloses(String method) throws IOException {
        Path logs = directory;

        assertThatJobFails(ctx.range(300).parallelDo(() -> new Holding<Long>(logs, method))::collect)
                .hasMessageContaining("parallelDo at DoFnTest.java:")
                .cause()
                .isInstanceOf(IOException.class)
                .hasMessage("broken " + method);
        assertThat(lives()).isNotEmpty();
    }

    @Test
    void itIsClosedWhenALaterStepFailsOrALimitStopsIt() throws IOException {
        Path logs = directory;
        Pipe<Long> held = ctx.range(1).parallelDo(() -> new Holding<Long>(logs, ""));

        assertThat(held.take(1)).containsExactly(0L);
        assertThat(lives()).containsExactly("spfc");
        assertThatJobFails(held.map(n -> 1 / n)::collect).hasMessageStartingWith("map at");
        assertThat(lives()).hasSizeGreaterThan(1).containsOnly("spfc");
    }

    @Test
    void catchingALaterStepsFailureDoesNotHideIt() {
        Pipe<Long> careless = ctx.range(3).parallelDo(() -> (input, out) -> {
            try {
                out.emit(input);
            } catch (RuntimeException e) {
                // The job must fail all the same.
            }
        });

        assertThatJobFails(careless.map(n -> 1 / n)::collect).hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void detachCopiesInputsAndForwardsTheLifecycle() throws IOException {
        Path logs = directory;
        Pipe<int[]> reused = ctx.range(1).flatMap(unused -> reusing(3));

        assertThat(reused.parallelDo(() -> DoFns.detach(new Holding<int[]>(logs, "")))
                        .map(holder -> holder[0])
                        .collect())
                .containsExactly(0, 1, 2);
        assertThat(lives()).containsExactly("spppfc");
    }

    @Test
    void detachCopiesTheValuesInsideAnIterableInput() {
        DoFn<Pair<String, Iterable<int[]>>, Integer> keeping =
                (group, out) -> listOf(group.second().iterator()).forEach(holder -> out.emit(holder[0]));
        Pipe<Pair<String, Iterable<int[]>>> groups = ctx.range(1).map(unused -> Pair.of("key", reusing(3)));

        assertThat(groups.parallelDo(() -> DoFns.detach(keeping)).collect()).containsExactly(0, 1, 2);
        assertThat(groups.parallelDo(() -> keeping).collect()).containsExactly(2, 2, 2);
    }
}
