package dev.windrow.behaviour.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.WindrowException;
import dev.windrow.aggregate.Aggregators;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.differential.Reading.Two;
import dev.windrow.io.Csv;
import dev.windrow.io.Format;
import dev.windrow.json.JsonLines;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that run on batches give what they give on rows, and the same with any threads and memory. */
class ColumnsTest extends BehaviourTest {
    private static final int PLANS = Integer.getInteger("plans", Engines.isEmbedded() ? 16 : 1);
    private static final int LONGEST_STRETCH = Integer.getInteger("stretch", 3000);
    private static final int PLANS_FOR_EACH_INPUT = 16;
    private static final List<String> FORMATS = List.of("parquet", "csv", "json");

    private record Numbered(long id) {}

    private final List<String> differences = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json"})
    void batchesChangeNoAnswer(String format) {
        long first = Long.getLong("seed", 0) + 1_000_000L * FORMATS.indexOf(format);
        try (Context plain = Engines.builder(false, false, false).build();
                Context roomy = Engines.builder(true, false, true).threads(1).build();
                Context tight = Engines.builder(true, false, true)
                        .threads(3)
                        .memory(8 * TINY_MEMORY)
                        .tempDirectory(spills)
                        .build()) {
            Path input = directory;
            for (long seed = first; seed < first + PLANS; seed++) {
                if (seed == first || seed % PLANS_FOR_EACH_INPUT == 0) {
                    input = writeInput(plain, format, seed / PLANS_FOR_EACH_INPUT);
                    compareCopies(plain, roomy, input, format);
                }
                ColumnJob expected = job(plain, input, format, seed);
                ColumnJob fast = job(roomy, input, format, seed);
                ColumnJob squeezed = job(tight, input, format, seed);
                List<? extends Pair<?, ?>> rows = rows(fast);
                compare(seed + " on rows", roomy, promised(rows, fast), promised(rows(expected), fast));
                compare(seed + " with little memory", tight, rows(squeezed), rows);
            }
        }
        assertThat(differences).isEmpty();
    }

    /** What a step remembers of a dictionary in one batch must hold for the entries that later ones are the first to use. */
    @Test
    void entriesThatComeLateChangeNoJoin() {
        long seed = Long.getLong("seed", 0);
        Random random = random(seed);
        Path file = directory.resolve("drifting.parquet");
        Format<Reading> format = Parquet.of(Reading.class).decimals(18, 1).rowGroupRows(4500);
        ctx.parallelize(Reading.drifting(random, 5500), 1).write(file, format);
        List<Fn<Reading, Object>> keys = Reading.computed();
        try (Context plain = Engines.builder(false, false, false).build();
                // Little memory makes batches small, so that several share each dictionary.
                Context fast = Engines.builder(true, false, true)
                        .threads(1)
                        .memory(32 * TINY_MEMORY)
                        .tempDirectory(spills)
                        .build()) {
            for (int plan = 0; plan < PLANS; plan++) {
                Fn<Reading, Object> key = keys.get(plan % keys.size());
                long choices = random.nextLong();
                ColumnJob expected = ColumnJob.ofJoin(() -> plain.read(file, format), key, random(choices));
                ColumnJob job = ColumnJob.ofJoin(() -> fast.read(file, format), key, random(choices));
                compare(
                        "plan " + plan + " of seed " + seed,
                        fast,
                        promised(job.pipe().collect(), job),
                        promised(expected.pipe().collect(), job));
            }
        }
        assertThat(differences).isEmpty();
    }

    /** Any other would depend on where the batches end, and so on the memory. */
    @Test
    void theFirstOfEqualKeysComesBackFromTheBestRows() {
        Path file = directory.resolve("numbers.parquet");
        ctx.range(0, 3000, 1, 1).map(Numbered::new).write(file, Parquet.of(Numbered.class));
        try (Context fast = Engines.builder(true, false, true).build()) {
            assertThat(fast.read(file, Parquet.of(Numbered.class))
                            .groupBy(row -> row.id() == 0 ? -0.0 : 0.0)
                            .aggregate(Aggregators.maxBy(Numbered::id))
                            .collect())
                    .containsExactly(new Pair<>(-0.0, new Numbered(2999)));
        }
    }

    private void compare(String what, Context context, List<?> actual, List<?> expected) {
        int at = 0;
        while (at < actual.size() && at < expected.size() && actual.get(at).equals(expected.get(at))) {
            at++;
        }
        if (at < actual.size() || at < expected.size()) {
            differences.add("%s: row %d of %d is %s, and of %d should be %s%n%s"
                    .formatted(
                            what,
                            at,
                            actual.size(),
                            actual.stream().skip(at).findFirst(),
                            expected.size(),
                            expected.stream().skip(at).findFirst(),
                            context.lastRun()));
        }
    }

    /** Files whose decimals and times are stored in different units. */
    private Path writeInput(Context plain, String format, long seed) {
        Random random = random(seed);
        Path input = directory.resolve("input" + seed);
        for (int file = 0, id = 0; file < 3; file++) {
            int scale = random.nextInt(4);
            ChronoUnit unit = ChronoUnit.values()[random.nextInt(3)];
            List<Reading> rows = new ArrayList<>();
            for (int stretch = 0; stretch < 3; stretch++) {
                // In text each cell has its own scale.
                scale = format.equals("parquet") ? scale : random.nextInt(4);
                int count = random.nextInt(random.nextInt(6) == 0 ? LONGEST_STRETCH : 400);
                rows.addAll(Reading.stretch(
                        random, id, count, scale, unit.getDuration().toNanos()));
                id += count;
            }
            Format<Reading> written = !format.equals("parquet")
                    ? format(format)
                    : Parquet.of(Reading.class)
                            .decimals(random.nextBoolean() ? 18 : 30, scale)
                            .timestamps(unit)
                            .rowGroupRows(100 + random.nextInt(3000));
            Path path = input.resolve(file + "." + format);
            plain.parallelize(rows, 1).write(path, written);
            compare("input " + seed, plain, plain.read(path, written).collect(), rows);
        }
        return input;
    }

    private void compareCopies(Context plain, Context fast, Path input, String format) {
        for (String to : Engines.isEmbedded() ? FORMATS : List.of(format)) {
            List<List<Reading>> copies = new ArrayList<>();
            for (Context context : List.of(fast, plain)) {
                Path copy = directory.resolve(input.getFileName() + "-" + copies.size() + "." + to);
                context.read(input, format(format)).filter(r -> r.id() % 5 != 0).write(copy, format(to));
                copies.add(context.read(copy, format(to)).collect());
            }
            compare(input + " as " + to, fast, copies.get(0), copies.get(1));
        }
    }

    private static Format<Reading> format(String name) {
        return switch (name) {
            case "csv" -> Csv.of(Reading.class).decimalPoint();
            case "json" -> JsonLines.of(Reading.class);
            default -> Parquet.of(Reading.class).timestamps(ChronoUnit.NANOS);
        };
    }

    private static Random random(long seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }

    private static ColumnJob job(Context context, Path input, String format, long seed) {
        Supplier<Pipe<Reading>> rows = () -> {
            Pipe<Reading> read = context.read(input, format(format));
            return seed % 7 == 0
                    ? read.cache()
                    : seed % 7 == 1 ? read.repartition(2).sortBy(Reading::id) : read;
        };
        return ColumnJob.of(rows, random(~seed));
    }

    /** Which of several failing rows is met first is not promised, so a failure is known only by its class. */
    private static List<? extends Pair<?, ?>> rows(ColumnJob job) {
        try {
            return job.pipe().collect();
        } catch (WindrowException e) {
            return List.of(new Pair<>("failed", (e.getCause() == null ? e : e.getCause()).getClass()));
        }
    }

    private static List<String> promised(List<? extends Pair<?, ?>> rows, ColumnJob job) {
        List<String> texts = new ArrayList<>();
        rows.forEach(row -> texts.add(canonical(row.first()) + " -> " + row.second()));
        if (!job.ordered()) {
            texts.sort(null);
        }
        return texts;
    }

    /** Any one of equal keys may come back. */
    private static String canonical(Object key) {
        if (key instanceof Two two) {
            return canonical(two.first()) + "|" + canonical(two.second());
        } else if (key instanceof Pair<?, ?> pair) {
            return canonical(pair.first()) + "|" + canonical(pair.second());
        } else if (key instanceof Double || key instanceof Float) {
            return String.valueOf(((Number) key).doubleValue() + 0.0);
        }
        return String.valueOf(key instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : key);
    }
}
