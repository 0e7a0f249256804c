package dev.windrow.internal.parquet.wire;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.compression.Copies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in a range of bytes. Reading past the end of the range is damage. A range in a file is seen through a
 * window, which moves when more is taken than it holds. That ends the life of earlier positions and of the array.
 */
public final class BoundedInput {
    /** Arrays that hold pages have so many spare bytes at the end, so that decoders can load whole words. */
    public static final int PADDING = Copies.PADDING;

    private static final byte[] UNREAD = new byte[PADDING];
    private static final int LEAST_WINDOW = 32;
    private static final int LARGEST_COPY = 1 << 18;

    private byte[] bytes;
    private int limit;
    private int position;

    private @Nullable RandomInput source;
    private int window;

    /** Where in the source the window ends, and how much of the range lies beyond. */
    private long next;

    private int unread;

    public BoundedInput(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        this.position = start;
        this.limit = start + length;
    }

    /** A range of a file, of which about {@code window} bytes are held, or one value if that is larger. */
    public static BoundedInput windowed(RandomInput source, long offset, int length, int window) {
        BoundedInput in = new BoundedInput(UNREAD, 0, 0);
        in.source = source;
        in.window = Math.max(LEAST_WINDOW, window);
        in.next = offset;
        in.unread = length;
        return in;
    }

    public boolean isWindowed() {
        return source != null;
    }

    /** The position of a windowed input in its file. */
    public long offset() {
        return next - held();
    }

    /** How many of the remaining bytes are in the array. */
    public int held() {
        return limit - position;
    }

    /** Has the next bytes in the array together. */
    public void hold(long count) {
        if (count < 0 || count > limit - position) {
            slide(count);
        }
    }

    private void slide(long count) {
        require(count);
        int size = Math.min(remaining(), Math.max(window, Damage.checkFits(count, "a value")));
        skipTo(offset());
        if (bytes.length < size + PADDING) {
            bytes = UNREAD;
            bytes = new byte[size + PADDING];
        }
        try {
            Objects.requireNonNull(source).read(next, bytes, 0, size);
        } catch (IOException e) {
            throw Failure.of(e);
        }
        limit = size;
        next += size;
        unread -= size;
    }

    /** Lets go of a window that a large value has widened. */
    public void narrow() {
        if (source != null && bytes.length > window + PADDING) {
            skipTo(offset());
            bytes = UNREAD;
        }
    }

    private void skipTo(long offset) {
        unread += (int) (next - offset);
        next = offset;
        position = 0;
        limit = 0;
    }

    /** It is damage if fewer bytes remain. */
    public void require(long count) {
        Damage.check(count >= 0 && count <= remaining(), "its data ends in the middle of a value");
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return limit - position + unread;
    }

    /** Moves past so many bytes and returns where they start. */
    public int take(long count) {
        hold(count);
        int start = position;
        position = start + (int) count;
        return start;
    }

    /** Splits off the next bytes. */
    public BoundedInput slice(long count) {
        if (source == null) {
            return new BoundedInput(bytes, take(count), (int) count);
        }
        require(count);
        // Slices hold levels and lengths, which take less than values.
        BoundedInput slice = windowed(source, offset(), (int) count, window / 4);
        skipTo(offset() + count);
        return slice;
    }

    /** What remains, with a position of its own. */
    public BoundedInput copy() {
        return source == null
                ? new BoundedInput(bytes, position, remaining())
                : windowed(source, offset(), remaining(), window / 4);
    }

    public int readByte() {
        if (position == limit) {
            slide(1);
        }
        return bytes[position++] & 0xFF;
    }

    public int readInt() {
        int start = take(Integer.BYTES);
        return Bytes.getInt(bytes, start);
    }

    /** Moves so many bytes to a stream. */
    public void writeTo(OutputStream out, int count) throws IOException {
        for (int left = count; left > 0; ) {
            int step = Math.min(left, LARGEST_COPY);
            int start = take(step);
            out.write(bytes, start, step);
            left -= step;
        }
        narrow();
    }

    /** Takes the remaining bytes as they are read from the stream. */
    public InputStream stream() {
        return new InputStream() {
            @Override
            public int read() {
                return remaining() == 0 ? -1 : readByte();
            }

            @Override
            public int read(byte[] target, int offset, int length) {
                if (remaining() == 0) {
                    return length == 0 ? 0 : -1;
                }
                hold(1);
                int count = Math.min(length, held());
                System.arraycopy(bytes, take(count), target, offset, count);
                return count;
            }

            @Override
            public int available() {
                return remaining();
            }
        };
    }

    /** Reads seven bits from each byte, low bits first. */
    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Damage.of("a number has more than 64 bits");
    }

    public long readZigzag() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
