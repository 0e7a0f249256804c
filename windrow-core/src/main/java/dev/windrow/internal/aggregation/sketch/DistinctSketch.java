package dev.windrow.internal.aggregation.sketch;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Counts different hashes: in a table while there are few, and then in a HyperLogLog. The estimate is Ertl's improved
 * one, which has no bias to correct at any size.
 *
 * <p>A partial result is a count and that many hashes, or a count above the limit and then the registers.
 */
final class DistinctSketch {
    private static final int MOST_EXACT = 1024;
    private static final int INDEX_BITS = 14;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int HIGHEST_RANK = Long.SIZE - INDEX_BITS;

    /** Open addressing. Every hash has its lowest bit set, so that zero marks a free place. */
    private long[] hashes = new long[2];

    private int size;
    private byte @Nullable [] registers;

    void add(long hash) {
        long marked = hash | 1;
        if (registers != null) {
            int index = (int) (hash >>> (Long.SIZE - INDEX_BITS));
            int rank = Long.numberOfLeadingZeros(marked << INDEX_BITS) + 1;
            registers[index] = (byte) Math.max(registers[index], rank);
            return;
        }
        int index = (int) (hash >>> 1) & (hashes.length - 1);
        while (hashes[index] != 0) {
            if (hashes[index] == marked) {
                return;
            }
            index = (index + 1) & (hashes.length - 1);
        }
        hashes[index] = marked;
        if (++size > MOST_EXACT) {
            useRegisters();
        } else if (2 * size > hashes.length) {
            addAllAgain(2 * hashes.length);
        }
    }

    private byte[] useRegisters() {
        byte[] result = registers;
        if (result == null) {
            result = new byte[REGISTERS];
            registers = result;
            addAllAgain(0);
        }
        return result;
    }

    private void addAllAgain(int capacity) {
        long[] old = hashes;
        hashes = new long[capacity];
        size = 0;
        for (long hash : old) {
            if (hash != 0) {
                add(hash);
            }
        }
    }

    void write(ByteWriter out) {
        if (registers != null) {
            out.writeSize(MOST_EXACT + 1);
            out.writeBytes(registers, 0, REGISTERS);
            return;
        }
        out.writeSize(size);
        for (long hash : hashes) {
            if (hash != 0) {
                out.writeLong(hash);
            }
        }
    }

    void merge(ByteReader partial) {
        int count = partial.readSize();
        if (count > MOST_EXACT) {
            byte[] own = useRegisters();
            for (int i = 0; i < REGISTERS; i++) {
                own[i] = (byte) Math.max(own[i], partial.readByte());
            }
        } else {
            for (int i = 0; i < count; i++) {
                add(partial.readLong());
            }
        }
    }

    long estimate() {
        if (registers == null) {
            return size;
        }
        int[] ranks = new int[HIGHEST_RANK + 1];
        for (byte rank : registers) {
            ranks[rank]++;
        }
        // Ertl's term for full registers is left out: it matters only near 2^64 values.
        double harmonic = 0;
        for (int rank = HIGHEST_RANK; rank > 0; rank--) {
            harmonic = (harmonic + ranks[rank]) / 2;
        }
        harmonic += REGISTERS * sigma((double) ranks[0] / REGISTERS);
        return Math.max(MOST_EXACT + 1, Math.round(REGISTERS / (2 * StrictMath.log(2)) * REGISTERS / harmonic));
    }

    /** What the share {@code empty} of untouched registers stands for: x plus the sum of x^(2^k) * 2^(k-1) over k > 0. */
    private static double sigma(double empty) {
        double sum = empty;
        double power = empty;
        for (double weight = 1; power > 0; weight *= 2) {
            power *= power;
            sum += power * weight;
        }
        return sum;
    }

    long heapBytes() {
        return 48 + (registers == null ? (long) Long.BYTES * hashes.length : REGISTERS);
    }
}
