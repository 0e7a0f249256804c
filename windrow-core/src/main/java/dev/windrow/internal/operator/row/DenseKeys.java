package dev.windrow.internal.operator.row;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.batch.Vector.Form;
import java.util.Arrays;

/**
 * Finds a table's whole-number keys in an array, for as long as they lie close together. It knows all of the table's,
 * so a key that it lacks is new, and nothing is hashed.
 */
public final class DenseKeys {
    private static final int MOST_CELLS = 1 << 22;

    private final KeyTable table;
    private final long mostCells;

    /** Slots plus one, by the low bits of their keys. No two share a cell, since they span no more than the mask. */
    private int[] cells = {};

    private int mask = -1;
    /** The slots below this have been entered. */
    private int entered;

    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private boolean tooSparse;

    public DenseKeys(KeyTable table, long mostBytes) {
        this.table = table;
        this.mostCells = Math.min(MOST_CELLS, mostBytes / Integer.BYTES);
    }

    /** Fills {@code slots} by row, and inserts new keys in the order of their rows. Returns false if it cannot. */
    public boolean find(JavaVector keys, int[] rows, int count, int[] slots) {
        if (tooSparse || keys.form != Form.LONGS || keys.nulls != null) {
            return false;
        }
        int form = keys.type == Long.class ? Key.LONG : keys.type == Integer.class ? Key.INTEGER : Key.OTHER;
        if (form == Key.OTHER || !fit(keys.longs, rows, count)) {
            return false;
        }
        if (lookUp(keys.longs, rows, count, slots) < 0) {
            insert(keys.longs, form, rows, count, slots);
        }
        entered = table.size();
        return true;
    }

    /** Gives -1 to new keys, and returns that if there are any. No branch depends on a load, so the misses overlap. */
    private int lookUp(long[] wholes, int[] rows, int count, int[] slots) {
        int[] known = cells;
        int low = mask;
        int all = 0;
        for (int i = 0; i < count; i++) {
            int slot = known[(int) wholes[rows[i]] & low] - 1;
            slots[rows[i]] = slot;
            all |= slot;
        }
        return all;
    }

    private void insert(long[] wholes, int form, int[] rows, int count, int[] slots) {
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            if (slots[row] < 0) {
                int cell = (int) wholes[row] & mask;
                if (cells[cell] == 0) {
                    cells[cell] = table.appendWhole(form, wholes[row]) + 1;
                }
                slots[row] = cells[cell] - 1;
            }
        }
    }

    /** Makes room for these keys, and enters those that came into the table some other way. */
    private boolean fit(long[] wholes, int[] rows, int count) {
        span(wholes, rows, count);
        for (int slot = entered; slot < table.size(); slot++) {
            if (table.isWhole(slot)) {
                least = Math.min(least, table.whole(slot));
                greatest = Math.max(greatest, table.whole(slot));
            }
        }
        long span = greatest - least;
        tooSparse = span < 0 || span >= Long.highestOneBit(mostCells);
        if (tooSparse) {
            return false;
        } else if (span > mask) {
            mask = Integer.highestOneBit((int) span | 1) * 2 - 1;
            if (cells.length <= mask) {
                cells = new int[mask + 1];
            } else {
                Arrays.fill(cells, 0, mask + 1, 0);
            }
            entered = 0;
        }
        for (; entered < table.size(); entered++) {
            if (table.isWhole(entered)) {
                cells[(int) table.whole(entered) & mask] = entered + 1;
            }
        }
        return true;
    }

    private void span(long[] wholes, int[] rows, int count) {
        long low = least;
        long high = greatest;
        for (int i = 0; i < count; i++) {
            low = Math.min(low, wholes[rows[i]]);
            high = Math.max(high, wholes[rows[i]]);
        }
        least = low;
        greatest = high;
    }

    /** The table has been emptied. */
    public void forget() {
        mask = -1;
        entered = 0;
        least = Long.MAX_VALUE;
        greatest = Long.MIN_VALUE;
        tooSparse = false;
    }
}
