package dev.windrow.internal.parquet.encoding;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import dev.windrow.internal.parquet.wire.BoundedInput;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Values back to back, little-endian. Booleans are bits, and a byte array has its length in front. */
final class PlainDecoder implements ValueDecoder {
    private final ParquetField field;
    private final BoundedInput in;

    /** The last byte of booleans that was taken, and how many of its high bits remain. */
    private long lastByte;

    private int bitsLeft;

    PlainDecoder(ParquetField field, BoundedInput in) {
        this.field = field;
        this.in = in;
    }

    /** The values of a batch must be in the window together. */
    @Override
    public int fitting(int most, int bytes) {
        if (!in.isWindowed() || in.remaining() == 0) {
            return most;
        } else if (field.physical() != Physical.BYTE_ARRAY) {
            return ValueDecoder.fitting(most, bytes, field.width());
        }
        in.hold(Integer.BYTES);
        int count = 0;
        for (long used = 0; count < most && used + Integer.BYTES <= in.held(); count++) {
            used += Integer.BYTES + Integer.toUnsignedLong(Bytes.getInt(in.array(), in.position() + (int) used));
            if (used > in.held()) {
                break;
            }
        }
        return Math.max(1, count);
    }

    @Override
    public void release() {
        in.narrow();
    }

    @Override
    public void read(StoredValues out, int count) {
        int width = field.width();
        if (field.physical() == Physical.BOOLEAN) {
            readBooleans(out.numbers, count);
        } else if (width == 0) {
            readArrays(out.starts, out.lengths, count);
        } else {
            int start = in.take((long) count * width);
            if (field.physical().binary()) {
                for (int i = 0; i < count; i++) {
                    out.starts[i] = start + i * width;
                    out.lengths[i] = width;
                }
            } else if (width == Long.BYTES) {
                ByteBuffer.wrap(in.array(), start, count * width)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asLongBuffer()
                        .get(out.numbers, 0, count);
            } else {
                readInts(in.array(), start, out.numbers, count);
            }
        }
        out.bytes = in.array();
    }

    @Override
    public void skip(StoredValues scratch, int count) {
        if (field.width() == 0) {
            read(scratch, count);
        } else {
            in.take((long) count * field.width());
        }
    }

    private static void readInts(byte[] bytes, int start, long[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = Bytes.getInt(bytes, start + i * Integer.BYTES);
        }
    }

    /** Only a value that is not held, or is damaged, goes through the input's checks. */
    private void readArrays(int[] starts, int[] lengths, int count) {
        for (int i = readHeldArrays(starts, lengths, count); i < count; i++) {
            int length = in.readInt();
            starts[i] = in.take(length);
            lengths[i] = length;
        }
    }

    private int readHeldArrays(int[] starts, int[] lengths, int count) {
        byte[] bytes = in.array();
        int position = in.position();
        int limit = position + in.held();
        int i = 0;
        for (; i < count && position <= limit - Integer.BYTES; i++) {
            int length = Bytes.getInt(bytes, position);
            if (length < 0 || length > limit - position - Integer.BYTES) {
                break;
            }
            starts[i] = position + Integer.BYTES;
            lengths[i] = length;
            position += Integer.BYTES + length;
        }
        in.take((long) position - in.position());
        return i;
    }

    private void readBooleans(long[] out, int count) {
        int done = 0;
        for (; done < count && bitsLeft > 0; done++) {
            out[done] = lastByte >>> (Byte.SIZE - bitsLeft--) & 1;
        }
        if (done < count) {
            int size = (count - done + 7) / Byte.SIZE;
            int start = in.take(size);
            BitPacking.unpack(in.array(), 8L * start, 1, out, done, count);
            lastByte = in.array()[start + size - 1];
            bitsLeft = (done - count) & 7;
        }
    }
}
