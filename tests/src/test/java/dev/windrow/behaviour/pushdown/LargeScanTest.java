package dev.windrow.behaviour.pushdown;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Ordering;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.Engines;
import dev.windrow.parquet.Parquet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Scans of a file that is cut into several splits, and of values that go on past a batch. */
class LargeScanTest extends BehaviourTest {
    private static final int ROWS = 40_000;

    private record Reading(long id, int level, BigDecimal amount, String code) {}

    private record Mistyped(long id, LocalDate level) {}

    private record Tag(String name, List<@Nullable Integer> marks) {}

    private record Tagged(int id, @Nullable List<@Nullable Tag> tags) {}

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).tempDirectory(spills);
    }

    private static List<Reading> readings(int count) {
        Random random = new Random(5);
        List<Reading> rows = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            StringBuilder code = new StringBuilder();
            for (int left = random.nextInt(200); left > 0; left--) {
                code.append((char) ('0' + random.nextInt(64)));
            }
            BigDecimal amount = BigDecimal.valueOf(5L * random.nextInt(2000) - 5000, 2);
            rows.add(new Reading(id, random.nextInt(3000), amount, code.toString()));
        }
        return rows;
    }

    private String file() {
        return directory.resolve("readings.parquet").toString();
    }

    private Pipe<Reading> stored(List<Reading> rows) {
        ctx.parallelize(rows, 1)
                .write(file(), Parquet.of(Reading.class).decimals(9, 2).rowGroupRows(2000));
        return ctx.read(file(), Parquet.of(Reading.class));
    }

    @Test
    void splitsThatAreRuledOutAreCountedOnceAndTheirTypesStillChecked() {
        List<Reading> rows = readings(ROWS);
        Pipe<Reading> stored = stored(rows);

        assertThat(stored.count()).isEqualTo(ROWS);
        assertThat(stored.filter(row -> row.id() >= 17_000 && row.id() < 19_000).collect())
                .isEqualTo(rows.subList(17_000, 19_000));
        String groups = ctx.lastRun().toString().replaceAll("(?s).*skipped \\d+ of (\\d+) row groups.*", "$1");
        assertThat(stored.filter(row -> row.id() < 0).count()).isZero();
        assertThat(ctx.lastRun().toString()).contains("skipped " + groups + " of " + groups + " row groups");
        Pipe<Mistyped> mistyped = ctx.read(file(), Parquet.of(Mistyped.class));
        assertThatJobFails(() -> mistyped.filter(row -> row.id() < 0).collect()).hasMessageContaining("level");
        assertThatJobFails(
                        () -> mistyped.filter(row -> row.id() + row.id() == 1).collect())
                .hasMessageContaining("level");
    }

    @Test
    void theFirstRowsOfASortComeFromAllSplitsWithTiesInOrder() {
        List<Reading> rows = readings(ROWS);
        Pipe<Reading> stored = stored(rows);
        Comparator<Reading> byLevel = Comparator.comparing(Reading::level);

        assertThat(stored.sort(Ordering.by(Reading::level)).take(20))
                .isEqualTo(rows.stream().sorted(byLevel).limit(20).toList());
        assertThat(stored.sort(Ordering.byDescending(Reading::level), Ordering.byDescending(Reading::id))
                        .take(20))
                .isEqualTo(rows.stream()
                        .sorted(byLevel.thenComparing(Reading::id).reversed())
                        .limit(20)
                        .toList());
    }

    @Test
    void aMatchLiesWithinOneValue() {
        List<Reading> rows = readings(4000);
        Pipe<Reading> stored = stored(rows);

        // In a page, three zeros of a length lie between a value and the one before.
        for (String sought : List.of("A", "Ab", "\0", "\0A", rows.get(3999).code())) {
            for (int step : new int[] {1, 9}) {
                Pred<Reading> test = row -> row.id() % step == 0 && row.code().contains(sought);
                assertThat(stored.filter(test).count())
                        .isEqualTo(rows.stream()
                                .filter(row ->
                                        row.id() % step == 0 && row.code().contains(sought))
                                .count());
            }
        }
    }

    @Test
    void aSubstringCountsJavasChars() {
        List<Reading> rows = new ArrayList<>();
        for (int id = 0; id < 3000; id++) {
            rows.add(new Reading(
                    id, 0, new BigDecimal("1.00"), List.of("ab", "é東", "😀").get(id % 3) + id));
        }
        Pipe<Reading> stored = stored(rows);

        assertThat(stored.groupBy(row -> row.code().substring(0, 2)).count().collect())
                .containsExactlyInAnyOrder(Pair.of("ab", 1000L), Pair.of("é東", 1000L), Pair.of("😀", 1000L));
        assertThat(stored.filter(row -> row.code().substring(2).equals("2999")).collect())
                .containsExactly(rows.get(2999));
        assertThat(stored.filter(row -> row.code().substring(1, 2).equals("\uDE00"))
                        .count())
                .isEqualTo(1000);
        assertThatJobFails(() -> stored.filter(row -> row.code().substring(2, 4).isEmpty())
                        .count())
                .hasRootCauseInstanceOf(StringIndexOutOfBoundsException.class);
    }

    @Test
    void decimalsAreRoundedAsJavaRoundsThem() {
        List<Reading> rows = readings(1000);
        Pipe<Reading> stored = stored(rows);

        for (RoundingMode mode : List.of(RoundingMode.values()).subList(0, 7)) {
            assertThat(stored.groupBy(Reading::id, row -> row.amount().setScale(1, mode))
                            .reduce(BigDecimal::add)
                            .collect())
                    .as(mode.name())
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .map(row -> Pair.of(row.id(), row.amount().setScale(1, mode)))
                            .toList());
        }
    }

    @Test
    void listsOfAnyLengthAndTheirNullsAreReadWhole() {
        Random random = new Random(7);
        List<Tagged> rows = new ArrayList<>();
        for (int id = 0; id < 6000; id++) {
            List<@Nullable Tag> tags = new ArrayList<>();
            for (int left = id % 2500 == 7 ? 20_000 : random.nextInt(4); left > 0; left--) {
                List<@Nullable Integer> marks = new ArrayList<>();
                IntStream.range(0, random.nextInt(3)).forEach(i -> marks.add(random.nextBoolean() ? null : i));
                tags.add(random.nextInt(5) == 0 ? null : new Tag("tag " + random.nextInt(50), marks));
            }
            rows.add(new Tagged(id, random.nextInt(9) == 0 && tags.size() < 4 ? null : tags));
        }
        ctx.parallelize(rows, 1).write(file(), Parquet.of(Tagged.class).rowGroupRows(4000));

        assertThat(ctx.read(file(), Parquet.of(Tagged.class)).collect()).isEqualTo(rows);
    }
}
