package dev.windrow.internal.parquet.read;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;

/**
 * The arrays that hold one cursor's pages. They pass to the thread's next cursor, since a cursor often reads just one
 * page of each column, and a new array of that size has to be cleared and is humongous to G1.
 */
final class PageBuffers {
    private static final long MOST_KEPT =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 32);
    private static final ThreadLocal<SoftReference<List<byte[]>>> KEPT = new ThreadLocal<>();

    private final List<byte[]> taken = new ArrayList<>();

    /** An array of at least this size and with any content, in place of one that is too small. */
    byte[] replace(byte[] old, int size) {
        taken.remove(old);
        List<byte[]> kept = kept();
        int best = -1;
        for (int i = 0; i < kept.size(); i++) {
            int length = kept.get(i).length;
            if (length >= size && length / 2 <= size && (best < 0 || length < kept.get(best).length)) {
                best = i;
            }
        }
        byte[] array = best < 0 ? new byte[size + size / 16] : kept.remove(best);
        taken.add(array);
        return array;
    }

    /** Hands on the arrays, which the cursor must not use again. */
    void release() {
        List<byte[]> kept = new ArrayList<>();
        long size = 0;
        for (byte[] array : taken) {
            size += array.length;
            if (size <= MOST_KEPT) {
                kept.add(array);
            }
        }
        taken.clear();
        KEPT.set(new SoftReference<>(kept));
    }

    private static List<byte[]> kept() {
        SoftReference<List<byte[]>> reference = KEPT.get();
        List<byte[]> kept = reference == null ? null : reference.get();
        return kept == null ? List.of() : kept;
    }
}
