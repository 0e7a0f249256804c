package dev.windrow.internal.aggregation;

import dev.windrow.internal.codec.Coder;
import java.util.List;

/** Estimates the heap that the elements of a list hold, from a few evenly spread ones. */
public final class HeapSample {
    private static final int SAMPLES = 8;

    private HeapSample() {}

    public static long of(List<?> values, Coder coder) {
        int samples = Math.min(SAMPLES, values.size());
        long bytes = 0;
        for (int i = 0; i < samples; i++) {
            bytes += coder.heapBytes(values.get((int) ((long) i * values.size() / samples)));
        }
        return samples == 0 ? 0 : bytes * values.size() / samples;
    }
}
