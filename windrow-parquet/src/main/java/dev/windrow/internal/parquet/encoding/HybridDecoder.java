package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.wire.BoundedInput;
import dev.windrow.internal.parquet.wire.Damage;
import java.util.Arrays;

/**
 * Small numbers, such as levels and dictionary indexes, in runs. The low bit of a run's header tells whether the rest
 * counts the repeats of one number, or groups of eight packed numbers.
 */
public final class HybridDecoder implements ValueDecoder {
    private static final int WINDOW_GROUPS = 16;
    private static final String TOO_DEEP = "a value is nested more deeply than its column";

    private final BoundedInput in;
    private final int width;
    private long left;
    private boolean packed;
    private long repeated;
    private long bit;

    /** The groups of a packed run that have not been taken, as a window gives only a few at a time. */
    private long groups;

    public HybridDecoder(BoundedInput in, int width) {
        Damage.check(width <= Integer.SIZE, "a page has indexes of more than 32 bits");
        this.in = in;
        this.width = width;
    }

    /** Reads levels in the format's first encoding, which packs them high bits first and has no runs. */
    public static HybridDecoder ofBitPacked(BoundedInput in, int width, int count) {
        int start = in.take(((long) count * width + 7) / 8);
        int size = in.position() - start;
        byte[] bytes = new byte[size + BoundedInput.PADDING];
        for (long from = 0; from < (long) count * width; from++) {
            long to = from - from % width + (width - 1 - from % width);
            int set = in.array()[start + (int) (from >>> 3)] >>> (7 - (from & 7)) & 1;
            bytes[(int) (to >>> 3)] |= (byte) (set << (to & 7));
        }
        HybridDecoder decoder = new HybridDecoder(new BoundedInput(bytes, size, 0), width);
        decoder.packed = true;
        decoder.left = count;
        return decoder;
    }

    @Override
    public void read(StoredValues out, int count) {
        read(out.numbers, count);
    }

    public void read(long[] out, int count) {
        for (int done = 0; done < count; ) {
            startRun();
            int step = (int) Math.min(left, count - done);
            if (packed) {
                BitPacking.unpack(in.array(), bit, width, out, done, done + step);
                bit += (long) step * width;
            } else {
                Arrays.fill(out, done, done + step, repeated);
            }
            left -= step;
            done += step;
        }
    }

    @Override
    public void skip(StoredValues scratch, int count) {
        for (int done = 0; done < count; ) {
            startRun();
            int step = (int) Math.min(left, count - done);
            bit += (long) step * width;
            left -= step;
            done += step;
        }
    }

    /** Reads numbers of one bit as whether each is 0, and returns how many are not. */
    public int readZeros(boolean[] zeros, int count) {
        int ones = 0;
        for (int done = 0; done < count; ) {
            startRun();
            int step = (int) Math.min(left, count - done);
            if (packed) {
                ones += BitPacking.unpackZeros(in.array(), bit, zeros, done, done + step);
                bit += step;
            } else {
                Damage.check(repeated <= 1, TOO_DEEP);
                Arrays.fill(zeros, done, done + step, repeated == 0);
                ones += (int) repeated * step;
            }
            left -= step;
            done += step;
        }
        return ones;
    }

    /** Reads levels into an array from an index on, and returns how many are 0. */
    public int readLevels(int highest, short[] out, int at, int count) {
        int zeros = 0;
        for (int done = at; done < at + count; ) {
            startRun();
            int step = (int) Math.min(left, at + count - done);
            int found = repeated > highest ? -1 : repeated == 0 ? step : 0;
            if (packed) {
                found = BitPacking.unpackLevels(in.array(), bit, width, highest, out, done, done + step);
                bit += (long) step * width;
            } else {
                Arrays.fill(out, done, done + step, (short) repeated);
            }
            Damage.check(found >= 0, TOO_DEEP);
            zeros += found;
            left -= step;
            done += step;
        }
        return zeros;
    }

    /** Skips the next numbers if they are a run of {@code expected}, as the levels of a column without nulls are. */
    public boolean skipRun(int expected, int count) {
        startRun();
        boolean run = !packed && repeated == expected && left >= count;
        if (run) {
            left -= count;
        }
        return run;
    }

    private void startRun() {
        while (left == 0) {
            if (groups == 0) {
                long header = in.readVarint();
                Damage.check(header >>> Integer.SIZE == 0, "a page has a run of a length that cannot be");
                packed = (header & 1) != 0;
                left = header >>> 1;
                groups = packed ? left : 0;
            }
            if (packed) {
                long taken = in.isWindowed() ? Math.min(groups, WINDOW_GROUPS) : groups;
                // Some writers leave out the padding of the last group.
                long size = Math.min(taken * width, in.remaining());
                groups = size < taken * width ? 0 : groups - taken;
                bit = 8L * in.take(size);
                left = width == 0 ? 8 * taken : 8 * size / width;
            } else {
                int size = (width + 7) / 8;
                int start = in.take(size);
                repeated = Bytes.getLong(in.array(), start) & ((1L << (8 * size)) - 1);
            }
        }
    }
}
