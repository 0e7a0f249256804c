package dev.windrow.internal.avro.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Reads the framing of a container file, and keeps count of where it is. */
final class FileInput implements Closeable {
    private static final int BUFFER_BYTES = 1 << 14;

    private final InputStream in;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int next;
    private int limit;
    private long position;

    FileInput(InputStream in, long position) {
        this.in = in;
        this.position = position;
    }

    long position() {
        return position;
    }

    boolean atEnd() throws IOException {
        if (next == limit) {
            next = 0;
            limit = in.readNBytes(buffer, 0, buffer.length);
        }
        return limit == 0;
    }

    long readLong() throws IOException {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            if (atEnd()) {
                throw Damage.cutOff();
            }
            position++;
            byte part = buffer[next++];
            zigzag |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw Damage.of("a length has more than 64 bits");
    }

    /** Reads a length and that many bytes. */
    byte[] readBytes() throws IOException {
        long length = readLong();
        if (length > BlockCodec.MOST_BYTES) {
            throw BlockCodec.tooLarge();
        }
        return readExactly(length);
    }

    UUID readSync() throws IOException {
        ByteBuffer sync = ByteBuffer.wrap(readExactly(Header.SYNC_BYTES));
        return new UUID(sync.getLong(), sync.getLong());
    }

    /** Memory grows with the bytes that are there, not with the count, which may be damaged. */
    byte[] readUpTo(int count) throws IOException {
        int buffered = atEnd() ? 0 : Math.min(count, limit - next);
        byte[] rest = in.readNBytes(count - buffered);
        byte[] bytes = new byte[buffered + rest.length];
        System.arraycopy(buffer, next, bytes, 0, buffered);
        System.arraycopy(rest, 0, bytes, buffered, rest.length);
        next += buffered;
        position += bytes.length;
        return bytes;
    }

    /** Moves past the first sync marker that starts before {@code end}, and says whether there is one. */
    boolean skipPast(UUID sync, long end) throws IOException {
        long high = 0;
        long low = 0;
        for (long seen = 1; position - Header.SYNC_BYTES + 1 < end && !atEnd(); seen++) {
            position++;
            high = high << 8 | low >>> 56;
            low = low << 8 | (buffer[next++] & 0xFF);
            if (low == sync.getLeastSignificantBits()
                    && high == sync.getMostSignificantBits()
                    && seen >= Header.SYNC_BYTES) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private byte[] readExactly(long length) throws IOException {
        byte[] bytes = readUpTo((int) Math.max(0, length));
        if (bytes.length != length) {
            throw Damage.cutOff();
        }
        return bytes;
    }
}
