package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.expression.Values;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.row.BatchKeys;
import dev.windrow.internal.operator.row.DenseKeys;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the slots of a batch's keys in a table, in the way that suits their columns. New keys are inserted in the order of their rows. */
final class SlotFinder {
    final BatchKeys encoded;

    /** Whether equal keys are the same, so that it cannot show which row a key was taken from. */
    final boolean keysAreAlike;

    private final VectorKeys keys;
    private final DenseKeys dense;
    /** Null for the keys that the table can take straight from a vector. */
    private final @Nullable PackedKeys packed;

    private @Nullable JavaVector vector;
    private boolean wereDense;

    /** What it remembers of keys is put on the meter. */
    SlotFinder(KeyTable table, Accumulators.Meter meter, BatchProgram program, Worker worker) {
        this.encoded = new BatchKeys(program, worker);
        this.keys = new VectorKeys(table, worker);
        this.dense = new DenseKeys(table, worker.allowance() / 8);
        this.keysAreAlike = Values.formOf(program.key(), Declarations::hasOneForm) != null;
        Class<?> type = program.key().type();
        this.packed = type == String.class || type == Long.class || type == Integer.class
                ? null
                : new PackedKeys(program, encoded, keysAreAlike, table, meter, worker);
    }

    /** Runs the kernels, which may throw {@link Replay}. */
    void prepare(LiveBatch batch) {
        if (packed != null) {
            packed.prepare(batch);
            return;
        }
        Kernel kernel = Objects.requireNonNull(encoded.kernel());
        JavaVector values = kernel.values(batch);
        JavaVector entries = values.form == Vector.Form.DICTIONARY ? values.dictionary : null;
        // Most entries of a large dictionary are used too seldom to repay remembering them.
        vector = entries != null && entries.form == Vector.Form.LONGS && entries.size > KeyTable.CACHED_KEYS
                ? kernel.flat(batch)
                : values;
    }

    /** Sets the rows' slots. It may throw {@link Replay}, before it inserts any key. */
    void find(SlotRows rows) {
        if (packed != null) {
            packed.find(rows);
            return;
        }
        JavaVector values = Objects.requireNonNull(vector);
        wereDense = dense.find(values, rows.rows, rows.count, rows.slots);
        if (!wereDense) {
            keys.find(values, rows.rows, rows.count, rows.slots);
        }
    }

    /** Whether the latest batch found its keys in an array. */
    boolean wereDense() {
        return wereDense;
    }

    /** The table has been emptied. */
    void forget() {
        keys.forget();
        dense.forget();
        if (packed != null) {
            packed.forget();
        }
    }
}
