package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.Kernel;
import dev.windrow.internal.kernel.LiveBatch;
import dev.windrow.internal.kernel.Replay;
import dev.windrow.internal.kernel.Selection;
import dev.windrow.internal.operator.row.BatchKeys;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.KeyBitmap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds a batch's keys in an index: a dictionary's entries once, whole numbers all together, and others some at a time. */
final class KeyLookup {
    /** Is added to an entry's slot, so that 0 says that it has not been looked up. */
    private static final int KNOWN = 2;

    private final BatchKeys keys;
    private final KeyEncoder encoder;
    private final KeyBatch waiting;
    private final JavaVector slots = new JavaVector(int.class);
    private @Nullable JavaVector dictionary;
    private @Nullable KeyIndex known;
    private int[] ofEntries = {};

    /** Whether most rows of the last batch were found, so that dropping the others first would gain nothing. */
    private boolean mostFound;

    KeyLookup(BatchProgram program, Worker worker) {
        this.keys = new BatchKeys(program, worker);
        this.waiting = new KeyBatch(worker.newCoder(), worker.keyHash());
        this.encoder = new KeyEncoder(worker.newCoder(), worker.keyHash());
    }

    /** For each row that was selected in the latest search its slot, or -1. The caller may change them. */
    JavaVector slots() {
        return slots;
    }

    /** Drops the rows whose keys the index lacks. */
    void keepFound(KeyIndex index, LiveBatch batch) {
        if (!keepByBitmap(index, batch) && !find(index, batch)) {
            keep(slots.longs, batch.selection(), true);
        }
    }

    /** Drops the rows whose keys the index has. */
    void keepMissing(KeyIndex index, LiveBatch batch) {
        find(index, batch);
        keep(slots.longs, batch.selection(), false);
    }

    /** As {@link #keepFound}, and finds the slots of the rows that are left. */
    void findPresent(KeyIndex index, LiveBatch batch) {
        Selection selection = batch.selection();
        int before = selection.count;
        if (!mostFound) {
            keepByBitmap(index, batch);
        }
        if (!find(index, batch)) {
            keep(slots.longs, selection, true);
        }
        mostFound = selection.count > before - before / 4;
    }

    /** Finds the slots of the selected rows, and returns whether each has one. */
    boolean find(KeyIndex index, LiveBatch batch) {
        Selection selection = batch.selection();
        long[] found = slots.startLongs(batch.size(), 0);
        JavaVector numbers = numbers(index, batch);
        if (numbers != null) {
            return findNumbers(index, numbers, selection.rows, selection.count, found);
        }
        Kernel kernel = keys.kernel();
        JavaVector values = kernel == null ? null : kernel.values(batch);
        if (values == null || values.form != Form.DICTIONARY) {
            keys.prepare(batch);
        }
        try {
            return (values != null && values.form == Form.DICTIONARY)
                    ? findEntries(index, values, selection)
                    : NoInline.get(() -> findEach(index, selection));
        } catch (RuntimeException notAKey) {
            throw Replay.INSTANCE;
        }
    }

    /** The keys, if they are whole numbers, the index takes those, and no dictionary has them in fewer entries. */
    private @Nullable JavaVector numbers(KeyIndex index, LiveBatch batch) {
        Kernel kernel = keys.kernel();
        if (kernel == null || !index.takesNumbers()) {
            return null;
        }
        JavaVector values = kernel.values(batch);
        JavaVector entries = values.form == Form.DICTIONARY ? values.dictionary : null;
        boolean byEntries = entries != null
                && ((entries == dictionary && index == known) || entries.size <= 2 * batch.selection().count);
        return isWhole(values.type) && !byEntries ? kernel.flat(batch) : null;
    }

    /** An index of numbers has no null. */
    private static boolean findNumbers(KeyIndex index, JavaVector numbers, int[] rows, int count, long[] found) {
        boolean all = NoInline.get(() -> index.find(numbers.longs, rows, count, found));
        boolean[] nulls = numbers.nulls;
        if (nulls != null) {
            NoInline.run(() -> missNulls(nulls, rows, count, found));
        }
        return all && nulls == null;
    }

    private static void missNulls(boolean[] nulls, int[] rows, int count, long[] found) {
        for (int i = 0; i < count; i++) {
            found[rows[i]] |= -(nulls[rows[i]] ? 1 : 0);
        }
    }

    /** Drops the rows that a bitmap lacks, and returns whether it could. */
    private boolean keepByBitmap(KeyIndex index, LiveBatch batch) {
        KeyBitmap bitmap = index.bitmap();
        JavaVector numbers = bitmap == null ? null : numbers(index, batch);
        if (bitmap == null || numbers == null || numbers.nulls != null) {
            return false;
        }
        Selection selection = batch.selection();
        selection.count = NoInline.get(() -> keep(bitmap, numbers.longs, selection.rows, selection.count));
        return true;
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
    private static void keep(long[] slots, Selection selection, boolean found) {
        int[] rows = selection.rows;
        int flip = found ? 1 : 0;
        int kept = 0;
        for (int i = 0, n = selection.count; i < n; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += (int) (slots[row] >>> 63) ^ flip;
        }
        selection.count = kept;
    }

    private boolean findEntries(KeyIndex index, JavaVector values, Selection selection) {
        JavaVector entries = Objects.requireNonNull(values.dictionary);
        if (entries != dictionary || index != known) {
            ofEntries = NoInline.get(() -> lookUpNumbers(index, entries));
            dictionary = entries;
            known = index;
        }
        int least = gather(ofEntries, values.longs, selection.rows, selection.count, slots.longs);
        return least == -KNOWN ? NoInline.get(() -> findNewEntries(index, values, selection)) : least == 0;
    }

    /** Entries of any other kind are looked up as rows come to them. */
    private static int[] lookUpNumbers(KeyIndex index, JavaVector entries) {
        int[] all = new int[entries.size];
        if (index.takesNumbers() && isWhole(entries.type)) {
            long[] found = new long[all.length];
            findNumbers(index, entries, Selection.ascending(all.length), all.length, found);
            for (int id = 0; id < all.length; id++) {
                all[id] = (int) found[id] + KNOWN;
            }
        }
        return all;
    }

    /** Returns the least slot, or 0 if none is negative. */
    private static int gather(int[] ofEntries, long[] ids, int[] rows, int count, long[] found) {
        int missing = 0;
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int slot = ofEntries[(int) ids[row]] - KNOWN;
            found[row] = slot;
            missing |= slot;
            unknown |= slot + 1;
        }
        return (missing >> 31) + (unknown >> 31);
    }

    private boolean findNewEntries(KeyIndex index, JavaVector values, Selection selection) {
        long missing = 0;
        for (int i = 0; i < selection.count; i++) {
            int row = selection.rows[i];
            int id = (int) values.longs[row];
            if (ofEntries[id] == 0) {
                encoder.set(values.get(row));
                ofEntries[id] = index.find(encoder) + KNOWN;
            }
            slots.longs[row] = (long) ofEntries[id] - KNOWN;
            missing |= slots.longs[row];
        }
        return missing >= 0;
    }

    private boolean findEach(KeyIndex index, Selection selection) {
        int missing = 0;
        for (int done = 0; done < selection.count; done += waiting.size()) {
            int from = done;
            NoInline.run(() -> takeKeys(selection.rows, from, selection.count));
            NoInline.run(() -> index.fetch(waiting));
            missing |= findWaiting(index, selection.rows, from);
        }
        return missing >= 0;
    }

    /** Takes as many keys as can wait together, so that their misses of the cache overlap. */
    private void takeKeys(int[] rows, int from, int count) {
        waiting.clear();
        boolean full = false;
        for (int i = from; i < count && !full; i++) {
            full = waiting.addIdentity(keys.of(rows[i]));
        }
    }

    /** The result is negative if a key is missing. */
    private int findWaiting(KeyIndex index, int[] rows, int from) {
        int missing = 0;
        for (int i = 0; i < waiting.size(); i++) {
            waiting.select(i);
            int slot = index.find(waiting);
            slots.longs[rows[from + i]] = slot;
            missing |= slot;
        }
        return missing;
    }
}
