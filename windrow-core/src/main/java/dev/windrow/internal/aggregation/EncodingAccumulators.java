package dev.windrow.internal.aggregation;

import dev.windrow.internal.kernel.RowBytes;

/** Accumulators that keep values as bytes, and can take those of many rows straight from their columns. */
public interface EncodingAccumulators extends Accumulators {
    /** Adds rows to open slots. The writers give each value as a key, if that is needed, and as a value. */
    void addAll(SlotRows rows, RowBytes keys, RowBytes values);

    boolean needsKeys();
}
