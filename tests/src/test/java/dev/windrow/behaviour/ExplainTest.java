package dev.windrow.behaviour;

import static dev.windrow.behaviour.Failures.nextLine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.RunReport;
import org.junit.jupiter.api.Test;

/** The text of plans. */
class ExplainTest extends BehaviourTest {
    private static String withoutLines(String plan) {
        return plan.replaceAll(" at ExplainTest\\.java:\\d+", "");
    }

    @Test
    void eachStepHasTheUsersFileAndLine() {
        String source = nextLine();
        Pipe<Long> numbers = ctx.range(10);
        String step = nextLine();
        Pipe<Long> doubled = numbers.map(n -> 2 * n).named("doubling");

        assertThat(doubled.explain()).isEqualTo("""
                Stage 1
                  range at %s: 0 until 10 by 1
                  doubling (map) at %s
                  -> result
                """.formatted(source, step));
    }

    @Test
    void aShuffleSaysWhyItIsThereAndWhetherItCombines() {
        Keyed<String, Long> sums = ctx.range(0, 9, 1, 3).groupBy(n -> "k" + n).reduce(Long::sum);
        Keyed<String, Long> latest =
                ctx.range(0, 9, 1, 2).groupBy(n -> "k" + n).sortBy(n -> -n).drop(1);

        assertThat(withoutLines(sums.outerJoin(latest).count().explain())).isEqualTo("""
                Stage 1
                  range: 0 until 9 by 1
                  groupBy
                  -> shuffle for reduce: a key's values must meet; combines first; HashPartitioner(3)
                Stage 2
                  range: 0 until 9 by 1
                  groupBy
                  -> shuffle for drop: it reads a key's values as a stream, so every row moves; values sorted on arrival; HashPartitioner(2)
                Stage 3
                  from stage 2
                  sortBy
                  drop
                  -> shuffle for outerJoin: the right side must meet the other; every row moves; HashPartitioner(3)
                Stage 4
                  left:
                    from stage 1
                    reduce
                  right:
                    from stage 3
                  outerJoin: merges the sides
                  count: already partitioned
                  toPipe
                  -> result
                """);
    }

    @Test
    void aJoinSaysWhenItsMethodIsStillOpen() {
        Grouped<Long, Long> side = ctx.range(10).groupBy(n -> n);

        assertThat(side.join(side).explain()).contains("unless one turns out small enough to copy");
        assertThat(side.outerJoin(side).explain()).doesNotContain("copy");
        assertThat(side.hashJoin(side).explain())
                .contains("copy of the right side")
                .doesNotContain("shuffle");
    }

    @Test
    void explainingWhatFollowsAFilledCacheRunsNothing() {
        Pipe<Long> cached = ctx.range(10).cache();
        cached.count();
        RunReport before = ctx.lastRun();

        assertThat(withoutLines(cached.map(n -> n / 0).distinct().explain())).startsWith("""
                Stage 1
                  cache: rows kept by an earlier action
                  map
                """);
        assertThat(ctx.lastRun()).isSameAs(before);
    }
}
