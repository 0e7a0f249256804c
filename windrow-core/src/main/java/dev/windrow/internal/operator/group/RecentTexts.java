package dev.windrow.internal.operator.group;

import dev.windrow.internal.batch.JavaVector;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Strings;

/**
 * The slots of short texts that are not ASCII, by their UTF-8 bytes. A table keeps those in another encoding, so it
 * can find one only after transcoding it. Each text has one place here, which the latest to want it takes.
 */
final class RecentTexts {
    private static final int PLACE_BITS = 9;
    private static final int LONGEST = 3 * Long.BYTES;

    /** For each place three words of text, and then its length above its slot. Empty until there is a text to keep. */
    private long[] places = {};

    /** Sets the slots that it knows. Keeps the other rows at the front of the array, and returns how many they are. */
    int find(JavaVector texts, int[] rows, int count, int[] slots) {
        if (places.length == 0) {
            return count;
        }
        int missed = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int slot = fits(texts, row) ? slotOf(texts, row) : -1;
            slots[row] = slot;
            rows[missed] = row;
            missed += slot >>> 31;
        }
        return missed;
    }

    private int slotOf(JavaVector texts, int row) {
        long first = word(texts, row, 0);
        long second = word(texts, row, 1);
        long third = word(texts, row, 2);
        int at = place(first, second, third);
        long difference = (places[at] ^ first)
                | (places[at + 1] ^ second)
                | (places[at + 2] ^ third)
                | ((places[at + 3] >>> Integer.SIZE) ^ texts.lengths[row]);
        return difference == 0 ? (int) places[at + 3] : -1;
    }

    void remember(JavaVector texts, int[] rows, int count, int[] slots) {
        for (int i = 0; i < count; i++) {
            if (fits(texts, rows[i])) {
                remember(texts, rows[i], slots[rows[i]]);
            }
        }
    }

    private void remember(JavaVector texts, int row, int slot) {
        long first = word(texts, row, 0);
        long second = word(texts, row, 1);
        long third = word(texts, row, 2);
        if (!Strings.isAscii(first | second | third)) {
            places = places.length == 0 ? new long[4 << PLACE_BITS] : places;
            int at = place(first, second, third);
            places[at] = first;
            places[at + 1] = second;
            places[at + 2] = third;
            places[at + 3] = (long) texts.lengths[row] << Integer.SIZE | slot;
        }
    }

    /** An empty text would match an unused place. */
    private static boolean fits(JavaVector texts, int row) {
        return !texts.isNull(row) && texts.lengths[row] > 0 && texts.lengths[row] <= LONGEST;
    }

    private static long word(JavaVector texts, int row, int index) {
        return Bytes.word(texts.bytes, texts.starts[row] + index * Long.BYTES, texts.lengths[row] - index * Long.BYTES);
    }

    private static int place(long first, long second, long third) {
        return 4 * (int) (((first + 31 * second + 961 * third) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - PLACE_BITS));
    }

    void forget() {
        places = new long[0];
    }
}
