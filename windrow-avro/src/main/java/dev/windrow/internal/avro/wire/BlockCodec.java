package dev.windrow.internal.avro.wire;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorOutputStream;

/** The compressions of blocks that the specification names. */
public enum BlockCodec {
    NULL,
    DEFLATE,
    SNAPPY,
    BZIP2,
    XZ,
    ZSTANDARD;

    public static final String NAMES = "null, deflate, snappy, bzip2, xz and zstandard";

    /** The most that a block holds, compressed or not. Writers make blocks of 64 kB or one row. */
    static final int MOST_BYTES = 256 << 20;

    private static final int SNAPPY_WINDOW_BYTES = 1 << 16;

    public static Optional<BlockCodec> named(String name) {
        return Arrays.stream(values())
                .filter(codec -> codec.avroName().equals(name))
                .findFirst();
    }

    String avroName() {
        return name().toLowerCase(Locale.ROOT);
    }

    byte[] decompress(byte[] block) {
        try {
            return switch (this) {
                case NULL -> block;
                case DEFLATE -> inflate(block);
                case SNAPPY -> Snappy.decompress(block);
                case BZIP2, XZ, ZSTANDARD -> drain(archive().decompress(new ByteArrayInputStream(block)));
            };
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw Damage.of("a block does not decompress as " + avroName() + " (" + e.getMessage() + ")");
        }
    }

    byte[] compress(byte[] bytes, int length) throws IOException {
        ByteArrayOutputStream block = new ByteArrayOutputStream(length / 2);
        switch (this) {
            case NULL -> block.write(bytes, 0, length);
            case DEFLATE -> deflate(bytes, length, block);
            case SNAPPY -> Snappy.compress(bytes, length, block);
            case BZIP2, XZ, ZSTANDARD -> fill(archive().compress(block), bytes, length);
        }
        return block.toByteArray();
    }

    static Failure tooLarge() {
        return new Failure("A block holds more than " + (MOST_BYTES >> 20) + " MiB, which is the limit."
                + " Either the file is damaged, or it needs smaller rows and blocks.");
    }

    private Compression archive() {
        return this == BZIP2 ? Compression.BZIP2 : this == XZ ? Compression.XZ : Compression.ZSTD;
    }

    private static byte[] inflate(byte[] block) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            return drain(new InflaterInputStream(new ByteArrayInputStream(block), inflater, 1 << 13));
        } finally {
            inflater.end();
        }
    }

    private static void deflate(byte[] bytes, int length, OutputStream block) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            fill(new DeflaterOutputStream(block, deflater, 1 << 13), bytes, length);
        } finally {
            deflater.end();
        }
    }

    private static byte[] drain(InputStream in) throws IOException {
        try (in) {
            byte[] bytes = in.readNBytes(MOST_BYTES);
            if (in.read() >= 0) {
                throw tooLarge();
            }
            return bytes;
        }
    }

    private static void fill(OutputStream out, byte[] bytes, int length) throws IOException {
        try (out) {
            out.write(bytes, 0, length);
        }
    }

    /** Raw Snappy and then the CRC-32 of the content. A class of its own, so that its library loads only if needed. */
    private static final class Snappy {
        static byte[] decompress(byte[] block) throws IOException {
            int length = block.length - Integer.BYTES;
            int expected = ByteBuffer.wrap(block).getInt(length);
            byte[] bytes = drain(
                    new SnappyCompressorInputStream(new ByteArrayInputStream(block, 0, length), SNAPPY_WINDOW_BYTES));
            if (checksum(bytes, bytes.length) != expected) {
                throw new IOException("its checksum is wrong");
            }
            return bytes;
        }

        static void compress(byte[] bytes, int length, ByteArrayOutputStream block) throws IOException {
            fill(new SnappyCompressorOutputStream(block, length), bytes, length);
            block.write(ByteBuffer.allocate(Integer.BYTES)
                    .putInt(checksum(bytes, length))
                    .array());
        }

        private static int checksum(byte[] bytes, int length) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, length);
            return (int) checksum.getValue();
        }
    }
}
