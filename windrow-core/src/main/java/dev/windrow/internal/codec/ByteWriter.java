package dev.windrow.internal.codec;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.base.NoInline;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A growing byte array. */
public final class ByteWriter {
    /** The most that one writer, and so one encoded row, holds. */
    public static final int MOST_BYTES = 1 << 30;

    private static final int MOST_SPARE_BYTES = 64 * 1024;

    /** Growing is frequent enough for the JIT to copy it into every write, which makes writers slow to compile. */
    private static final NoInline.Tail GROW = new NoInline.Tail() {
        @Override
        public void take(@Nullable Object writer, @Nullable Object unused) {
            ((ByteWriter) Objects.requireNonNull(writer)).grow();
        }
    };

    private byte[] bytes;
    private int position;
    private boolean forRows;
    private int lastLargeRow;

    /** The bytes that it is growing for. */
    private int missing;

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    /** A writer that is emptied often, so that only a large row makes it large. */
    public static ByteWriter forRows(int capacity) {
        ByteWriter writer = new ByteWriter(capacity);
        writer.forRows = true;
        return writer;
    }

    /** The current array, which a later write may replace. */
    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public void position(int offset) {
        position = offset;
    }

    /** Makes room for {@code count} more bytes and returns the array to put them in. */
    public byte[] reserve(int count) {
        if (count > bytes.length - position) {
            missing = count;
            NoInline.pass(GROW, this, null);
        }
        return bytes;
    }

    private void grow() {
        int count = missing;
        long needed = (long) position + count;
        if (needed > MOST_BYTES) {
            throw new Failure("One row takes more than 1 GiB when encoded. Split it into smaller rows.");
        }
        boolean largeRow = forRows && needed > LargeRows.MOST_IDLE_BYTES;
        LargeRows.meet(largeRow ? needed : count);
        // Where the heap would feel it, an array grows by a quarter, and a large piece gets little room to spare.
        long step = bytes.length > LargeRows.MOST_IDLE_BYTES ? bytes.length / 4 : bytes.length;
        long wanted = Math.max(needed + Math.min(needed >> 3, MOST_SPARE_BYTES), bytes.length + step);
        // Large rows tend to be alike, and growing to their size in steps leaves the heap in pieces.
        bytes = Arrays.copyOf(
                bytes, (int) Math.min(MOST_BYTES, largeRow && needed <= lastLargeRow ? lastLargeRow : wanted));
    }

    /** Goes back to the start, and lets go of an array that a large row has left. */
    public void clear() {
        if (bytes.length > LargeRows.MOST_IDLE_BYTES) {
            lastLargeRow = position + MOST_SPARE_BYTES;
            bytes = new byte[0];
        }
        position = 0;
    }

    public void writeByte(int value) {
        reserve(1)[position++] = (byte) value;
    }

    public void writeInt(int value) {
        Bytes.setInt(reserve(Integer.BYTES), position, value);
        position += Integer.BYTES;
    }

    public void writeLong(long value) {
        Bytes.setLong(reserve(Long.BYTES), position, value);
        position += Long.BYTES;
    }

    /** Writes a length or count, seven bits to a byte, low bits first. */
    public void writeSize(int size) {
        byte[] target = reserve(5);
        int rest = size;
        while ((rest & ~0x7F) != 0) {
            target[position++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        target[position++] = (byte) rest;
    }

    /** Writes a byte count and that many bytes of the zigzag form, so that neither side branches on the size. */
    public void writeCompactLong(long value) {
        writeCompactLong(0, value);
    }

    /** Adds the byte count, 0 to 8, to {@code tag}, so that one byte gives both the type and the size. */
    public void writeCompactLong(int tag, long value) {
        long zigzag = (value << 1) ^ (value >> 63);
        int count = (71 - Long.numberOfLeadingZeros(zigzag)) >>> 3;
        byte[] target = reserve(1 + Long.BYTES);
        target[position] = (byte) (tag + count);
        Bytes.setLong(target, position + 1, zigzag);
        position += 1 + count;
    }

    public void writeBytes(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, reserve(length), position, length);
        position += length;
    }

    /** As {@link #writeBytes}, and quicker for a few. The source goes on for {@link Bytes#OVERRUN} more. */
    public void writeFewBytes(byte[] source, int offset, int length) {
        int at = position;
        Bytes.copyOver(source, offset, reserve(length + Bytes.OVERRUN), at, length);
        position = at + length;
    }

    /** Starts a field whose size is not known yet. Pass the result to {@link #endSized}. */
    public int beginSized() {
        reserve(1);
        return position++;
    }

    /** Puts the size of what was written since {@link #beginSized} in front of it, as {@link #writeSize} would. */
    public void endSized(int mark) {
        int size = position - mark - 1;
        if (size < 0x80) {
            bytes[mark] = (byte) size;
        } else {
            widen(mark, size);
        }
    }

    private void widen(int mark, int size) {
        int width = (38 - Integer.numberOfLeadingZeros(size)) / 7;
        System.arraycopy(reserve(5), mark + 1, bytes, mark + width, size);
        position = mark;
        writeSize(size);
        position += size;
    }

    /** Flips every bit that was written from an offset on, which reverses the order of sort keys. */
    public void invertFrom(int start) {
        byte[] target = reserve(Long.BYTES);
        for (int at = start; at < position; at += Long.BYTES) {
            Bytes.setLong(target, at, ~Bytes.getLong(target, at));
        }
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, position);
    }

    /** A view for what speaks {@code java.io}. */
    public OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int value) {
                writeByte(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                writeBytes(bytes, offset, length);
            }
        };
    }
}
