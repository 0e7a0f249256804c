package dev.windrow.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.Grouped;
import dev.windrow.Keyed;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkEnv;
import org.junit.jupiter.api.Test;

/** The key's values come to 625 MB, and an executor's heap is 512 MB. */
class HugeKeyTest extends ClusterTest {
    private static final long ROWS = 80_000;
    private static final int BYTES = 8192;

    record Bale(long number, byte[] straw) {}

    private Grouped<String, Bale> bales() {
        return ctx.range(ROWS).groupBy(n -> "barn", n -> new Bale(n * 7919 % ROWS, new byte[BYTES]));
    }

    @Test
    void itsValuesAreGroupedAndSorted() {
        Keyed<String, Long> inPlace = bales().sortBy(Bale::number).reduceGroup((key, values) -> {
            long next = 0;
            while (values.hasNext() && values.next().number() == next) {
                next++;
            }
            return next;
        });

        assertThat(inPlace.toMap()).isEqualTo(Map.of("barn", ROWS));
        assertThat(ctx.lastRun().spilledBytes()).isGreaterThan(ROWS * BYTES);
    }

    @Test
    void itsValuesAreTheSideOfAJoinThatIsReadAgain() {
        Grouped<String, Long> weights = ctx.parallelize(List.of(1L, 10L)).groupBy(n -> "barn");

        Keyed<String, Long> sums = weights.cogroup(bales(), (key, left, right) -> {
            long sum = 0;
            while (left.hasNext()) {
                long weight = left.next();
                for (Bale bale : right) {
                    sum += weight * bale.number();
                }
            }
            return List.of(sum).iterator();
        });

        assertThat(sums.toMap()).isEqualTo(Map.of("barn", 11 * ROWS * (ROWS - 1) / 2));
    }

    @Test
    void itsJoinIsSpreadOverBothExecutors() {
        Grouped<String, Long> one = ctx.parallelize(List.of(1L)).groupBy(n -> "barn");

        Map<String, Long> rowsByExecutor = bales().outerJoin(
                        one, (bale, n) -> SparkEnv.get().executorId())
                .values()
                .groupBy(executor -> executor)
                .count()
                .toMap();

        assertThat(rowsByExecutor).hasSize(2);
        assertThat(rowsByExecutor.values().stream().mapToLong(rows -> rows).sum())
                .isEqualTo(ROWS);
    }
}
