package dev.windrow.internal.operator.join;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.row.BatchKeys;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.KeyBitmap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a batch's keys in an index: whole numbers by its bitmap, a dictionary's entries once, and others one by one. */
final class KeyLookup {
    /** Is added to an entry's slot, so that 0 says that it has not been looked up. */
    private static final int KNOWN = 2;

    private final BatchKeys keys;
    private final KeyEncoder encoder;
    private int[] slots = {};
    private @Nullable JavaVector dictionary;
    private @Nullable KeyIndex known;
    private int[] ofEntries = {};

    KeyLookup(BatchProgram program, Worker worker) {
        this.keys = new BatchKeys(program, worker);
        this.encoder = new KeyEncoder(worker.newCoder(), worker.keyHash());
    }

    /** Drops the rows whose keys the index lacks. */
    void keepFound(KeyIndex index, LiveBatch batch) {
        if (!keepByBitmap(index, batch)) {
            keep(find(index, batch), batch.selection(), true);
        }
    }

    /** As {@link #keepFound}, and gives the slot of each row that is left. */
    int[] findPresent(KeyIndex index, LiveBatch batch) {
        boolean narrowed = keepByBitmap(index, batch);
        find(index, batch);
        if (!narrowed) {
            keep(slots, batch.selection(), true);
        }
        return slots;
    }

    /** Gives each selected row's slot, or -1. */
    int[] find(KeyIndex index, LiveBatch batch) {
        Selection selection = batch.selection();
        if (slots.length < batch.size()) {
            slots = new int[batch.size()];
        }
        Kernel kernel = keys.kernel();
        long[] numbers = numbers(index, batch);
        if (numbers != null) {
            index.find(numbers, selection.rows, selection.count, slots);
            return slots;
        }
        JavaVector values = kernel == null ? null : kernel.values(batch);
        if (values == null || values.form != Form.DICTIONARY) {
            keys.prepare(batch);
        }
        try {
            if (values != null && values.form == Form.DICTIONARY) {
                findEntries(index, values, selection);
            } else {
                findEach(index, selection);
            }
        } catch (RuntimeException notAKey) {
            throw Replay.INSTANCE;
        }
        return slots;
    }

    /** The keys, if they are whole numbers and the index takes those. */
    private long @Nullable [] numbers(KeyIndex index, LiveBatch batch) {
        Kernel kernel = keys.kernel();
        if (kernel == null || !index.takesNumbers()) {
            return null;
        }
        JavaVector values = kernel.values(batch);
        return isWhole(values.type) && values.nulls == null ? kernel.flat(batch).longs : null;
    }

    private boolean keepByBitmap(KeyIndex index, LiveBatch batch) {
        KeyBitmap bitmap = index.bitmap();
        long[] numbers = bitmap == null ? null : numbers(index, batch);
        if (bitmap != null && numbers != null) {
            Selection selection = batch.selection();
            selection.count = keep(bitmap, numbers, selection.rows, selection.count);
        }
        return numbers != null;
    }

    private static boolean isWhole(Class<?> type) {
        return type == Long.class || type == Integer.class || type == Short.class || type == Byte.class;
    }

    private static int keep(KeyBitmap bitmap, long[] numbers, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += bitmap.bit(numbers[row]);
        }
        return kept;
    }

    /** Keeps the rows that were found, or those that were not. */
    static void keep(int[] slots, Selection selection, boolean found) {
        int[] rows = selection.rows;
        int flip = found ? 1 : 0;
        int kept = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (slots[row] >>> 31) ^ flip;
        }
        selection.count = kept;
    }

    private void findEntries(KeyIndex index, JavaVector values, Selection selection) {
        if (values.dictionary != dictionary || index != known) {
            dictionary = values.dictionary;
            known = index;
            ofEntries = new int[Objects.requireNonNull(dictionary).size];
        }
        int[] rows = selection.rows;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            int id = (int) values.longs[row];
            if (ofEntries[id] == 0) {
                encoder.set(values.get(row));
                ofEntries[id] = index.find(encoder) + KNOWN;
            }
            slots[row] = ofEntries[id] - KNOWN;
        }
    }

    private void findEach(KeyIndex index, Selection selection) {
        int[] rows = selection.rows;
        for (int i = 0, n = selection.count; i < n; i++) {
            slots[rows[i]] = index.find(keys.of(rows[i]));
        }
    }
}
