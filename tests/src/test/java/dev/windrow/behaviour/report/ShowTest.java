package dev.windrow.behaviour.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.behaviour.BehaviourTest;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShowTest extends BehaviourTest {
    record Bale(String field, Integer kilos, int[] rows) {}

    private static String printed(Runnable action) {
        PrintStream usual = System.out;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, StandardCharsets.UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(usual);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    @Test
    void recordsAndPairsBecomeColumns() {
        Pipe<Bale> bales =
                ctx.parallelize(List.of(new Bale("north", 1250, new int[] {1, 2}), new Bale("東の畑", null, null)));

        assertThat(printed(bales.zipWithIndex()::show)).isEqualTo("""
                first.field  first.kilos  first.rows  second
                -----------  -----------  ----------  ------
                north               1250  [1, 2]           0
                東の畑              null  null             1
                """);
    }

    @Test
    void readsOnlyWhatItShowsAndSaysWhetherThereIsMore() {
        assertThat(printed(() -> ctx.range(1L << 50).show(2)))
                .isEqualTo("value\n-----\n    0\n    1\n(more rows follow)\n");
        assertThat(printed(ctx.range(20)::show)).endsWith("19\n");
        assertThat(printed(ctx.empty()::show)).isEqualTo("(no rows)\n");
        assertThatIllegalArgumentException().isThrownBy(() -> ctx.range(1).show(-1));
    }

    @Test
    void keyedValuesAreShownBesideTheirKeys() {
        Keyed<String, Long> sorted = ctx.range(3).groupBy(n -> "all").sortBy(n -> -n);

        assertThat(printed(() -> sorted.show(2))).isEqualTo("""
                first  second
                -----  ------
                all         2
                all         1
                (more rows follow)
                """);
        assertThat(printed(sorted::show)).endsWith("all         0\n");
    }

    @Test
    void controlCharactersAreSpelledOutAndLongValuesCut() {
        Pipe<String> rows = ctx.parallelize(List.of("a\r\nb\u001b[2J\u009b\u202e", "x".repeat(500)));

        assertThat(printed(rows::show).lines().skip(2))
                .containsExactly("a\\r\\nb\\u001b[2J\\u009b\\u202e", "x".repeat(77) + "...");
    }
}
