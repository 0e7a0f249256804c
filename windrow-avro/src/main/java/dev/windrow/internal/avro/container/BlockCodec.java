package dev.windrow.internal.avro.container;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.LargeRows;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.compression.Copies;
import dev.windrow.internal.compression.Snappy;
import dev.windrow.internal.format.Compression;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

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

    public static @Nullable BlockCodec named(String name) {
        for (BlockCodec codec : values()) {
            if (codec.avroName().equals(name)) {
                return codec;
            }
        }
        return null;
    }

    String avroName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The array must have {@link Copies#PADDING} after the block. */
    BlockDecoder decompress(byte[] block, int length) {
        try {
            return switch (this) {
                case NULL -> new BlockDecoder(block, length);
                case DEFLATE -> inflate(block, length);
                case SNAPPY -> unsnap(block, length);
                case BZIP2, XZ, ZSTANDARD -> drain(archive().decompress(new ByteArrayInputStream(block, 0, length)));
            };
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw BlockDecoder.damage("a block does not decompress as " + avroName() + " (" + e.getMessage() + ")");
        }
    }

    /** Empties the one into the other. */
    void compress(Pieces content, Pieces block) throws IOException {
        switch (this) {
            case NULL -> fill(block, content);
            case SNAPPY -> snap(content, block);
            case DEFLATE -> deflate(content, block);
            case BZIP2, XZ, ZSTANDARD -> fill(archive().compress(block), content);
        }
    }

    static Failure tooLarge() {
        return new Failure("A block holds more than " + (MOST_BYTES >> 20) + " MiB, which is the limit."
                + " Either the file is damaged, or it needs smaller rows and blocks.");
    }

    private Compression archive() {
        return this == BZIP2 ? Compression.BZIP2 : this == XZ ? Compression.XZ : Compression.ZSTD;
    }

    private static BlockDecoder inflate(byte[] block, int length) throws IOException {
        Inflater inflater = new Inflater(true);
        try {
            return drain(new InflaterInputStream(new ByteArrayInputStream(block, 0, length), inflater, 1 << 13));
        } finally {
            inflater.end();
        }
    }

    private static void deflate(Pieces content, OutputStream block) throws IOException {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            fill(new DeflaterOutputStream(block, deflater, 1 << 13), content);
        } finally {
            deflater.end();
        }
    }

    private static BlockDecoder drain(InputStream in) throws IOException {
        try (in) {
            byte[] bytes = in.readNBytes(MOST_BYTES);
            if (in.read() >= 0) {
                throw tooLarge();
            }
            LargeRows.meet(bytes.length);
            return new BlockDecoder(bytes, bytes.length);
        }
    }

    private static void fill(OutputStream out, Pieces content) throws IOException {
        try (out) {
            content.drain((piece, length) -> out.write(piece, 0, length));
        }
    }

    /** The block is raw Snappy and then the CRC-32 of the content. */
    private static BlockDecoder unsnap(byte[] block, int length) throws IOException {
        int end = length - Integer.BYTES;
        int size = Snappy.size(block, 0, end);
        if (size > MOST_BYTES) {
            throw tooLarge();
        }
        LargeRows.meet(size);
        byte[] bytes = new byte[size + Copies.PADDING];
        if (!Snappy.decompress(block, 0, end, bytes, size)) {
            throw new IOException("its data is not valid");
        } else if (checksum(bytes, size) != ByteBuffer.wrap(block).getInt(end)) {
            throw new IOException("its checksum is wrong");
        }
        return new BlockDecoder(bytes, size);
    }

    private static void snap(Pieces content, Pieces block) throws IOException {
        CRC32 checksum = new CRC32();
        ByteWriter packed = new ByteWriter(1 << 16);
        packed.writeSize((int) content.size());
        content.drain((piece, length) -> {
            checksum.update(piece, 0, length);
            Snappy.compressPiece(piece, length, packed);
            block.write(packed.array(), 0, packed.position());
            packed.position(0);
        });
        packed.writeInt(Integer.reverseBytes((int) checksum.getValue()));
        block.write(packed.array(), 0, packed.position());
    }

    private static int checksum(byte[] bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }
}
