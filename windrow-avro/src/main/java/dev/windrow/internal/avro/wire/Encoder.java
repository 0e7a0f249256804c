package dev.windrow.internal.avro.wire;

import dev.windrow.internal.codec.ByteWriter;
import java.io.OutputStream;

/** Gathers encoded values in memory. As a stream, it takes bytes that are encoded already. */
public final class Encoder extends OutputStream {
    private static final int LONGEST_NUMBER_BYTES = 10;

    private final ByteWriter out = new ByteWriter(1024);

    byte[] array() {
        return out.array();
    }

    int size() {
        return out.position();
    }

    void clear() {
        out.position(0);
    }

    public void writeLong(long value) {
        byte[] bytes = out.reserve(LONGEST_NUMBER_BYTES);
        int position = out.position();
        long rest = (value << 1) ^ (value >> 63);
        while ((rest & ~0x7FL) != 0) {
            bytes[position++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[position++] = (byte) rest;
        out.position(position);
    }

    public void writeFloat(float value) {
        out.writeInt(Float.floatToRawIntBits(value));
    }

    public void writeDouble(double value) {
        out.writeLong(Double.doubleToRawLongBits(value));
    }

    /** Writes a length and the bytes. */
    public void writeBytes(byte[] bytes) {
        writeLong(bytes.length);
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(int value) {
        out.writeByte(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        out.writeBytes(bytes, offset, length);
    }
}
