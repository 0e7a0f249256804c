package dev.windrow.internal.aggregation.vector;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.sketch.DistinctEstimates;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.RowBytes;
import org.jspecify.annotations.Nullable;

/** Gives a distinct estimate the hashes of the rows' values. Each entry of a dictionary is hashed once. */
public final class OfHashes extends BatchAggregator {
    private final DistinctEstimates state;
    private final RowBytes keys;
    /** Null for a new record. */
    private final @Nullable Kernel kernel;

    private final ByteWriter key = ByteWriter.forRows(64);
    private long[] hashes = {};
    private long @Nullable [] ids;
    private @Nullable JavaVector dictionary;
    /** It is 0 for an entry that has not been hashed. */
    private long[] entryHashes = {};

    /** The writer gives the value as a key. */
    public OfHashes(DistinctEstimates state, RowBytes keys, Expression value, Guard guard) {
        this.state = state;
        this.keys = keys;
        this.kernel = RowValues.isMade(Expressions.unchecked(value)) ? null : guard.kernel(value);
    }

    @Override
    public void prepare(LiveBatch batch) {
        keys.prepare(batch);
        hashes = hashes.length < batch.size() ? new long[Math.max(batch.size(), 2 * hashes.length)] : hashes;
        JavaVector values = kernel == null ? null : kernel.values(batch);
        JavaVector entries = values != null && values.form == Vector.Form.DICTIONARY ? values.dictionary : null;
        ids = null;
        // A number is hashed sooner than its hash is fetched.
        if (values != null && entries != null && !entries.kind().isPrimitive()) {
            ids = values.longs;
            entryHashes = entries == dictionary ? entryHashes : new long[entries.size];
            dictionary = entries;
        }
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
        if (ids == null) {
            hashRows(rows);
        } else {
            hashEntries(rows, ids);
        }
        state.addHashes(rows, hashes);
    }

    private void hashRows(SlotRows rows) {
        for (int i = 0; i < rows.count; i++) {
            hashes[rows.rows[i]] = hash(rows.rows[i]);
        }
    }

    private void hashEntries(SlotRows rows, long[] entries) {
        for (int i = 0; i < rows.count; i++) {
            int row = rows.rows[i];
            int id = (int) entries[row];
            if (entryHashes[id] == 0) {
                entryHashes[id] = hash(row);
            }
            hashes[row] = entryHashes[id];
        }
    }

    private long hash(int row) {
        key.clear();
        keys.write(row, key);
        return DistinctEstimates.hash(key);
    }
}
