package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.vector.BatchAggregator;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.kernel.BatchConsumer;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.row.DenseKeys;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts batches into an aggregate table: first a slot for each row, and then one loop for each accumulator. */
public final class BatchGrouping implements BatchConsumer {
    private static final long DENSE_KEY_BYTES = 2 * (1 + Long.BYTES);

    private final AggregateTable table;
    private final BatchAggregator aggregator;
    private final BatchProgram program;
    private final Expression key;
    private final VectorKeys keys;
    private final DenseKeys dense;
    /** Null for the keys that the table can take straight from a vector. */
    private final @Nullable PackedKeys packed;

    private final KeyEncoder encoder;
    private final SlotRows all = new SlotRows();
    private final SlotRows firsts = new SlotRows();
    private final SlotRows repeats = new SlotRows();
    private @Nullable Kernel wholeKey;
    private long generation;

    public BatchGrouping(AggregateTable table, BatchAggregator aggregator, BatchProgram program, Worker worker) {
        this.table = table;
        this.aggregator = aggregator;
        this.program = program;
        this.key = program.key();
        this.keys = new VectorKeys(table.table, table.meter, worker);
        this.dense = new DenseKeys(table.table, worker.allowance() / 8);
        this.packed = key.type() == String.class || key.type() == Long.class || key.type() == Integer.class
                ? null
                : new PackedKeys(program, keys, table.meter, worker);
        this.encoder = new KeyEncoder(worker.newCoder(), worker.keyHash());
    }

    @Override
    public void accept(LiveBatch batch) {
        // Replayed rows may still be waiting.
        table.addBatch();
        JavaVector vector = null;
        if (packed == null || table.rowsToSkip > 0) {
            wholeKey = wholeKey == null ? program.kernel(key) : wholeKey;
            vector = wholeKey.values(batch);
            JavaVector entries = vector.form == Form.DICTIONARY ? vector.dictionary : null;
            // Most entries of a large dictionary are used too seldom to repay remembering them.
            if (entries != null && entries.form == Form.LONGS && entries.size > KeyTable.CACHED_KEYS) {
                vector = wholeKey.flat(batch);
            }
        } else {
            packed.prepare(batch);
        }
        aggregator.prepare(batch);
        all.select(batch);
        try {
            if (generation != table.generation) {
                forget();
            }
            if (table.rowsToSkip > 0) {
                skip(Objects.requireNonNull(vector));
            } else {
                add(vector);
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(table.site);
        }
    }

    private void forget() {
        generation = table.generation;
        keys.forget();
        dense.forget();
        aggregator.forget();
        if (packed != null) {
            packed.forget();
        }
    }

    private void add(@Nullable JavaVector vector) throws Exception {
        int known = table.table.size();
        table.isDense = vector != null && dense.find(vector, all.rows, all.count, all.slots);
        if (vector == null) {
            Objects.requireNonNull(packed).find(all);
        } else if (!table.isDense) {
            keys.find(vector, all.rows, all.count, all.slots);
        }
        all.slotCount = table.table.size();
        table.noteRepeats(all, known);
        if (table.table.size() == known) {
            aggregator.add(all);
        } else {
            table.meter.add(table.isDense ? DENSE_KEY_BYTES * (table.table.size() - known) : 0);
            table.reserve(table.table.size());
            split(known);
            aggregator.start(firsts);
            aggregator.add(repeats);
        }
        table.countRows(all.count);
    }

    /** New slots are numbered in the order of their first rows. */
    private void split(int known) {
        firsts.startWithin(all);
        repeats.startWithin(all);
        int opened = 0;
        for (int i = 0; i < all.count; i++) {
            int row = all.rows[i];
            firsts.rows[opened] = row;
            repeats.rows[i - opened] = row;
            opened += (known + opened - 1 - all.slots[row]) >>> 31;
        }
        firsts.count = opened;
        repeats.count = all.count - opened;
    }

    /** Writes each row as a partial result. The table is empty, so its slots are free for that. */
    private void skip(JavaVector vector) throws Exception {
        table.reserve(all.count);
        all.slotCount = all.count;
        for (int i = 0; i < all.count; i++) {
            all.slots[all.rows[i]] = i;
        }
        aggregator.start(all);
        boolean needsObjects = table.overflow.needsKeyObject();
        for (int i = 0; i < all.count; i++) {
            Object object = encoder.set(vector, all.rows[i]);
            table.skip(i, encoder, needsObjects ? vector.get(all.rows[i]) : object);
        }
        table.clear();
    }
}
