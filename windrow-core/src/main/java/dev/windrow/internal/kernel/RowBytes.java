package dev.windrow.internal.kernel;

import dev.windrow.internal.codec.ByteWriter;

/** Encodes something of each row of a batch, straight from its columns. */
public interface RowBytes {
    /** Runs the kernels, which may throw {@link Replay}. */
    void prepare(LiveBatch batch);

    void write(int row, ByteWriter out);
}
