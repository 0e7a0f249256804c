package dev.windrow.internal.codec;

import java.io.ByteArrayInputStream;
import java.io.OutputStream;

/** Streams over writers and readers, for the codecs that speak {@code java.io}. */
final class ByteStreams {
    private ByteStreams() {}

    static OutputStream writingTo(ByteWriter out) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                out.writeByte(value);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                out.writeBytes(bytes, offset, length);
            }
        };
    }

    /** The bytes of a field that was written with {@link ByteWriter#beginSized}. The reader moves past them. */
    static ByteArrayInputStream readSized(ByteReader in) {
        int size = in.readSize();
        in.skip(size);
        return new ByteArrayInputStream(in.array(), in.position() - size, size);
    }
}
