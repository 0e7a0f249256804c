package dev.windrow.internal.aggregation.number;

import dev.windrow.internal.aggregation.SlotRows;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import java.math.BigInteger;

/**
 * An exact sum of longs in two words: the sum as it wraps, and how many times 2^64 the wrapping has lost. It fits a
 * long exactly when the second is zero.
 */
final class WideSum {
    static final int WIDTH = 2;

    private WideSum() {}

    static void add(long[] words, int at, long term) {
        long before = words[at];
        long after = before + term;
        words[at] = after;
        if (((before ^ after) & (term ^ after)) < 0) {
            words[at + 1] += Long.signum(term);
        }
    }

    /** Adds each row's term to the sum at an offset in its slot. */
    static void addAll(long[] words, int width, int offset, SlotRows selected, long[] terms) {
        int[] rows = selected.rows;
        int[] slots = selected.slots;
        if (words.length == width) {
            addToOne(words, offset, rows, selected.count, terms);
            return;
        }
        for (int i = 0, count = selected.count; i < count; i++) {
            int row = rows[i];
            add(words, slots[row] * width + offset, terms[row]);
        }
    }

    /** A total has one slot. Its halves are summed apart in registers, where neither can overflow. */
    private static void addToOne(long[] words, int at, int[] rows, int count, long[] terms) {
        long low = 0;
        long high = 0;
        for (int i = 0; i < count; i++) {
            long term = terms[rows[i]];
            low += term & 0xFFFF_FFFFL;
            high += term >> Integer.SIZE;
        }
        add(words, at, low);
        add(words, at, high << Integer.SIZE);
        words[at + 1] += (high - (int) high) >> Integer.SIZE;
    }

    static void write(long[] words, int at, ByteWriter out) {
        out.writeCompactLong(words[at]);
        out.writeCompactLong(words[at + 1]);
    }

    static void merge(long[] words, int at, ByteReader partial) {
        add(words, at, partial.readCompactLong());
        words[at + 1] += partial.readCompactLong();
    }

    static boolean fitsLong(long[] words, int at) {
        return words[at + 1] == 0;
    }

    static BigInteger exact(long[] words, int at) {
        return BigInteger.valueOf(words[at + 1]).shiftLeft(Long.SIZE).add(BigInteger.valueOf(words[at]));
    }
}
