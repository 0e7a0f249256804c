package dev.windrow.internal.aggregation.vector;

import dev.windrow.internal.aggregation.EncodingAccumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.RowBytes;
import org.jspecify.annotations.Nullable;

/** Gives rows to accumulators as the bytes that they keep, so that no value becomes an object. */
public final class OfEncodings extends BatchAggregator {
    private static final RowBytes UNUSED = new RowBytes() {
        @Override
        public void prepare(LiveBatch batch) {}

        @Override
        public void write(int row, ByteWriter out) {
            throw new IllegalStateException("These accumulators did not ask for such bytes");
        }
    };

    private final EncodingAccumulators state;
    private final RowBytes keys;
    private final RowBytes values;

    /** A writer is null if the accumulators do not need it. */
    public OfEncodings(EncodingAccumulators state, @Nullable RowBytes keys, @Nullable RowBytes values) {
        this.state = state;
        this.keys = keys == null ? UNUSED : keys;
        this.values = values == null ? UNUSED : values;
    }

    @Override
    public void prepare(LiveBatch batch) {
        keys.prepare(batch);
        values.prepare(batch);
    }

    @Override
    public void start(SlotRows rows) throws Exception {
        for (int i = 0; i < rows.count; i++) {
            state.startEmpty(rows.slots[rows.rows[i]]);
        }
        add(rows);
    }

    @Override
    public void add(SlotRows rows) {
        NoInline.run(() -> state.addAll(rows, keys, values));
    }
}
