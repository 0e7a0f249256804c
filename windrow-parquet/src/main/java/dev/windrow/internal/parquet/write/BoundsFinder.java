package dev.windrow.internal.parquet.write;

import dev.windrow.internal.base.NoInline;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.encoding.StoredValues;
import dev.windrow.internal.parquet.metadata.Chunk.Statistics;
import dev.windrow.internal.parquet.schema.Annotation.Kind;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the least and the greatest value of a page or a chunk, in the order of its type. */
final class BoundsFinder {
    /** Longer bounds would swell the footer, and are left out. */
    private static final int LONGEST = 1024;

    /** A page's bounds are cut to this, where that leaves them valid UTF-8. */
    private static final int LONGEST_FOR_A_PAGE = 64;

    private final ParquetField field;
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private byte @Nullable [] leastBytes;
    private byte @Nullable [] greatestBytes;

    // The first eight bytes of those, as numbers in the same order. They settle most comparisons.
    private long leastHead = Long.MAX_VALUE;
    private long greatestHead = Long.MIN_VALUE;
    private final long headFlip;

    /** The bits that rank a negative floating-point number backwards. */
    private final long magnitude;

    BoundsFinder(ParquetField field) {
        this.headFlip = field.kind() == Kind.DECIMAL ? 0 : Long.MIN_VALUE;
        this.field = field;
        this.magnitude = switch (field.physical()) {
            case FLOAT -> Integer.MAX_VALUE;
            case DOUBLE -> Long.MAX_VALUE;
            default -> 0;
        };
    }

    void add(StoredValues values, int count) {
        if (field.physical().binary()) {
            NoInline.run(() -> addRanges(values.bytes, values.starts, values.lengths, count));
        } else {
            NoInline.run(() -> addNumbers(values.numbers, count));
        }
    }

    private void addRanges(byte[] bytes, int[] starts, int[] lengths, int count) {
        for (int i = 0; i < count; i++) {
            addBytes(bytes, starts[i], starts[i] + lengths[i]);
        }
    }

    private void addNumbers(long[] numbers, int count) {
        for (int i = 0; i < count; i++) {
            addNumber(numbers[i]);
        }
    }

    void addNumber(long number) {
        long rank = rank(number);
        least = Math.min(least, rank);
        greatest = Math.max(greatest, rank);
    }

    void add(BoundsFinder page) {
        least = Math.min(least, page.least);
        greatest = Math.max(greatest, page.greatest);
        if (page.leastBytes != null && page.greatestBytes != null) {
            addBytes(page.leastBytes, 0, page.leastBytes.length);
            addBytes(page.greatestBytes, 0, page.greatestBytes.length);
        }
    }

    /** Turns a stored number into one whose signed order is the type's, and back. */
    private long rank(long number) {
        return number ^ (number >> 63 & magnitude);
    }

    /** A bound is kept cut to one byte over the limit, which leaves its order against shorter values as it was. */
    void addBytes(byte[] bytes, int start, int end) {
        long head = Long.reverseBytes(Bytes.word(bytes, start, end - start)) ^ headFlip;
        if (head <= leastHead || head >= greatestHead) {
            addNearBound(bytes, start, end, head);
        }
    }

    private void addNearBound(byte[] bytes, int start, int end, long head) {
        leastHead = Math.min(leastHead, head);
        greatestHead = Math.max(greatestHead, head);
        if (head == leastHead && (leastBytes == null || compare(bytes, start, end, leastBytes) < 0)) {
            leastBytes = Arrays.copyOfRange(bytes, start, Math.min(end, start + LONGEST + 1));
        }
        if (head == greatestHead && (greatestBytes == null || compare(bytes, start, end, greatestBytes) > 0)) {
            greatestBytes = Arrays.copyOfRange(bytes, start, Math.min(end, start + LONGEST + 1));
        }
    }

    private int compare(byte[] bytes, int start, int end, byte[] bound) {
        if (field.kind() == Kind.DECIMAL && bytes[start] != bound[0]) {
            return bytes[start] - bound[0];
        }
        return Arrays.compareUnsigned(bytes, start, end, bound, 0, bound.length);
    }

    /** The same with long bounds cut, after which this takes no more values. */
    Statistics shortStatistics(long nulls) {
        if (leastBytes != null
                && greatestBytes != null
                && field.physical() == Physical.BYTE_ARRAY
                && field.kind() != Kind.DECIMAL) {
            int end = Math.min(leastBytes.length, LONGEST_FOR_A_PAGE);
            while (end > 0 && end < leastBytes.length && (leastBytes[end] & 0xC0) == 0x80) {
                end--;
            }
            leastBytes = Arrays.copyOf(leastBytes, end);
            for (int last = LONGEST_FOR_A_PAGE - 1; last >= 0 && greatestBytes.length > LONGEST_FOR_A_PAGE; last--) {
                if (greatestBytes[last] >= 0 && greatestBytes[last] < Byte.MAX_VALUE) {
                    greatestBytes = Arrays.copyOf(greatestBytes, last + 1);
                    greatestBytes[last]++;
                }
            }
        }
        return statistics(nulls);
    }

    Statistics statistics(long nulls) {
        if (leastBytes != null && greatestBytes != null) {
            if (leastBytes.length <= LONGEST && greatestBytes.length <= LONGEST) {
                return new Statistics(leastBytes, greatestBytes, nulls);
            }
        } else if (least <= greatest && !isNaN(rank(least)) && !isNaN(rank(greatest))) {
            return new Statistics(plain(rank(least), true), plain(rank(greatest), false), nulls);
        }
        return new Statistics(null, null, nulls);
    }

    /** Engines disagree on where NaN lies, so a chunk that has one, which ranks first or last, gets no bounds. */
    private boolean isNaN(long bits) {
        return (field.physical() == Physical.FLOAT && Float.isNaN(Float.intBitsToFloat((int) bits)))
                || (field.physical() == Physical.DOUBLE && Double.isNaN(Double.longBitsToDouble(bits)));
    }

    /** The format wants a lower bound of zero to be -0.0, and an upper one 0.0. */
    private byte[] plain(long bits, boolean lower) {
        boolean floating = field.physical() == Physical.FLOAT || field.physical() == Physical.DOUBLE;
        long sign = field.physical() == Physical.FLOAT ? Integer.MIN_VALUE : Long.MIN_VALUE;
        byte[] bytes = new byte[Long.BYTES];
        Bytes.setLong(bytes, 0, floating && (bits == 0 || bits == sign) ? (lower ? sign : 0) : bits);
        return Arrays.copyOf(bytes, Math.max(1, field.width()));
    }
}
