package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.codec.ByteWriter;

/** Writes what {@link HybridDecoder} reads. */
public final class HybridEncoder {
    /** A shorter run saves too little to pay for its header and the next. */
    private static final int SHORTEST_RUN = 16;

    private HybridEncoder() {}

    public static void write(int[] numbers, int count, int width, ByteWriter out) {
        int written = 0;
        // Packed numbers come in eights, so a run can start only at such a step.
        for (int start = 0; start < count; ) {
            int end = start + 1;
            while (end < count && numbers[end] == numbers[start]) {
                end++;
            }
            if (end - start < SHORTEST_RUN) {
                start += 8;
                continue;
            }
            writePacked(numbers, written, start, width, out);
            out.writeSize((end - start) << 1);
            for (int shift = 0; shift < width; shift += Byte.SIZE) {
                out.writeByte(numbers[start] >>> shift);
            }
            written = end;
            start = end;
        }
        writePacked(numbers, written, count, width, out);
    }

    private static void writePacked(int[] numbers, int start, int end, int width, ByteWriter out) {
        if (start < end) {
            out.writeSize(((end - start + 7) / 8) << 1 | 1);
            BitPacking.pack(numbers, start, end, width, out);
        }
    }
}
