package dev.windrow.internal.operator.group;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of a key, as a few bits: a number's distance from a base, or the place of any other value among those seen.
 * Equal bits mean equal keys. The bits widen when a batch needs more, and then mean something else.
 */
final class PackedColumn {
    private static final int NUMBERED = -1;

    private final Kernel kernel;
    private final Accumulators.Meter meter;
    private final Worker worker;
    private @Nullable JavaVector values;
    /** The scale of the numbers, or {@link #NUMBERED}. */
    private int scale;

    private @Nullable KeyTable seen;
    private @Nullable VectorKeys numbering;
    private int[] places = {};

    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private long base;
    private int bits;
    private boolean hasNulls;

    /** Where its value and the bit that marks a null are among the key's words, counted in bits. */
    private int valueAt;

    private int nullAt;

    PackedColumn(Kernel kernel, Accumulators.Meter meter, Worker worker) {
        this.kernel = kernel;
        this.meter = meter;
        this.worker = worker;
    }

    void prepare(LiveBatch batch) {
        JavaVector vector = kernel.values(batch);
        values = vector.form == Form.DICTIONARY && Objects.requireNonNull(vector.dictionary).form == Form.LONGS
                ? kernel.flat(batch)
                : vector;
    }

    /** Makes room for the values of these rows. Returns whether that changed what the bits mean. */
    boolean fit(SlotRows rows) {
        JavaVector vector = Objects.requireNonNull(values);
        int before = scale;
        scale = vector.form == Form.LONGS ? vector.scale : NUMBERED;
        if (scale == NUMBERED) {
            return number(vector, rows) || before != scale;
        }
        boolean changed = before != scale || (vector.nulls != null && !hasNulls);
        hasNulls |= vector.nulls != null;
        if (bits < Long.SIZE && distances(vector.longs, rows.rows, rows.count, base) >>> bits != 0) {
            widen(vector.longs, rows);
            return true;
        }
        return changed;
    }

    private boolean number(JavaVector vector, SlotRows rows) {
        if (seen == null || numbering == null) {
            seen = new KeyTable(worker.keyHash());
            numbering = new VectorKeys(seen, worker);
        }
        if (places.length < rows.slots.length) {
            places = new int[rows.slots.length];
        }
        long bytes = seen.heapBytes();
        numbering.find(vector, rows.rows, rows.count, places);
        meter.add(seen.heapBytes() - bytes);
        int before = bits;
        bits = Math.max(bits, Integer.SIZE - Integer.numberOfLeadingZeros(seen.size() - 1));
        return bits != before;
    }

    private static long distances(long[] numbers, int[] rows, int count, long base) {
        long all = 0;
        for (int i = 0; i < count; i++) {
            all |= numbers[rows[i]] - base;
        }
        return all;
    }

    /** Adds at least one bit, so that it happens seldom, and leaves the spare room on both sides. */
    private void widen(long[] numbers, SlotRows rows) {
        for (int i = 0; i < rows.count; i++) {
            least = Math.min(least, numbers[rows.rows[i]]);
            greatest = Math.max(greatest, numbers[rows.rows[i]]);
        }
        long span = greatest - least;
        bits = Math.max(bits + 1, Long.SIZE - Long.numberOfLeadingZeros(span));
        base = least - (((-1L >>> -bits) - span) >>> 1);
    }

    /** Takes its place from a bit on, but never across two words, and returns the next free bit. */
    int placeAt(int free) {
        nullAt = free;
        int next = hasNulls ? free + 1 : free;
        valueAt = bits == 0 ? 0 : next % Long.SIZE + bits > Long.SIZE ? (next | (Long.SIZE - 1)) + 1 : next;
        return bits == 0 ? next : valueAt + bits;
    }

    /** Sets its bits, which must be clear, in keys of {@code width} words for each row. */
    void pack(SlotRows selected, long[] keys, int width) {
        JavaVector vector = Objects.requireNonNull(values);
        int[] rows = selected.rows;
        int word = valueAt / Long.SIZE;
        // A shift takes the low six bits of its distance.
        if (scale == NUMBERED) {
            for (int i = 0, count = selected.count; i < count; i++) {
                keys[rows[i] * width + word] |= (long) places[rows[i]] << valueAt;
            }
        } else if (vector.nulls == null) {
            long[] numbers = vector.longs;
            for (int i = 0, count = selected.count; i < count; i++) {
                keys[rows[i] * width + word] |= (numbers[rows[i]] - base) << valueAt;
            }
        } else {
            for (int i = 0, count = selected.count; i < count; i++) {
                int row = rows[i];
                if (vector.nulls[row]) {
                    keys[row * width + nullAt / Long.SIZE] |= 1L << nullAt;
                } else {
                    keys[row * width + word] |= (vector.longs[row] - base) << valueAt;
                }
            }
        }
    }

    /** Lets go of the values seen. */
    void forget() {
        if (seen != null && numbering != null) {
            seen.clear();
            numbering.forget();
        }
    }
}
