package dev.windrow.behaviour.differential;

import static dev.windrow.behaviour.differential.SpecimenFunctions.TESTS;
import static dev.windrow.behaviour.differential.SpecimenFunctions.VALUES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.windrow.Context;
import dev.windrow.Counter;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.WindrowException;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.Witness;
import dev.windrow.io.Csv;
import dev.windrow.io.FileOptions;
import dev.windrow.io.Format;
import dev.windrow.parquet.Parquet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Steps that run on batches give the rows, errors and counts of calling their functions on each row. */
class KernelsTest extends BehaviourTest {
    private static final int ROWS = 4500;

    /** Spark runs a sample, since the kernels are the same there. */
    private static final int STRIDE = Engines.isEmbedded() ? 1 : 16;

    enum Stored {
        DICTIONARIES,
        PLAIN_PAGES,
        TEXT;

        Format<Specimen> format() {
            return this == TEXT
                    ? Csv.of(Specimen.class).decimalPoint()
                    : Parquet.of(Specimen.class)
                            .decimal("price", 12, 2)
                            .decimal("rate", 15, 3)
                            .rowGroupRows(3000);
        }
    }

    record Entry(long id, int amount, @Nullable String name) {}

    record Loose(long id, @Nullable Integer amount, byte[] name) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private Pipe<Specimen> specimens(Stored stored) {
        Path file = directory.resolve(stored == Stored.TEXT ? "specimens.csv" : "specimens.parquet");
        ctx.parallelize(Specimen.random(ROWS, stored != Stored.DICTIONARIES), 1).write(file, stored.format());
        return ctx.read(file, stored.format());
    }

    private <T> void assertOnKernels(Pipe<T> pipe, List<?> expected, String what) {
        List<T> found = pipe.map(new Witness<T>(ctx)).collect();
        assertThat(found.size()).as(what).isEqualTo(expected.size());
        for (int i = 0; i < found.size(); i++) {
            if (!expected.get(i).equals(found.get(i))) {
                assertThat((Object) found.get(i)).as("%s, row %d", what, i).isEqualTo(expected.get(i));
            }
        }
        assertThat(expected.isEmpty() || ctx.counter("from kernels").value() > 0)
                .as("%s ran on kernels", what)
                .isTrue();
    }

    private static List<Object> called(List<Specimen> rows, List<Pred<Specimen>> tests, Fn<Specimen, Object> value)
            throws Exception {
        List<Object> results = new ArrayList<>();
        for (Specimen row : rows) {
            boolean passes = true;
            for (Pred<Specimen> test : tests) {
                passes = passes && test.test(row);
            }
            if (passes) {
                results.add(value.apply(row));
            }
        }
        return results;
    }

    @ParameterizedTest
    @EnumSource(Stored.class)
    void eachKernelMeansWhatJavaDoes(Stored stored) throws Exception {
        Pipe<Specimen> pipe = specimens(stored);
        List<Specimen> rows = pipe.collect();
        for (int i = 0; i < TESTS.size(); i += STRIDE) {
            assertOnKernels(
                    pipe.filter(TESTS.get(i)).map(Specimen::id),
                    called(rows, List.of(TESTS.get(i)), Specimen::id),
                    "test " + i);
        }
        for (int i = 0; i < VALUES.size(); i += STRIDE) {
            // Only the maps before a filter run on batches.
            assertOnKernels(
                    pipe.map(VALUES.get(i)).filter(value -> value != null),
                    called(rows, List.of(), VALUES.get(i)),
                    "value " + i);
        }
    }

    @ParameterizedTest
    @EnumSource(Stored.class)
    void randomPlansAgreeWithLists(Stored stored) throws Exception {
        Pipe<Specimen> source = specimens(stored);
        List<Specimen> rows = source.collect();
        for (int plan = 0; plan < Integer.getInteger("plans", 16); plan += STRIDE) {
            long seed = Long.getLong("seed", 1000L * stored.ordinal()) + plan;
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            List<Pred<Specimen>> tests = random.ints(1 + random.nextInt(3), 0, TESTS.size())
                    .mapToObj(TESTS::get)
                    .toList();
            Fn<Specimen, Object> value = VALUES.get(random.nextInt(VALUES.size()));
            Pipe<Specimen> pipe = source;
            for (Pred<Specimen> test : tests) {
                pipe = pipe.filter(test);
            }
            List<Pred<Specimen>> all = new ArrayList<>(tests);
            all.add(row -> row.id() % 7 != 3);
            assertOnKernels(
                    pipe.groupBy(row -> row.id() % 7)
                            .mapValues(value)
                            .filter((key, made) -> key != 3)
                            .map(Pair::of),
                    called(rows, all, row -> Pair.of(row.id() % 7, value.apply(row))),
                    "seed " + seed);
        }
    }

    @Test
    void aFilterThatDropsFewRowsIsLeftToTheLoopOverRows() throws IOException {
        ctx.close();
        ctx = Engines.builder().tempDirectory(spills).build();
        Path file = directory.resolve("lines.txt");
        List<String> lines =
                IntStream.range(0, 20_000).mapToObj(i -> "-".repeat(200) + i).toList();
        Files.write(file, lines);
        assertOnKernels(
                ctx.textFile(file).filter(line -> line.endsWith("77")),
                lines.stream().filter(line -> line.endsWith("77")).toList(),
                "a narrow filter");
        assertThat(ctx.textFile(file)
                        .filter(line -> !line.endsWith("77"))
                        .map(new Witness<String>(ctx))
                        .collect())
                .hasSize(19_800);
        assertThat(ctx.counter("from kernels").value()).isZero();
    }

    private Path entries(String name, Format<Entry> format) {
        Path file = directory.resolve(name);
        List<Entry> rows = IntStream.range(0, 9000)
                .mapToObj(i -> new Entry(i, i == 5000 ? 0 : 1 + i % 9, i == 7000 ? null : "n" + i % 5))
                .toList();
        ctx.parallelize(rows, 1).write(file, format);
        return file;
    }

    /** Runs a job on batches and on rows alone, and gives the message that both fail with. */
    private String sameFailure(Function<Context, Object> job) {
        try (Context plain = Engines.builder(false, false, false).build()) {
            List<String> messages = new ArrayList<>();
            for (Context context : List.of(plain, ctx)) {
                Throwable thrown = catchThrowable(() -> job.apply(context));
                assertThat(thrown).isInstanceOf(WindrowException.class);
                messages.add(thrown.getMessage());
            }
            assertThat(messages.get(1)).isEqualTo(messages.get(0));
            return messages.get(0);
        }
    }

    @Test
    void aFunctionThatThrowsDoesSoAtItsRowEvenIfItsResultIsNotNeeded() {
        Format<Entry> format = Parquet.of(Entry.class);
        Path file = entries("entries.parquet", format);
        assertThat(sameFailure(c -> c.read(file, format)
                        .map(e -> Pair.of(e.id(), 10 / e.amount()))
                        .filter(pair -> pair.first() < 10)
                        .collect()))
                .contains("row 5001", "by zero");
        assertThat(sameFailure(c ->
                        c.read(file, format).filter(e -> e.name().isEmpty()).collect()))
                .contains("row 7001", "NullPointerException");
    }

    @Test
    void aLaterOpaqueFunctionsErrorNamesTheRow() {
        Format<Entry> format = Csv.of(Entry.class);
        Path file = entries("entries.csv", format);
        assertThat(sameFailure(c -> c.read(file, format)
                        .filter(e -> e.id() % 100 == 0)
                        .flatMap(e -> List.of(1 / e.amount()))
                        .collect()))
                .contains("entries.csv, line 5002");
    }

    @Test
    void aBadValueIsReportedThoughTheFilterDropsItsRow() {
        for (Loose odd : List.of(new Loose(3000, null, new byte[1]), new Loose(3000, 1, new byte[] {'a', -61}))) {
            Path file = directory.resolve(odd.amount() + ".parquet");
            List<Loose> rows = IntStream.range(0, 4000)
                    .mapToObj(i -> i == 3000 ? odd : new Loose(i, i, ("n" + i).getBytes(StandardCharsets.UTF_8)))
                    .toList();
            ctx.parallelize(rows, 1).write(file, Parquet.of(Loose.class));
            assertThat(sameFailure(c -> c.read(file, Parquet.of(Entry.class))
                            .filter(e -> e.id() % 2 == 1)
                            .collect()))
                    .contains("row 3001, column " + (odd.amount() == null ? "amount" : "name"));
        }
    }

    @Test
    void rejectsAndCountsAreThoseOfRows() throws IOException {
        Path file = directory.resolve("entries.csv");
        List<String> lines = new ArrayList<>(List.of("id,amount,name"));
        IntStream.range(0, 9000).forEach(i -> lines.add(i + "," + (i == 2047 || i == 6500 ? "many" : i % 9) + ",n"));
        Files.write(file, lines);
        Path rejects = directory.resolve("rejects.csv");
        Counter seen = ctx.counter("seen");
        List<Long> ids = ctx.read(
                        file, Csv.of(Entry.class), FileOptions.defaults().rejectsTo(rejects))
                .filter(e -> e.amount() == 0)
                .map(e -> {
                    seen.add(1);
                    return e.id();
                })
                .collect();
        assertThat(ids).isEqualTo(IntStream.range(0, 1000).mapToObj(i -> 9L * i).toList());
        assertThat(seen.value()).isEqualTo(1000);
        assertThat(ctx.lastRun().rejectedRows()).isEqualTo(2);
        assertThat(ctx.lastRun().stages().get(0).rowsIn()).isEqualTo(8998);
        assertThat(Files.readString(rejects)).contains("line 2049", "line 6502");
    }

    @Test
    void takeEndsBeforeARowThatWouldThrow() {
        Format<Entry> format = Parquet.of(Entry.class);
        Pipe<Long> ids = ctx.read(entries("entries.parquet", format), format)
                .filter(e -> 10 / e.amount() > 0 && e.id() >= 4990)
                .map(Entry::id);
        assertThat(ids.take(3)).containsExactly(4990L, 4991L, 4992L);
    }
}
