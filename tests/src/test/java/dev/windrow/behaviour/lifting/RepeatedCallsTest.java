package dev.windrow.behaviour.lifting;

import static dev.windrow.behaviour.Failures.assertThatJobFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.Witness;
import dev.windrow.behaviour.lifting.Visits.Visit;
import dev.windrow.io.Csv;
import dev.windrow.parquet.Parquet;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Calls that have no loop on batches are made once for values that repeat, and give what they give on each row. */
class RepeatedCallsTest extends BehaviourTest {
    private static final Pattern VOWEL = Pattern.compile("[aeiou]");
    private static final Locale TURKISH = Locale.forLanguageTag("tr");
    private static final int[] CALLS = {0};

    enum Device {
        PHONE,
        DESKTOP,
        TABLET
    }

    enum Noisy {
        ONE;

        @Override
        public String toString() {
            return "call " + CALLS[0]++;
        }
    }

    @Override
    protected Context.Builder builder() {
        return Engines.builder(true, false, true).threads(1).tempDirectory(spills);
    }

    private Pipe<Visit> visits() {
        return Visits.stored(
                ctx,
                directory.resolve("visits.parquet"),
                Parquet.of(Visit.class).rowGroupRows(2500));
    }

    private static int digits(long number) {
        int digits = 0;
        for (long rest = number; rest != 0; rest /= 10) {
            digits++;
        }
        return digits;
    }

    private static Integer parsed(String text) {
        try {
            return Integer.valueOf(text.substring(5));
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private <T> String check(Pipe<Visit> visits, Fn<Visit, T> function) throws Exception {
        return check(visits, Visits.ALL, function);
    }

    private <T> String check(Pipe<Visit> visits, List<Visit> rows, Fn<Visit, T> function) throws Exception {
        List<Pair<T, Long>> expected = new ArrayList<>();
        for (Visit visit : rows) {
            expected.add(Pair.of(function.apply(visit), visit.id()));
        }
        // Only the maps before a filter run on batches.
        Pipe<Pair<T, Long>> results =
                visits.groupBy(function, Visit::id).map(Pair::of).filter(pair -> pair.second() >= 0);
        assertThat(results.map(new Witness<Pair<T, Long>>(ctx)).collect()).isEqualTo(expected);
        assertThat(ctx.counter("from kernels").value()).isPositive();
        return results.explain();
    }

    @Test
    @EmbeddedOnly
    void textsAndTimesAreThoseOfEachRow() throws Exception {
        List<Fn<Visit, Object>> functions = List.of(
                visit -> visit.device() + "/" + visit.town() + visit.offer(),
                visit -> visit.offer() + ":" + visit.user() + visit.note(),
                visit -> String.format(
                        Locale.ROOT,
                        "%d-%02d %s",
                        visit.time().getYear(),
                        visit.time().getMonthValue(),
                        visit.offer()),
                visit -> "%5s|%s"
                        .formatted(visit.town(), visit.time().toLocalDate().toString()),
                visit -> YearMonth.from(visit.time()),
                visit -> Pair.of(
                        visit.time().truncatedTo(ChronoUnit.HOURS), visit.time().truncatedTo(ChronoUnit.DAYS)),
                visit -> Pair.of(
                        visit.time().truncatedTo(ChronoUnit.MINUTES),
                        visit.time().truncatedTo(ChronoUnit.SECONDS)),
                visit -> Pair.of(
                        visit.note().toUpperCase(Locale.ROOT), visit.note().toLowerCase(Locale.ROOT)),
                visit -> visit.town() == null
                        ? ""
                        : visit.town().toLowerCase(Locale.ROOT) + visit.town().toUpperCase(TURKISH));
        for (Pipe<Visit> visits :
                List.of(visits(), Visits.stored(ctx, directory.resolve("visits.csv"), Csv.of(Visit.class)))) {
            List<Visit> rows = visits.collect();
            for (Fn<Visit, Object> function : functions) {
                assertThat(check(visits, rows, function)).doesNotContain("opaque");
            }
        }
    }

    @Test
    @EmbeddedOnly
    void thePiecesOfAChangedTextOutliveItsNextChange() {
        Pipe<String> pieces = visits().flatMapStream(visit -> Arrays.stream(
                        visit.note().toLowerCase(Locale.ROOT).split(" "))
                .map(word -> visit.note().toLowerCase(Locale.ROOT).length() + word));

        assertThat(pieces.collect())
                .isEqualTo(Visits.ALL.stream()
                        .map(visit -> visit.note().toLowerCase(Locale.ROOT))
                        .flatMap(note -> Arrays.stream(note.split(" ")).map(word -> note.length() + word))
                        .toList());
    }

    @Test
    void aBranchKeepsItsTextsWhenTheOtherMakesTheSameCall() throws Exception {
        Pipe<Visit> visits = Visits.stored(ctx, directory.resolve("visits.csv"), Csv.of(Visit.class));
        // The first branch has few values, and the second so many more that they need a new dictionary.
        Fn<Visit, String> label =
                visit -> visit.user() == 1 ? "No. " + visit.id() : ("No. " + visit.id()).toLowerCase(Locale.ROOT);
        Map<String, Long> expected = new HashMap<>();
        for (Visit visit : Visits.ALL) {
            expected.merge(label.apply(visit), 1L, Long::sum);
        }

        assertThat(visits.groupBy(label).count().toMap()).isEqualTo(expected);
    }

    @Test
    void anOpaqueFunctionThatOnlyComputesRunsOnBatches() throws Exception {
        Pipe<Visit> visits = visits();
        Set<String> small = Set.of("ph", "ta");

        assertThat(List.of(
                        check(
                                visits,
                                visit -> digits(visit.user()) + visit.device().length()),
                        check(visits, visit -> parsed(visit.note())),
                        check(visits, visit -> Device.valueOf(visit.device().toUpperCase(Locale.ROOT))),
                        check(
                                visits,
                                visit -> visit.town() != null
                                        && VOWEL.matcher(visit.town()).find()),
                        check(
                                visits,
                                visit -> Arrays.stream(visit.device().split("[ob]"))
                                        .filter(part -> small.contains(part))
                                        .count())))
                .allMatch(plan -> plan.contains("opaque but pure"));
        assertThatJobFails(visits.filter(visit -> visit.town().split("l")[0].isEmpty())::count)
                .hasRootCauseInstanceOf(NullPointerException.class);
        assertThatJobFails(visits.map(visit -> String.format("%d", visit.device()))::count)
                .hasRootCauseInstanceOf(IllegalFormatException.class);
    }

    @Test
    @EmbeddedOnly
    void oneThatMayHaveAnEffectIsCalledForEachRow() {
        Pipe<Visit> visits = visits();
        Map<String, Integer> seen = new HashMap<>();
        List<Fn<Visit, String>> functions = List.of(
                visit -> visit.device() + CALLS[0]++,
                visit -> visit.device() + seen.merge(visit.device(), 1, Integer::sum),
                visit -> visit.device() + UUID.randomUUID(),
                visit -> String.format("%s %s", visit.device(), Noisy.ONE),
                visit -> VOWEL.matcher(visit.device()).replaceFirst(found -> "" + CALLS[0]++));
        for (Fn<Visit, String> function : functions) {
            assertThat(visits.map(function).distinct().count()).isEqualTo(Visits.ALL.size());
        }
    }
}
