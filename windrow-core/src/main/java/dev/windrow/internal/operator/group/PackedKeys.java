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
 * and looked up in the table, which decides whether it equals one with other words.
 */
final class PackedKeys {
    /** Keys of so few bits index an array. */
    private static final int MOST_DIRECT_BITS = 18;

    private static final int FEWEST_CELLS = 1 << 10;
    private static final int FETCHED_ROWS = 256;

    private final List<PackedColumn> columns = new ArrayList<>();
    private final BatchKeys keys;
    /** Whether equal keys have the same words, so that new words need not be compared with the keys that it has added. */
    private final boolean oneForm;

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

    /** The size at which it last left the table. */
    private int tableSize;

    /** Only there so that the compiler keeps the loads. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    PackedKeys(
            BatchProgram program,
            BatchKeys keys,
            boolean oneForm,
            KeyTable table,
            Accumulators.Meter meter,
            Worker worker) {
        this.oneForm = oneForm;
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
        if (stale || tableSize != table.size()) {
            table.hashAll();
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
            for (int from = 0; from < count; from += FETCHED_ROWS) {
                findHashed(rows, from, Math.min(count, from + FETCHED_ROWS), selected.slots);
            }
        } else {
            for (int i = 0; (i = VectorKeys.findKnown(direct, packed, rows, i, count, selected.slots)) < count; ) {
                direct[(int) packed[rows[i]]] = slotOf(rows[i]) + 1;
            }
        }
        tableSize = table.size();
    }

    private void findHashed(int[] rows, int from, int to, int[] slots) {
        if (size > KeyTable.CACHED_KEYS) {
            fetch(rows, from, to);
        }
        for (int i = from; (i = findKnown(rows, i, to, slots)) < to; i++) {
            slots[rows[i]] = learn(rows[i]);
        }
    }

    /** No branch depends on a load, so the cache misses overlap. */
    private void fetch(int[] rows, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += cells[(hash(packed, rows[i] * width) & mask) * (width + 1)];
        }
        touched += sum;
    }

    private int hash(long[] words, int at) {
        long hash = Hashes.mix(words[at]);
        for (int i = 1; i < width; i++) {
            hash = Hashes.mix(hash + words[at + i]);
        }
        return (int) hash;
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
        for (int cell = hash(words, at) & mask; ; cell = (cell + 1) & mask) {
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
            return oneForm ? table.slotOfUnseen(keys, row) : table.slotOf(keys, row);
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
