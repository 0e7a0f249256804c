package dev.windrow.internal.operator.group;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the slots of string keys by identity. Readers hand out one object for a repeated value, which then needs
 * no encoding or probing. Where keys are new objects each time, it soon stops looking.
 */
final class KnownStrings {
    private static final int FEWEST_CELLS = 1 << 12;

    /** Enough for the dictionary of a Parquet column. */
    private static final int MOST_CELLS = 1 << 16;

    /** A cell for so many bytes of the worker's memory, of which its string takes far less. */
    private static final int BYTES_FOR_A_CELL = 1024;

    private static final int MISS_COST = 3;

    /** Bounds the memory that the remembered strings hold. */
    private static final int LONGEST = 128;

    private final @Nullable String[] strings;
    private final int[] slots;
    private int credit;

    KnownStrings(boolean enabled, long allowance) {
        int cells =
                (int) Long.highestOneBit(Math.max(FEWEST_CELLS, Math.min(MOST_CELLS, allowance / BYTES_FOR_A_CELL)));
        strings = new String[enabled ? cells : 0];
        slots = new int[strings.length];
        credit = mostCredit();
    }

    private int mostCredit() {
        return 3 * strings.length;
    }

    /** The slot that this very object was given, or -1. */
    int slotOf(@Nullable Object key) {
        if (credit <= 0 || !(key instanceof String text)) {
            return -1;
        } else if (text.length() > LONGEST) {
            // It is not remembered, and so not worth hashing.
            credit -= MISS_COST;
            return -1;
        }
        int cell = cellOf(text);
        if (!sameObject(strings[cell], key)) {
            cell ^= 1;
            if (!sameObject(strings[cell], key)) {
                credit -= MISS_COST;
                return -1;
            }
        }
        credit = Math.min(mostCredit(), credit + 1);
        return slots[cell];
    }

    /** Keys that differ in their last characters have hash codes that are close, and would share low bits. */
    private int cellOf(String key) {
        return (key.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(strings.length - 1);
    }

    private static boolean sameObject(@Nullable Object known, Object key) {
        return known == key;
    }

    boolean mayLearn(@Nullable Object key) {
        return credit > 0 && key instanceof String text && text.length() <= LONGEST;
    }

    void remember(@Nullable Object key, int slot) {
        if (key instanceof String text && mayLearn(text)) {
            int cell = cellOf(text);
            if (strings[cell] != null && slots[cell] != slot) {
                cell ^= 1;
            }
            strings[cell] = text;
            slots[cell] = slot;
        }
    }

    void clear() {
        Arrays.fill(strings, null);
    }
}
