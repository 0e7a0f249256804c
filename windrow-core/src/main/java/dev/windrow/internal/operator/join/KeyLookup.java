package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.expression.Expression;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a batch's keys in an index: a dictionary's entries once, whole numbers all together, records column by column,
 * and others some at a time.
 */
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

    /** Whether its keys are one column of a record. The index then has their type, so a date's number will do for it. */
    private final boolean isPart;

    /** The shape of its keys if they are new records that can be packed, and a lookup for each of their columns. */
    private final @Nullable List<Class<?>> shape;

    private final List<KeyLookup> parts = new ArrayList<>();
    private final JavaVector packed = new JavaVector(long.class);

    KeyLookup(BatchProgram program, Worker worker) {
        this(program.key(), false, program, worker);
    }

    private KeyLookup(Expression key, boolean isPart, BatchProgram program, Worker worker) {
        List<Expression> columns = new ArrayList<>();
        this.isPart = isPart;
        this.keys = new BatchKeys(key, program, worker);
        this.shape = keys.kernel() == null ? PackedIndex.shapeOf(key, columns) : null;
        for (int i = 0; shape != null && i < columns.size(); i++) {
            parts.add(new KeyLookup(columns.get(i), true, program, worker));
        }
        this.waiting = new KeyBatch(worker.newCoder(), worker.keyHash());
        this.encoder = new KeyEncoder(worker.newCoder(), worker.keyHash());
    }

    boolean suits(PackedIndex index) {
        return index.shape().equals(shape);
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
        if (index instanceof PackedIndex records) {
            return findNumbers(records.numbers(), pack(records, batch), selection.rows, selection.count, found);
        }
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

    private JavaVector pack(PackedIndex index, LiveBatch batch) {
        Selection selection = batch.selection();
        long[] numbers = packed.startLongs(batch.size(), 0);
        if (selection.count > 0) {
            Arrays.fill(numbers, selection.rows[0], selection.rows[selection.count - 1] + 1, 0);
        }
        for (int i = 0; i < parts.size(); i++) {
            PackedIndex.Part part = index.parts().get(i);
            KeyLookup column = parts.get(i);
            NoInline.get(() -> column.find(part.index(), batch));
            NoInline.run(() -> part.append(column.slots.longs, selection.rows, selection.count, numbers));
        }
        return packed;
    }

    /** The keys, if they are whole numbers, the index takes those, and no dictionary has them in fewer entries. */
    private @Nullable JavaVector numbers(KeyIndex index, LiveBatch batch) {
        Kernel kernel = keys.kernel();
        if (kernel == null || !index.takesNumbers()) {
            return null;
        }
        JavaVector values = kernel.values(batch);
        JavaVector entries = values.form == Form.DICTIONARY ? values.dictionary : null;
        boolean byEntries = entries != null && entries.size <= batch.selection().count / 2;
        return areNumbers(values) && !byEntries ? kernel.flat(batch) : null;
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

    private boolean areNumbers(JavaVector values) {
        return isPart ? values.isCounted() : PackedIndex.isWhole(values.type);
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
        if (index.takesNumbers() && areNumbers(entries)) {
            int[] all = NoInline.get(() -> lookUpNumbers(index, entries));
            return gather(all, values.longs, selection.rows, selection.count, slots.longs) == 0;
        } else if (entries != dictionary || index != known) {
            ofEntries = new int[entries.size];
            dictionary = entries;
            known = index;
        }
        int least = gather(ofEntries, values.longs, selection.rows, selection.count, slots.longs);
        return least == -KNOWN ? NoInline.get(() -> findNewEntries(index, values, selection)) : least == 0;
    }

    /** The result serves one batch only, since entries that no row has had yet may still be computed. */
    private static int[] lookUpNumbers(KeyIndex index, JavaVector entries) {
        int[] all = new int[entries.size];
        long[] found = new long[all.length];
        findNumbers(index, entries, Selection.ascending(all.length), all.length, found);
        for (int id = 0; id < all.length; id++) {
            all[id] = (int) found[id] + KNOWN;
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
