package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.aggregation.vector.RowValues;
import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.row.BatchKeys;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the slots of keys by their columns, packed into words. Only for words that are new is the key encoded,
 * and looked up in the table. So the table alone decides which keys are equal.
 */
final class PackedKeys {
    /** Keys of so few bits index an array. */
    private static final int MOST_DIRECT_BITS = 18;

    private static final int FEWEST_CELLS = 1 << 10;

    private final List<PackedColumn> columns = new ArrayList<>();
    private final BatchKeys keys;
    private final KeyTable table;
    private final Accumulators.Meter meter;

    /** The batch, until its keys have been prepared. Most batches have no new key, and never need that. */
    private @Nullable LiveBatch unprepared;

    private boolean stale = true;
    private int width;
    /** The words of each row. */
    private long[] packed = {};
    /** Slots plus one, or empty if the keys have too many bits. */
    private int[] direct = {};
    /** A hash table with linear probing. A cell is a slot plus one, or 0 if it is free, and then the key's words. */
    private long[] cells = {};

    private int mask;
    private int size;

    PackedKeys(BatchProgram program, BatchKeys keys, KeyTable table, Accumulators.Meter meter, Worker worker) {
        this.keys = keys;
        this.table = table;
        this.meter = meter;
        addColumns(program.key(), program, worker);
    }

    private void addColumns(Expression key, BatchProgram program, Worker worker) {
        Expression value = Expressions.unchecked(key);
        if (!RowValues.isMade(value)) {
            columns.add(new PackedColumn(program.kernel(value), meter, worker));
            return;
        }
        for (Expression part : value.operands()) {
            addColumns(part, program, worker);
        }
    }

    /** Runs the kernels, which may throw {@link Replay}. */
    void prepare(LiveBatch batch) {
        unprepared = batch;
        for (PackedColumn column : columns) {
            column.prepare(batch);
        }
    }

    /** Sets the rows' slots. New keys are inserted, in the order of their rows. Before the first it may throw {@link Replay}. */
    void find(SlotRows selected) {
        for (PackedColumn column : columns) {
            stale |= column.fit(selected);
        }
        if (stale) {
            layOut();
        }
        int[] rows = selected.rows;
        int count = selected.count;
        if (packed.length < selected.slots.length * width) {
            packed = new long[selected.slots.length * width];
        }
        Arrays.fill(packed, rows[0] * width, (rows[count - 1] + 1) * width, 0);
        for (PackedColumn column : columns) {
            column.pack(selected, packed, width);
        }
        if (direct.length == 0) {
            for (int i = 0; (i = findKnown(rows, i, count, selected.slots)) < count; i++) {
                selected.slots[rows[i]] = learn(rows[i]);
            }
            return;
        }
        for (int i = 0; (i = VectorKeys.findKnown(direct, packed, rows, i, count, selected.slots)) < count; ) {
            direct[(int) packed[rows[i]]] = slotOf(rows[i]) + 1;
        }
    }

    private void layOut() {
        int bits = 0;
        for (PackedColumn column : columns) {
            bits = column.placeAt(bits);
        }
        width = Math.max(1, (bits + Long.SIZE - 1) / Long.SIZE);
        direct = new int[bits <= MOST_DIRECT_BITS ? 1 << bits : 0];
        cells = new long[direct.length == 0 ? FEWEST_CELLS * (width + 1) : 0];
        mask = FEWEST_CELLS - 1;
        size = 0;
        stale = false;
    }

    /** Returns the position of the first row whose words are new, or the count. */
    private int findKnown(int[] rows, int from, int count, int[] slots) {
        for (int i = from; i < count; i++) {
            int slot = (int) cells[cellOf(packed, rows[i] * width)] - 1;
            if (slot < 0) {
                return i;
            }
            slots[rows[i]] = slot;
        }
        return count;
    }

    /** Where the cell with these words starts, or the free one in which they belong. */
    private int cellOf(long[] words, int at) {
        long hash = Hashes.mix(words[at]);
        for (int i = 1; i < width; i++) {
            hash = Hashes.mix(hash + words[at + i]);
        }
        for (int cell = (int) hash & mask; ; cell = (cell + 1) & mask) {
            int start = cell * (width + 1);
            long difference = cells[start + 1] ^ words[at];
            for (int i = 1; i < width; i++) {
                difference |= cells[start + 1 + i] ^ words[at + i];
            }
            if (difference == 0 || cells[start] == 0) {
                return start;
            }
        }
    }

    private int slotOf(int row) {
        return NoInline.get(() -> {
            if (unprepared != null) {
                keys.prepare(unprepared);
                unprepared = null;
            }
            return table.slotOf(keys, row);
        });
    }

    private int learn(int row) {
        int slot = slotOf(row);
        put(slot + 1, packed, row * width);
        if (++size > mask / 2) {
            long[] old = cells;
            cells = new long[2 * old.length];
            mask = 2 * mask + 1;
            meter.add((long) Long.BYTES * old.length);
            for (int start = 0; start < old.length; start += width + 1) {
                if (old[start] != 0) {
                    put(old[start], old, start + 1);
                }
            }
        }
        return slot;
    }

    private void put(long entry, long[] words, int at) {
        int start = cellOf(words, at);
        cells[start] = entry;
        System.arraycopy(words, at, cells, start + 1, width);
    }

    /** The table has been emptied. */
    void forget() {
        stale = true;
        for (PackedColumn column : columns) {
            column.forget();
        }
    }
}
