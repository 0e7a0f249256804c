package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.partitionsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Grouped;
import dev.windrow.Pipe;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Nothing is routed, drawn or numbered by timing, threads or memory. */
class DeterminismTest extends BehaviourTest {
    private List<Object> results() {
        Grouped<Long, Long> grouped = ctx.range(4000).groupBy(n -> n % 700);
        Pipe<Long> summed = grouped.reduce(Long::sum).values();
        Pipe<Long> joined =
                grouped.join(ctx.range(50).groupBy(n -> n), Long::sum).values();

        return List.of(
                partitionsOf(summed.repartition(5)),
                summed.zipWithIndex().collect(),
                summed.sample(0.3, 1).collect(),
                joined.sample(0.3, 1).collect(),
                joined.limit(20).collect(),
                partitionsOf(joined.sortBy(n -> n % 3)),
                grouped.take(2).values().sortBy(n -> n % 3).sample(0.5, 2).collect());
    }

    @Test
    void stepsThatGoByPositionGiveTheSameRowsUnderAnySettings() {
        reopen(builder -> builder.threads(1));
        List<Object> expected = results();

        reopen(builder -> builder.threads(5).memory(TINY_MEMORY));

        assertThat(results()).isEqualTo(expected);
    }
}
