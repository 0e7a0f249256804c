package dev.windrow.internal.parquet.metadata;

import dev.windrow.internal.parquet.wire.Struct;
import org.jspecify.annotations.Nullable;

/**
 * What a writer noted of one column in one row group.
 *
 * @param min no value is less, in the order of the column's type. It is plain-encoded, with no length in front
 * @param nulls the number of nulls, or -1 if it is not known
 */
@SuppressWarnings("ArrayRecordComponent") // Statistics are never compared.
public record Statistics(byte @Nullable [] min, byte @Nullable [] max, long nulls) {
    private static final int NULL_COUNT = 3;
    private static final int MAX = 5;
    private static final int MIN = 6;

    static final Statistics UNKNOWN = new Statistics(null, null, -1);

    /** Ignores the format's first pair of bounds, which writers computed in the wrong order for several types. */
    static Statistics read(Struct struct) {
        long nulls = struct.has(NULL_COUNT) ? struct.number(NULL_COUNT) : -1;
        return struct.has(MIN) && struct.has(MAX)
                ? new Statistics(struct.bytes(MIN), struct.bytes(MAX), nulls)
                : new Statistics(null, null, nulls);
    }

    Struct write() {
        return new Struct()
                .with(NULL_COUNT, nulls < 0 ? null : nulls)
                .with(MAX, max)
                .with(MIN, min);
    }
}
