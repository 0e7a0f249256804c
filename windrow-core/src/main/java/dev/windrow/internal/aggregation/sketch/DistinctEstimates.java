package dev.windrow.internal.aggregation.sketch;

import dev.windrow.internal.aggregation.Containers;
import dev.windrow.internal.aggregation.KeyWordAccumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Hashes;
import org.jspecify.annotations.Nullable;

/** Estimates how many values differ as keys. */
public final class DistinctEstimates extends Containers<DistinctSketch> implements KeyWordAccumulators {
    private final Hasher hasher;

    public DistinctEstimates(Coder coder) {
        super(coder);
        hasher = new Hasher(coder);
    }

    @Override
    protected DistinctSketch create() {
        return new DistinctSketch();
    }

    @Override
    public void add(int slot, @Nullable Object value) {
        DistinctSketch sketch = get(slot);
        long before = sketch.heapBytes();
        sketch.add(hasher.hash(value));
        grew(sketch.heapBytes() - before);
    }

    @Override
    public long wordOf(ByteWriter key) {
        return hash(key);
    }

    @Override
    public void addWords(SlotRows rows, long[] hashes) {
        for (int i = 0; i < rows.count; i++) {
            DistinctSketch sketch = get(rows.slots[rows.rows[i]]);
            long before = sketch.heapBytes();
            sketch.add(hashes[rows.rows[i]]);
            grew(sketch.heapBytes() - before);
        }
    }

    private static long hash(ByteWriter key) {
        return Hashes.bytes(key.array(), 0, key.position(), 0);
    }

    @Override
    public void write(int slot, ByteWriter out) {
        take(slot).write(out);
    }

    @Override
    public void merge(int slot, ByteReader partial) {
        DistinctSketch sketch = get(slot);
        long before = sketch.heapBytes();
        sketch.merge(partial);
        grew(sketch.heapBytes() - before);
    }

    @Override
    public Object finish(int slot) {
        return take(slot).estimate();
    }

    @Override
    protected long heapBytesOf(DistinctSketch sketch) {
        return sketch.heapBytes();
    }

    /** Hashes values as keys, for one thread. */
    static final class Hasher {
        private final Coder coder;
        private final ByteWriter key = new ByteWriter(64);

        Hasher(Coder coder) {
            this.coder = coder;
        }

        long hash(@Nullable Object value) {
            key.position(0);
            coder.writeKey(value, key);
            return DistinctEstimates.hash(key);
        }
    }
}
