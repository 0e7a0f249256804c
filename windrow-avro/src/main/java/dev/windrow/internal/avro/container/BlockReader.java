package dev.windrow.internal.avro.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.compression.Copies;
import dev.windrow.internal.format.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one range of a file. A block belongs to the range in which the sync marker before it starts. Its
 * reader checks the marker after it, so a damaged marker that the next range cannot find is still an error.
 */
final class BlockReader implements Closeable {
    /** The rows that start at an offset of the file. */
    record Block(long offset, long rows, BlockDecoder content) {
        /** The same block once all its rows have been read. */
        Block spent() {
            return new Block(offset, rows, new BlockDecoder(new byte[0], 0));
        }
    }

    private static final int TRUSTED_BYTES = 1 << 18;

    private final InputFile file;
    private final long end;
    private Cursor in;
    private boolean found = true;

    BlockReader(InputFile file, long end) throws IOException {
        this.file = file;
        this.end = file.compressed() ? Long.MAX_VALUE : end;
        this.in = new Cursor(file.open(0), 0);
    }

    /** Reads the header and moves to the first block of the range. */
    AvroHeader open(long start) throws IOException {
        if (!Arrays.equals(in.readNBytes(AvroHeader.MAGIC.length), AvroHeader.MAGIC)) {
            throw new Failure(
                    "This is not an Avro container file, which begins with \"Obj\". Check the path and the format.");
        }
        AvroHeader header = AvroHeader.of(readMetadata(), readSync());
        if (start > in.position - AvroHeader.SYNC_BYTES) {
            in.close();
            in = new Cursor(file.open(start), start);
            found = skipPast(header.sync());
        }
        return header;
    }

    static String place(long offset) {
        return "the block at byte " + offset;
    }

    /** The next block that has rows, or null after the last. */
    @Nullable
    Block next(AvroHeader header) throws IOException {
        while (found && in.position - AvroHeader.SYNC_BYTES < end && !in.atEnd()) {
            long offset = in.position;
            try {
                long rows = readLong();
                byte[] bytes = readBytes(readLong(), Copies.PADDING);
                if (!readSync().equals(header.sync())) {
                    throw BlockDecoder.damage("a block does not end in the sync marker");
                }
                BlockDecoder content = header.codec().decompress(bytes, bytes.length - Copies.PADDING);
                if (content.expect(rows) > 0) {
                    return new Block(offset, rows, content);
                }
                content.expectEnd();
            } catch (Failure e) {
                throw e.reading(file.name() + ", " + place(offset));
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private Map<String, String> readMetadata() throws IOException {
        Map<String, String> metadata = new HashMap<>();
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                readLong();
            }
            for (long i = 0; i < Math.abs(count); i++) {
                metadata.put(new String(readBytes(readLong()), UTF_8), new String(readBytes(readLong()), UTF_8));
            }
        }
        return metadata;
    }

    private long readLong() throws IOException {
        try {
            return in.numbers.readLong();
        } catch (EOFException e) {
            throw cutOff();
        } catch (InvalidNumberEncodingException e) {
            throw BlockDecoder.damage("a length has more than 64 bits");
        }
    }

    private byte[] readBytes(long length) throws IOException {
        return readBytes(length, 0);
    }

    /** Memory grows with the bytes that are there, not with the length, which may be damaged. */
    private byte[] readBytes(long length, int padding) throws IOException {
        if (length > BlockCodec.MOST_BYTES) {
            throw BlockCodec.tooLarge();
        }
        byte[] bytes = new byte[(int) Math.max(0, Math.min(length, TRUSTED_BYTES)) + padding];
        int filled = in.readNBytes(bytes, 0, bytes.length - padding);
        while (filled == bytes.length - padding && filled < length) {
            LargeRows.meet(length);
            long trusted = Math.max(2L * filled, file.size() - in.position + filled);
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, trusted) + padding);
            filled += in.readNBytes(bytes, filled, bytes.length - padding - filled);
        }
        if (filled != length) {
            throw cutOff();
        }
        return bytes;
    }

    private UUID readSync() throws IOException {
        ByteBuffer sync = ByteBuffer.wrap(readBytes(AvroHeader.SYNC_BYTES));
        return new UUID(sync.getLong(), sync.getLong());
    }

    /** Moves past the first sync marker that starts before the range ends, and says whether there is one. */
    private boolean skipPast(UUID sync) throws IOException {
        long high = 0;
        long low = 0;
        for (long seen = 1; in.position - AvroHeader.SYNC_BYTES + 1 < end; seen++) {
            int next = in.read();
            if (next < 0) {
                return false;
            }
            high = high << 8 | low >>> 56;
            low = low << 8 | next;
            if (low == sync.getLeastSignificantBits()
                    && high == sync.getMostSignificantBits()
                    && seen >= AvroHeader.SYNC_BYTES) {
                return true;
            }
        }
        return false;
    }

    private static Failure cutOff() {
        return new Failure("The file is cut off, or a length in it is damaged. Copy or write it again.");
    }

    /** A stream that knows where in the file it is. */
    private static final class Cursor extends InputStream {
        final BinaryDecoder numbers = DecoderFactory.get().directBinaryDecoder(this, null);
        long position;
        private final InputStream in;

        Cursor(InputStream in, long position) {
            this.in = new BufferedInputStream(in);
            this.position = position;
        }

        boolean atEnd() throws IOException {
            in.mark(1);
            boolean none = in.read() < 0;
            in.reset();
            return none;
        }

        @Override
        public int read() throws IOException {
            int next = in.read();
            position += next < 0 ? 0 : 1;
            return next;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            position += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
