package dev.windrow.internal.parquet.read;

import dev.windrow.internal.parquet.encoding.StoredValues;
import dev.windrow.internal.parquet.wire.Overflow;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The arrays that hold one reader's pages. They pass to the thread's next reader, since a reader often reads just one
 * page of each column, and a new array of that size has to be cleared and is humongous to G1.
 */
final class PageBuffers {
    private static final long MOST_KEPT =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 32);

    /** They are searched for each array that is needed. */
    private static final int MOST_KEPT_ARRAYS = 256;

    private static final long MOST_KEPT_VALUES = Math.min(16, MOST_KEPT >> 20);

    private static final ThreadLocal<SoftReference<Kept>> KEPT = new ThreadLocal<>();

    private record Kept(List<byte[]> arrays, List<StoredValues> values) {}

    private final List<StoredValues> takenValues = new ArrayList<>();
    private final Set<byte[]> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    private final @Nullable Overflow overflow;
    private long free;

    /** Takes how much the pages and dictionaries may fill, and where the others go. */
    PageBuffers(long memory, @Nullable Overflow overflow) {
        this.free = memory;
        this.overflow = overflow;
    }

    /** Returns null if so many more bytes can be held, and else the file that takes them. */
    @Nullable
    Overflow overflowFor(long bytes) {
        return bytes <= free ? null : overflow;
    }

    /** Counts bytes that are held outside the arrays or, if negative, no longer held. */
    void count(long bytes) {
        free -= bytes;
    }

    void startRowGroup() {
        if (overflow != null) {
            overflow.rewind();
        }
    }

    /** An array of at least this size and with any content. The one that it replaces is good until the next call. */
    byte[] replace(byte[] old, int size) {
        List<byte[]> kept = kept().arrays;
        int best = bestFit(kept, size);
        byte[] array = best < 0 ? new byte[size + size / 16] : kept.remove(best);
        taken.add(array);
        if (taken.remove(old)) {
            keep(old, kept);
        }
        free -= array.length - old.length;
        return array;
    }

    /** With this loop in it, its caller would count as hot and be compiled with all that it calls. */
    private static int bestFit(List<byte[]> kept, int size) {
        int best = -1;
        for (int i = 0; i < kept.size(); i++) {
            int length = kept.get(i).length;
            if (length >= size && length / 2 <= size && (best < 0 || length < kept.get(best).length)) {
                best = i;
            }
        }
        return best;
    }

    /** Room for a batch of a column, with any content. */
    StoredValues values(int capacity, boolean binary) {
        if (capacity < ReadBudget.LARGEST_BATCH / 8) {
            return new StoredValues(capacity, binary);
        }
        List<StoredValues> kept = kept().values;
        int found = kept.size() - 1;
        while (found >= 0
                && (kept.get(found).numbers.length != capacity || (kept.get(found).starts.length > 0) != binary)) {
            found--;
        }
        takenValues.add(found < 0 ? new StoredValues(capacity, binary) : kept.remove(found));
        return takenValues.get(takenValues.size() - 1);
    }

    /** Hands on the arrays, which the reader must not use again. */
    void release() throws IOException {
        if (overflow != null) {
            overflow.close();
        }
        for (byte[] array : taken) {
            keep(array, kept().arrays);
        }
        taken.clear();
        List<StoredValues> kept = kept().values;
        kept.addAll(takenValues);
        kept.subList(0, (int) Math.max(0, kept.size() - MOST_KEPT_VALUES)).clear();
        for (StoredValues values : takenValues) {
            values.forgetBytes();
        }
        takenValues.clear();
    }

    /** The arrays that have waited longest make room. */
    private static void keep(byte[] array, List<byte[]> kept) {
        kept.add(array);
        long size = 0;
        for (int i = 0; i < kept.size(); i++) {
            size += kept.get(i).length;
        }
        while (size > MOST_KEPT || kept.size() > MOST_KEPT_ARRAYS) {
            size -= kept.remove(0).length;
        }
    }

    private static Kept kept() {
        SoftReference<Kept> reference = KEPT.get();
        Kept kept = reference == null ? null : reference.get();
        if (kept == null) {
            kept = new Kept(new ArrayList<>(), new ArrayList<>());
            KEPT.set(new SoftReference<>(kept));
        }
        return kept;
    }
}
