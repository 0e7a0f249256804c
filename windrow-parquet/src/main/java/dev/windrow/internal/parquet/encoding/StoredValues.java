package dev.windrow.internal.parquet.encoding;

/**
 * A batch of stored values. A binary value is a range of {@link #bytes}. Any other is in {@link #numbers}: a boolean
 * as 0 or 1, an integer sign-extended, a float or double as its bits.
 */
public final class StoredValues {
    private static final byte[] NO_BYTES = {};

    public final long[] numbers;
    public final int[] starts;
    public final int[] lengths;
    public byte[] bytes = NO_BYTES;

    public StoredValues(int capacity, boolean binary) {
        numbers = new long[capacity];
        starts = new int[binary ? capacity : 0];
        lengths = new int[binary ? capacity : 0];
    }

    public void forgetBytes() {
        bytes = NO_BYTES;
    }
}
