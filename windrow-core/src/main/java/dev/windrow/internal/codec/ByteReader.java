package dev.windrow.internal.codec;

import java.io.ByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteWriter} wrote. It trusts its input: damage is caught by checksums before it gets here. */
public final class ByteReader {
    private byte[] bytes = new byte[0];
    private int position;

    /** If set, a short string that is read again is the same object. */
    @Nullable
    RepeatedStrings repeated;

    /** Saves allocating repeated strings, at the price of up to half a megabyte. */
    public void shareStrings() {
        repeated = new RepeatedStrings();
    }

    public ByteReader reset(byte[] source, int offset) {
        // Storing a reference costs a collector barrier, and the array is usually the same.
        if (bytes != source) {
            bytes = source;
        }
        position = offset;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public void skip(int count) {
        position += count;
    }

    /** Returns 0 to 255. */
    public int readByte() {
        return bytes[position++] & 0xFF;
    }

    public int readInt() {
        position += Integer.BYTES;
        return Bytes.getInt(bytes, position - Integer.BYTES);
    }

    public long readLong() {
        position += Long.BYTES;
        return Bytes.getLong(bytes, position - Long.BYTES);
    }

    public int readSize() {
        int next = bytes[position++];
        int size = next & 0x7F;
        for (int shift = 7; next < 0; shift += 7) {
            next = bytes[position++];
            size |= (next & 0x7F) << shift;
        }
        return size;
    }

    public long readCompactLong() {
        return readCompactLong(bytes[position++]);
    }

    /** Reads the rest of a compact long whose byte count is known. */
    public long readCompactLong(int count) {
        long zigzag = 0;
        if (position + Long.BYTES <= bytes.length) {
            // Two shifts, since a shift by 64 would be a shift by none.
            zigzag = Bytes.getLong(bytes, position) & ~(-1L << (count * 4) << (count * 4));
        } else {
            for (int i = 0; i < count; i++) {
                zigzag |= (bytes[position + i] & 0xFFL) << (i * 8);
            }
        }
        position += count;
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    /** The bytes of a field that was written with {@link ByteWriter#beginSized}. The reader moves past them. */
    public ByteArrayInputStream readSized() {
        int size = readSize();
        skip(size);
        return new ByteArrayInputStream(array(), position() - size, size);
    }
}
