package dev.windrow.internal.aggregation.sketch;

import dev.windrow.ToDoubleFn;
import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.Aggregation;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.ClassCopies;

/** The approximate aggregations. */
public final class SketchAggregations {
    private static final int MOST_HASHES = 1 << 16;

    private SketchAggregations() {}

    public static Aggregation distinctCount() {
        return (coder, hot) -> new DistinctEstimates(coder);
    }

    /** Gives a list with one number for each fraction. */
    public static Aggregation quantiles(ToDoubleFn<?> numberFn, double... fractions) {
        Checks.present(numberFn, "numberFn");
        double[] copy = fractions.clone();
        if (copy.length == 0) {
            throw new IllegalArgumentException("Give at least one fraction, such as 0.5 for the median.");
        }
        for (double fraction : copy) {
            if (!(fraction >= 0 && fraction <= 1)) {
                throw new IllegalArgumentException(
                        "A quantile is a fraction from 0 to 1, but one is " + fraction + ".");
            }
        }
        return (coder, hot) -> ClassCopies.create(hot, Accumulators.class, Quantiles.class, numberFn, copy, coder);
    }

    /** Gives an array with the least value of each hash function. */
    public static Aggregation minHash(int hashes, long seed) {
        if (hashes < 1 || hashes > MOST_HASHES) {
            throw new IllegalArgumentException("A signature has 1 to " + MOST_HASHES + " hashes, not " + hashes + ".");
        }
        return (coder, hot) -> new Signatures(hashes, seed, coder);
    }
}
