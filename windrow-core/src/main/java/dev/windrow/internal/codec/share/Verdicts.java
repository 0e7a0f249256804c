package dev.windrow.internal.codec.share;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which whole numbers are in a share, so that each is hashed about once. Threads race to fill it, and all write
 * the same. The shares of one split together take at most a 256th of the heap for each of the two tables.
 */
public final class Verdicts {
    public static final int PASSES = 1;
    public static final int KNOWN = 2;

    private static final int LEAST_BYTES = 4 * Long.BYTES;
    private static final int MOST_BYTES = 8 << 20;

    private final int places;

    /** A byte for each of the first numbers, which are the usual ids. Many of them fit a processor's cache. */
    private final byte[] small;

    /** A place has the latest number that fell on it. Its two lowest bits follow from the place, and so hold its verdict. */
    private volatile @Nullable AtomicLongArray others;

    Verdicts(int shares) {
        long room = Math.min(MOST_BYTES, (Runtime.getRuntime().maxMemory() >> 8) / shares);
        this.small = new byte[(int) Long.highestOneBit(Math.max(LEAST_BYTES, room))];
        this.places = small.length / Long.BYTES;
    }

    /** The two bits of a number's verdict, or 0. */
    public int of(long number) {
        if (number >= 0 && number < small.length) {
            return small[(int) number];
        }
        long entry = others().getOpaque(place(number));
        return (entry ^ number) >>> 2 == 0 ? (int) entry & (KNOWN | PASSES) : 0;
    }

    public void note(long number, int verdict) {
        if (number >= 0 && number < small.length) {
            small[(int) number] = (byte) verdict;
        } else {
            others().setOpaque(place(number), (number & ~(KNOWN | PASSES)) | verdict);
        }
    }

    private AtomicLongArray others() {
        AtomicLongArray table = others;
        return table == null ? makeOthers() : table;
    }

    private synchronized AtomicLongArray makeOthers() {
        AtomicLongArray table = others == null ? new AtomicLongArray(places) : others;
        others = table;
        return table;
    }

    /** Numbers that lie close together get places of their own. */
    private int place(long number) {
        return (int) (number + (((number & -places) * 0x9E37_79B9_7F4A_7C15L) >>> 40)) & (places - 1);
    }
}
