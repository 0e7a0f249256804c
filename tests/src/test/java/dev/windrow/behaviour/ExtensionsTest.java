package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Pipe;
import dev.windrow.io.Sink;
import dev.windrow.io.Source;
import dev.windrow.io.StreamFormat;
import dev.windrow.io.Text;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources, sinks and formats that users write. */
class ExtensionsTest extends BehaviourTest {
    /** Its files have a beginning and an end, so that two of them in a row are not one. */
    private record Framed() implements StreamFormat<Long> {
        @Override
        public String extension() {
            return ".framed";
        }

        @Override
        public Reader<Long> reader(InputStream stream) throws IOException {
            DataInputStream in = new DataInputStream(stream);
            assertThat(in.readUTF()).isEqualTo("framed");
            return () -> in.readBoolean() ? in.readLong() : null;
        }

        @Override
        public Writer<Long> writer(OutputStream stream) throws IOException {
            DataOutputStream out = new DataOutputStream(stream);
            out.writeUTF("framed");
            return new Writer<>() {
                @Override
                public void write(Long row) throws IOException {
                    out.writeBoolean(true);
                    out.writeLong(row);
                }

                @Override
                public void finish() throws IOException {
                    out.writeBoolean(false);
                    out.close();
                }
            };
        }
    }

    /** Stages each attempt's rows in a file, and notes what happens on the driver. */
    private record Staging(Path directory, List<String> events, List<Long> committed) implements Sink<Long> {
        Staging(Path directory) {
            this(directory, new ArrayList<>(), new ArrayList<>());
        }

        @Override
        public Transaction<Long, String> begin(Run run) {
            events.add(run.local() ? "local" : "staged");
            Path staging = directory;
            Writers<Long, String> writers = attempt -> writer(staging.resolve(attempt));
            return new Transaction<>() {
                @Override
                public Writers<Long, String> writers() {
                    return writers;
                }

                @Override
                public void commit(List<String> files) throws IOException {
                    for (String file : files) {
                        Files.readAllLines(Path.of(file)).forEach(line -> committed.add(Long.valueOf(line)));
                    }
                    if (committed.contains(-1L)) {
                        throw new IOException("refused");
                    }
                    events.add("commit");
                }

                @Override
                public void abort() {
                    events.add("abort");
                }
            };
        }

        private static Writer<Long, String> writer(Path file) throws IOException {
            Path open = Files.createFile(Path.of(file + ".open"));
            List<String> lines = new ArrayList<>();
            return new Writer<>() {
                @Override
                public void write(Long row) {
                    lines.add(row.toString());
                }

                @Override
                public String finish() throws IOException {
                    return Files.write(file, lines).toString();
                }

                @Override
                public void close() throws IOException {
                    Files.delete(open);
                }
            };
        }
    }

    private static List<Long> upTo(long end) {
        return LongStream.range(0, end).boxed().toList();
    }

    private static Source.Split<Long> tenFrom(long first) {
        return out -> LongStream.range(first, first + 10).forEach(out::emit);
    }

    private static Source<Long> thirty(List<String> events) {
        return action -> {
            events.add("open");
            action.hold(() -> events.add("close"));
            return List.of(tenFrom(0), tenFrom(10), tenFrom(20));
        };
    }

    @Test
    void aSourceGivesItsSplitsInOrderAndEveryActionClosesWhatItHeld() {
        List<String> events = new ArrayList<>();
        Pipe<Long> numbers = ctx.read(thirty(events));
        assertThat(numbers.explain()).contains("a source");
        assertThat(events).isEmpty();

        assertThat(numbers.collect()).isEqualTo(upTo(30));
        assertThat(numbers.take(2)).containsExactly(0L, 1L);
        assertThatJobFails(() -> numbers.map(n -> 1 / (n - 15)).collect()).hasMessageContaining("split 2");
        try (Stream<Long> rows = numbers.stream()) {
            assertThat(rows.iterator().next()).isZero();
            assertThat(events).last().isEqualTo("open");
        }
        assertThat(String.join(" ", events)).isEqualTo("open close ".repeat(4).trim());
        assertThat(ctx.<Long>read(action -> List.of()).count()).isZero();
    }

    @Test
    void aSourceThatFailsToSplitClosesWhatItHeld() {
        List<String> events = new ArrayList<>();
        Source<Long> broken = action -> {
            action.hold(() -> events.add("close"));
            throw new IOException("no such queue");
        };
        assertThatJobFails(() -> ctx.read(broken).count()).hasMessageContaining("no such queue");
        assertThat(events).containsExactly("close");
    }

    @Test
    void aSplitCannotLoseRowsByCatchingOrByEmittingOnAnotherThread() {
        Source.Split<Long> catching = out -> {
            try {
                tenFrom(0).read(out);
            } catch (RuntimeException e) {
                // Goes on as if all were well.
            }
        };
        Source.Split<Long> threaded =
                out -> CompletableFuture.runAsync(() -> out.emit(1L), work -> new Thread(work).start())
                        .join();
        assertThatJobFails(() -> ctx.<Long>read(action -> List.of(catching))
                        .map(n -> 1 / (n - 5))
                        .collect())
                .hasMessageContaining("by zero");
        assertThatJobFails(() -> ctx.<Long>read(action -> List.of(threaded)).collect())
                .hasMessageContaining("another thread");
    }

    @Test
    void aSinkCommitsEachRowOnceAndInOrder() {
        Staging sink = new Staging(directory);
        ctx.range(0, 1000, 1, 7).write(sink);
        assertThat(sink.committed).isEqualTo(upTo(1000));
        assertThat(sink.events).containsExactly(Engines.isEmbedded() ? "local" : "staged", "commit");
        assertThat(directory).isDirectoryNotContaining("glob:**.open");

        Staging empty = new Staging(directory);
        ctx.<Long>empty().write(empty);
        assertThat(empty.events).endsWith("commit");
    }

    @Test
    @EmbeddedOnly
    void attemptsThatFinishedAndDidNotCountAreLeftOut() {
        reopen(builder -> builder.checked(true));
        Staging sink = new Staging(directory);
        ctx.read(thirty(new ArrayList<>())).write(sink);
        assertThat(sink.committed).isEqualTo(upTo(30));
        assertThat(sink.events).containsExactly("staged", "commit");
        assertThat(directory.toFile().list()).hasSize(6);
    }

    @Test
    void aSinkIsAbortedIfAnotherOutputOrItsOwnCommitFails() {
        Staging sink = new Staging(directory);
        Pipe<String> failing = ctx.range(5).map(n -> "" + 1 / (n - 3));
        assertThatJobFails(
                () -> ctx.run(ctx.range(5).output(sink), failing.output(directory.resolve("out.txt"), Text.lines())));
        assertThat(sink.events).endsWith("abort").hasSize(2);

        Staging refusing = new Staging(directory);
        assertThatJobFails(() -> ctx.range(-1, 2).write(refusing)).hasMessageContaining("refused");
        assertThat(refusing.events).endsWith("abort").hasSize(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ctx.range(1).output(sink).overwriting())
                .withMessageContaining("is for files");
    }

    @Test
    @EmbeddedOnly
    void aWriterIsClosedWhenItsTaskFails() {
        assertThatJobFails(() -> ctx.range(5).map(n -> 1 / (n - 3)).write(new Staging(directory)));
        assertThat(directory).isDirectoryNotContaining("glob:**.open");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all.framed", "all.framed.gz", "parts"})
    void aFormatReadsWhatManyThreadsWrote(String name) {
        Path path = directory.resolve(name);
        ctx.<Long>empty().repartition(2).write(path, new Framed());
        assertThat(ctx.read(path, new Framed()).count()).isZero();

        // Large enough that a file of another format would be cut into ranges.
        ctx.range(0, 150_000, 1, 3).overwrite(path, new Framed());
        assertThat(ctx.read(path, new Framed()).collect()).isEqualTo(upTo(150_000));
    }

    @Test
    void aFormatWritesPartitionsAndNamesTheRowThatItCannotRead() throws IOException {
        ctx.run(ctx.range(6).output(directory.resolve("out"), new Framed()).partitionedBy("odd", n -> n % 2));
        assertThat(ctx.read(directory.resolve("out"), new Framed()).collect()).containsExactly(0L, 2L, 4L, 1L, 3L, 5L);

        byte[] whole = Files.readAllBytes(directory.resolve("out/odd=1/part-00000.framed"));
        Path cut = Files.write(directory.resolve("cut.framed"), Arrays.copyOf(whole, whole.length - 3));
        assertThatJobFails(() -> ctx.read(cut, new Framed()).collect()).hasMessageContaining("cut.framed, row 3");
    }
}
