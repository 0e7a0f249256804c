package dev.windrow.behaviour;

import static dev.windrow.behaviour.Data.keyed;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.HashPartitioner;
import dev.windrow.Keyed;
import dev.windrow.Ordering;
import dev.windrow.Partitioner;
import dev.windrow.Pipe;
import dev.windrow.RangePartitioner;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** A bad argument is refused at the call, before any job runs. */
class ArgumentsTest extends BehaviourTest {
    private static void assertRefused(String message, ThrowingCallable call) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
    }

    @Test
    void ofSources() {
        assertRefused("zero", () -> ctx.range(0, 5, 0));
        assertRefused("zero", () -> ctx.rangeDouble(0, 5, 0));
        assertRefused("finite", () -> ctx.rangeDouble(0, Double.NaN, 1));
        assertRefused("2^53", () -> ctx.rangeDouble(0, 1, 1e-300));
        assertRefused("partitions", () -> ctx.range(0, 5, 1, 0));
        assertRefused("partitions", () -> ctx.parallelize(List.of(1), -1));
        assertRefused("null", () -> ctx.parallelize(null));
    }

    @Test
    void ofPipes() {
        Pipe<Long> pipe = ctx.range(3);

        assertRefused("null", () -> pipe.map(null));
        assertRefused("null", () -> pipe.union(null));
        assertRefused("null", () -> pipe.sort(Ordering.natural(), (Ordering<Long>) null));
        assertRefused("null", () -> pipe.sort(Ordering.by(null)));
        assertRefused("fraction", () -> pipe.sample(1.5, 0));
        assertRefused("fraction", () -> pipe.sample(Double.NaN, 0));
        assertRefused("-1", () -> pipe.limit(-1));
        assertRefused("-1", () -> pipe.take(-1));
        assertRefused("partitions", () -> pipe.repartition(0));
        assertRefused("partitions", () -> pipe.coalesce(0));
    }

    @Test
    void ofKeyedData() {
        Grouped<String, Integer> grouped = keyed(ctx, "a1");

        assertRefused("at least 1", () -> grouped.sortedTake(0, Ordering.natural()));
        assertRefused("-1", () -> grouped.drop(-1));
        assertRefused("partitions", () -> grouped.withReducers(0));
        assertRefused("partitions", () -> grouped.partitionBy(0, key -> 0));
        assertRefused("partitions", () -> new HashPartitioner(-1));
        assertRefused("partitions", () -> RangePartitioner.of(0, grouped));
        assertRefused("null", () -> RangePartitioner.of(2, null));
        assertRefused("null", () -> Partitioner.defaultPartitioner(grouped, (Keyed<?, ?>) null));
        assertRefused("null", () -> grouped.join(null));
    }

    @Test
    void ofSettings() {
        assertRefused("threads", () -> builder().threads(0));
        assertRefused("memory", () -> builder().memory(0));
        assertRefused("partitions", () -> builder().defaultParallelism(0));
    }

    @Test
    void dataOfAnotherContext() {
        try (Context other = builder().build()) {
            assertRefused("another context", () -> ctx.range(1).union(other.range(1)));
            assertRefused("another context", () -> keyed(ctx, "a1").join(keyed(other, "a1")));
        }
    }
}
