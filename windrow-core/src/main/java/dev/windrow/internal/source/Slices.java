package dev.windrow.internal.source;

import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Split;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Cuts numbered rows into partitions as Spark does, and those into splits that depend on the count alone. */
final class Slices {
    /** About what a row weighs, for scheduling. */
    static final long ROW_WEIGHT = 16;

    private static final BigInteger SPLITS = BigInteger.valueOf(64);
    private static final BigInteger USUAL_MOST_ROWS = BigInteger.valueOf(1 << 20);

    private Slices() {}

    /** Makes the split of {@code rows} rows from the index {@code first}, which is unsigned. */
    @FunctionalInterface
    interface Cutter {
        Split cut(long first, long rows);
    }

    /** Enough to keep a machine busy where partitions show, and the same on every machine. */
    static int defaultPartitions(BigInteger count) {
        return count.shiftRight(16)
                .max(BigInteger.valueOf(8))
                .min(BigInteger.valueOf(1024))
                .min(count)
                .max(BigInteger.ONE)
                .intValue();
    }

    static Scan scan(BigInteger count, int partitions, Cutter cutter) {
        BigInteger usual = count.divide(SPLITS).min(USUAL_MOST_ROWS).max(BigInteger.ONE);
        List<Scan.Placed> splits = new ArrayList<>();
        BigInteger first = BigInteger.ZERO;
        for (int partition = 0; partition < partitions; partition++) {
            BigInteger end = count.multiply(BigInteger.valueOf(partition + 1L)).divide(BigInteger.valueOf(partitions));
            while (first.compareTo(end) < 0) {
                // Splits grow with their index, so that a range of any length has few, yet the first rows come soon.
                BigInteger rows = usual.max(first.shiftRight(8)).min(end.subtract(first));
                splits.add(new Scan.Placed(partition, cutter.cut(first.longValue(), rows.longValueExact())));
                first = first.add(rows);
            }
        }
        return () -> splits;
    }
}
