package dev.windrow.behaviour.lifting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Context;
import dev.windrow.Fn;
import dev.windrow.Pair;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.behaviour.EmbeddedOnly;
import dev.windrow.behaviour.Engines;
import dev.windrow.behaviour.lifting.Specimen.Place;
import dev.windrow.parquet.Parquet;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ways to write a function that the generator does not try. */
@EmbeddedOnly
class FunctionShapesTest {
    private static final List<Specimen> ROWS = Specimen.rows(200, Specimen.Range.ORDINARY, 5);

    private final Context ctx = Engines.builder(true, false, true).threads(1).build();
    private Pipe<Specimen> table;

    record Label(String text, long id) {
        Label(Specimen row) {
            this(row.s() + "/" + row.i(), row.id());
        }
    }

    record Shouted(String text) {
        Shouted {
            text = text + "!";
        }
    }

    static class Tariff implements Serializable {
        private static final long serialVersionUID = 1;

        long of(Specimen row) {
            return row.l();
        }
    }

    static final class NightTariff extends Tariff {
        private static final long serialVersionUID = 1;

        @Override
        long of(Specimen row) {
            return super.of(row) + row.i();
        }
    }

    @BeforeEach
    void write(@TempDir Path directory) {
        Path file = directory.resolve("rows.parquet");
        ctx.parallelize(ROWS).write(file, Parquet.of(Specimen.class).decimals(18, 2));
        table = ctx.read(file, Parquet.of(Specimen.class));
    }

    @AfterEach
    void close() {
        ctx.close();
    }

    private String planOf(Fn<Specimen, Object> function) throws Exception {
        List<Object> expected = new ArrayList<>();
        for (Specimen row : ROWS) {
            expected.add(function.apply(row));
        }
        assertThat(table.map(function).collect()).isEqualTo(expected);
        return table.map(function).explain();
    }

    private static long repeated(int times, long step, Place place) {
        long sum = 0;
        for (int i = 0; i < times; i++) {
            sum += step + place.zone();
        }
        return sum;
    }

    @Test
    void referencesConstructorsAndOverridesAreRead() throws Exception {
        Tariff tariff = new NightTariff();
        Pred<String> listed = Set.of("ab")::contains;
        Fn<String, Integer> length = String::length;

        assertThat(List.of(
                        planOf(Specimen::twice),
                        planOf(Label::new),
                        planOf(tariff::of),
                        planOf(row -> tariff.of(row) + length.apply(row.t())),
                        planOf(row -> listed.test(row.s()))))
                .noneMatch(plan -> plan.contains("opaque"));
    }

    @Test
    void anOpaqueFunctionSaysWhyAndStillSeesItsFields() throws Exception {
        Set<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.add("AB");

        assertThat(planOf(row -> repeated(row.i(), row.l(), row.place())))
                .containsPattern("FunctionShapesTest.java:\\d+: has a loop");
        assertThat(planOf(row -> new Shouted(row.s()))).contains("constructor changes a value");
        assertThat(planOf(row -> anyCase.contains(row.s()))).contains("calls Set.contains");
        assertThat(planOf(row -> Pair.of(row, 1).toString())).contains("opaque");
        assertThat(planOf(row -> {
                    Supplier<String> later = () -> row.t().intern();
                    Place place = row.b() ? row.place() : new Place("none", 0);
                    try {
                        return Integer.parseInt(row.s());
                    } catch (NumberFormatException e) {
                        return later.get() + place.town() + row.day();
                    }
                }))
                .contains("has a try block");
    }

    @Test
    void aCapturedSetIsConstantOnlyIfNothingInTheJobCanChangeIt() {
        Set<String> seen = new HashSet<>();
        Pipe<String> unseen = table.filter(row -> !seen.contains(row.s())).map(Specimen::s);

        assertThat(unseen.explain()).doesNotContain("opaque");
        assertThat(unseen.collect()).hasSize(ROWS.size());
        assertThat(unseen.map(seen::add).collect()).containsExactly(true, true, true, true);
        assertThat(unseen.collect()).isEmpty();
    }
}
