package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Bytes;
import java.util.Arrays;

/** Bytes that every row has. Up to sixteen are written as two words, which saves a call. */
final class FixedBytes {
    private final byte[] bytes;
    private final int length;
    private final long first;
    private final long second;

    FixedBytes(byte[] bytes) {
        this.bytes = bytes;
        this.length = bytes.length;
        this.first = Bytes.word(bytes, 0, length);
        this.second = Bytes.word(bytes, Long.BYTES, length - Long.BYTES);
    }

    void write(ByteWriter out) {
        if (length > 2 * Long.BYTES) {
            out.writeBytes(bytes, 0, length);
        } else if (length > 0) {
            int at = out.position();
            byte[] target = out.reserve(2 * Long.BYTES);
            Bytes.setLong(target, at, first);
            Bytes.setLong(target, at + Long.BYTES, second);
            out.position(at + length);
        }
    }

    FixedBytes plus(byte[] more) {
        byte[] both = Arrays.copyOf(bytes, length + more.length);
        System.arraycopy(more, 0, both, length, more.length);
        return new FixedBytes(both);
    }
}
