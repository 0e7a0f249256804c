package dev.windrow.internal.aggregation.sketch;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Hashes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Counts doubles in buckets, and knows the least number of each. A number is held as its bits, arranged to sort as a
 * long, and its bucket is those bits without the lowest {@code shift}. The shift is the least that leaves at most 2,048
 * buckets, but always spares 8 bits of the fraction, so the numbers of a bucket differ by less than one part in 256.
 *
 * <p>A partial result is the shift, the greatest number unless the shift is zero, the number of buckets, and then
 * each bucket's least number and count.
 */
final class Histogram {
    private static final int PREFERRED_BUCKETS = 2048;
    private static final int LARGEST_SHIFT = 52 - 8;

    /** Open addressing, two words to a bucket: its least number, and its count, which is zero in a free place. */
    private long[] table = new long[4];

    private int buckets;
    private int shift;
    private long greatest = Long.MIN_VALUE;

    void add(double number) {
        // Adding zero turns -0.0 into 0.0, and doubleToLongBits makes every NaN the one above infinity.
        include(flipNegative(Double.doubleToLongBits(number + 0.0)), 1);
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private void include(long least, long count) {
        greatest = Math.max(greatest, least);
        put(least, count);
        while (buckets > PREFERRED_BUCKETS && shift < LARGEST_SHIFT) {
            rebuild(shift + 1, table.length);
        }
        if (4 * buckets > table.length) {
            rebuild(shift, 2 * table.length);
        }
    }

    /** The place of a number's bucket, or the free place for it. */
    private int find(long number) {
        long bucket = number >> shift;
        int at = (int) Hashes.mix(bucket) & (table.length - 2);
        while (table[at + 1] != 0 && table[at] >> shift != bucket) {
            at = (at + 2) & (table.length - 2);
        }
        return at;
    }

    private void put(long least, long count) {
        int at = find(least);
        if (table[at + 1] == 0) {
            buckets++;
            table[at] = least;
        } else {
            table[at] = Math.min(table[at], least);
        }
        table[at + 1] += count;
    }

    private void rebuild(int newShift, int length) {
        long[] old = table;
        table = new long[length];
        shift = newShift;
        buckets = 0;
        for (int at = 0; at < old.length; at += 2) {
            if (old[at + 1] != 0) {
                put(old[at], old[at + 1]);
            }
        }
    }

    void write(ByteWriter out) {
        out.writeByte(shift);
        if (shift > 0) {
            out.writeLong(greatest);
        }
        out.writeSize(buckets);
        for (int at = 0; at < table.length; at += 2) {
            if (table[at + 1] != 0) {
                out.writeLong(table[at]);
                out.writeCompactLong(table[at + 1]);
            }
        }
    }

    void merge(ByteReader partial) {
        int theirShift = partial.readByte();
        if (theirShift > 0) {
            greatest = Math.max(greatest, partial.readLong());
        }
        if (theirShift > shift) {
            rebuild(theirShift, table.length);
        }
        for (int left = partial.readSize(); left > 0; left--) {
            include(partial.readLong(), partial.readCompactLong());
        }
    }

    List<Double> quantiles(double[] fractions) {
        long[] leasts = new long[buckets];
        int next = 0;
        for (int at = 0; at < table.length; at += 2) {
            if (table[at + 1] != 0) {
                leasts[next++] = table[at];
            }
        }
        Arrays.sort(leasts);
        long[] ranks = new long[buckets];
        long total = 0;
        for (int i = 0; i < buckets; i++) {
            total += table[find(leasts[i]) + 1];
            ranks[i] = total;
        }
        List<Double> results = new ArrayList<>(fractions.length);
        for (double fraction : fractions) {
            // In decimal, since 0.07 * 100 is a little over 7 in binary.
            long rank = BigDecimal.valueOf(fraction)
                    .multiply(BigDecimal.valueOf(total))
                    .setScale(0, RoundingMode.CEILING)
                    .longValue();
            int found = Arrays.binarySearch(ranks, rank);
            long bits = rank == total ? greatest : leasts[found < 0 ? ~found : found];
            results.add(total == 0 ? Double.NaN : Double.longBitsToDouble(flipNegative(bits)));
        }
        return results;
    }

    long heapBytes() {
        return 48 + (long) Long.BYTES * table.length;
    }
}
