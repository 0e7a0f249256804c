package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import dev.windrow.internal.operator.row.KeyBatch;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.KeyTable;
import dev.windrow.internal.operator.task.Worker;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the slots of a vector's keys in a table. New keys are inserted, in the order of their rows. */
public final class VectorKeys {
    private final KeyTable table;

    private final KeyEncoder encoder;
    private final Worker worker;
    private @Nullable KeyBatch waiting;

    private @Nullable JavaVector dictionary;
    /** For each of its entries the slot plus one, or 0 if no row has used it yet. */
    private int[] entrySlots = {};

    private int[] newIds = {};
    private int[] missedRows = {};
    private final RecentTexts recent = new RecentTexts();

    public VectorKeys(KeyTable table, Worker worker) {
        this.table = table;

        this.encoder = new KeyEncoder(worker.newCoder(Specializer.NONE), worker.keyHash());
        this.worker = worker;
    }

    /** Fills {@code slots}, which is indexed by row. */
    public void find(JavaVector keys, int[] rows, int count, int[] slots) {
        if (keys.form == Form.DICTIONARY) {
            JavaVector entries = Objects.requireNonNull(keys.dictionary);
            use(entries);
            int known = findKnown(entrySlots, keys.longs, rows, 0, count, slots);
            if (known < count) {
                NoInline.run(() -> learn(entries, listNew(keys.longs, rows, known, count)));
                findKnown(entrySlots, keys.longs, rows, known, count, slots);
            }
        } else if (keys.form == Form.BYTES) {
            missedRows = missedRows.length < count ? new int[Math.max(count, 2 * missedRows.length)] : missedRows;
            boolean large = table.isLarge();
            int left = large ? count : findShortTexts(keys, rows, count, slots);
            int missed = left == 0 ? 0 : findTexts(keys, large ? rows : missedRows, left, slots);
            if (missed > 0) {
                NoInline.run(() -> findOrInsert(keys, missedRows, missed, slots));
            }
            if (missed > 0 && !large) {
                NoInline.run(() -> recent.remember(keys, missedRows, missed, slots));
            }
        } else {
            findOrInsert(keys, rows, count, slots);
        }
    }

    /** Lists the rows that it does not find in {@link #missedRows}, and returns how many they are. */
    private int findShortTexts(JavaVector texts, int[] rows, int count, int[] slots) {
        int missed = NoInline.get(() -> table.findShortTexts(texts, rows, count, slots, missedRows));
        return missed == 0 ? 0 : NoInline.get(() -> recent.find(texts, missedRows, missed, slots));
    }

    private void findOrInsert(JavaVector keys, int[] rows, int count, int[] slots) {
        if (table.isLarge()) {
            for (int i = 0; i < count; ) {
                i = findTogether(keys, rows, i, count, slots);
            }
        } else {
            for (int i = 0; i < count; i++) {
                slots[rows[i]] = slotOf(keys, rows[i]);
            }
        }
    }

    /** Finds known ASCII texts without encoding them. Lists the other rows in {@link #missedRows}, and returns how many they are. */
    private int findTexts(JavaVector texts, int[] rows, int count, int[] slots) {
        KeyBatch batch = waiting();
        int missed = 0;
        for (int from = 0; from < count; ) {
            int start = from;
            NoInline.run(() -> batch.lookAhead(texts, rows, start, count));
            if (table.isLarge()) {
                NoInline.run(() -> table.fetch(batch, 0, batch.size()));
            }
            NoInline.run(() -> table.findTexts(batch, texts.bytes));
            int end = from + batch.size();
            for (int i = from; i < end; i++) {
                int slot = batch.slots[i - from];
                slots[rows[i]] = slot;
                missedRows[missed] = rows[i];
                missed += slot >>> 31;
            }
            from = end;
        }
        batch.clear();
        return missed;
    }

    private KeyBatch waiting() {
        if (waiting == null) {
            waiting = NoInline.get(() -> new KeyBatch(worker.newCoder(), worker.keyHash()));
        }
        return waiting;
    }

    /** Lists in {@link #newIds} the entries that these rows are the first to use, and returns how many there are. */
    private int listNew(long[] ids, int[] rows, int from, int count) {
        newIds = newIds.length < count ? new int[count] : newIds;
        int found = 0;
        for (int i = from; i < count; i++) {
            int id = (int) ids[rows[i]];
            int state = entrySlots[id];
            newIds[found] = id;
            // Without a branch: an entry at 0 is counted, and is -1 from then on.
            found += ((state - 1) & ~state) >>> 31;
            entrySlots[id] = state | ((state - 1) >> 31);
        }
        return found;
    }

    private void learn(JavaVector entries, int count) {
        find(entries, newIds, count, entrySlots);
        for (int i = 0; i < count; i++) {
            entrySlots[newIds[i]]++;
        }
    }

    private void use(JavaVector entries) {
        if (entrySlots.length < entries.size) {
            entrySlots = new int[entries.size];
        } else if (entries != dictionary) {
            Arrays.fill(entrySlots, 0);
        }
        dictionary = entries;
    }

    /** Looks up codes in an array of slots plus one. Returns the position of the first row that it lacks, or the count. */
    static int findKnown(int[] known, long[] codes, int[] rows, int from, int count, int[] slots) {
        for (int i = from; i < count; i++) {
            int row = rows[i];
            int slot = known[(int) codes[row]] - 1;
            if (slot < 0) {
                return i;
            }
            slots[row] = slot;
        }
        return count;
    }

    /** Looks up some rows so that their cache misses overlap, and returns the position after them. */
    private int findTogether(JavaVector keys, int[] rows, int from, int count, int[] slots) {
        KeyBatch batch = waiting();
        int end = from;
        for (boolean full = false; !full && end < count; end++) {
            full = batch.add(keys, rows[end]);
        }
        table.fetch(batch, 0, batch.size());
        for (int i = 0; i < batch.size(); i++) {
            batch.select(i);
            int slot = table.find(batch);
            slots[rows[from + i]] = slot >= 0 ? slot : table.insert(slot, batch.encoderOf(i), batch.object(i));
        }
        batch.clear();
        return end;
    }

    private int slotOf(JavaVector keys, int row) {
        Object key = encoder.set(keys, row);
        int slot = table.find(encoder);
        return slot >= 0 ? slot : table.insert(slot, encoder, key);
    }

    /** The table has been emptied. */
    void forget() {
        dictionary = null;
        recent.forget();
    }
}
