package dev.windrow.internal.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.format.Compression;
import dev.windrow.internal.format.DecompressingAhead;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorInputStream;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** What a file may be in place of text, with the suffixes and the first bytes, in hexadecimal, that show it. */
enum Packing {
    GZIP("compressed with gzip", ".gz .gzip .bgz .tgz", "1f8b08"),
    BZIP2("compressed with bzip2", ".bz2 .bzip2 .tbz2", ""),
    XZ("compressed with xz", ".xz .txz", "fd377a585a00"),
    ZSTD("compressed with zstd", ".zst .zstd", "28b52ffd 502a4d18"),
    LZ4("compressed with LZ4", "", "04224d18"),
    SNAPPY("compressed with Snappy", ".sz", "ff060000734e61507059"),
    COMPRESS("compressed with compress (.Z)", "", "1f9d"),
    ZLIB("compressed with deflate", ".deflate .zlib .zz", ""),
    BLOCKS(
            "compressed in blocks of Snappy, LZ4 or LZO, as Hadoop writes them",
            ".snappy .lz4 .lzo_deflate",
            "82534e4150505900 4c5a34426c6f636b15 4c5a34426c6f636b16 4c5a34426c6f636b25 4c5a34426c6f636b26 02214c18"),
    LZO("compressed with LZO", ".lzo", "894c5a4f00"),
    LZMA("compressed with LZMA", ".lzma .lz", "5d00008000 4c5a495001"),
    BROTLI("compressed with Brotli", ".br", ""),
    ZIP("a zip archive, or a workbook such as .xlsx", ".zip", "504b0304 504b0506 504b0708"),
    TAR("a tar archive", ".tar", ""),
    ARCHIVE("a 7z or RAR archive", ".7z .rar", "377abcaf271c 526172211a07"),
    PARQUET("a Parquet file", "", "5041523115"),
    AVRO("an Avro file", "", "4f626a01"),
    ORC("an ORC file", "", ""),
    SEQUENCE("a Hadoop sequence file", "", "53455106"),
    ARROW("an Arrow file", "", "4152524f57310000"),
    OFFICE("an Office document such as .xls", "", "d0cf11e0a1b11ae1");

    /** A tar archive's first header. */
    static final int HEAD_BYTES = 512;

    private static final List<Packing> ALL = List.of(values());
    private static final int LONGEST_MAGIC = 10;
    private static final int TAR_MAGIC_OFFSET = 257;
    private static final int LARGEST_BLOCK = 1 << 26;

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> suffixes;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> magics;

    Packing(String description, String suffixes, String magics) {
        this.description = description;
        this.suffixes = suffixes.isEmpty() ? List.of() : List.of(suffixes.split(" ", -1));
        this.magics = magics.isEmpty() ? List.of() : List.of(magics.split(" ", -1));
    }

    static @Nullable Packing bySuffix(String name) {
        if (name.endsWith(".Z")) {
            return COMPRESS;
        }
        String suffix = name.substring(Math.max(0, name.lastIndexOf('.'))).toLowerCase(Locale.ROOT);
        for (Packing packing : ALL) {
            if (packing.suffixes.contains(suffix)) {
                return packing;
            }
        }
        return null;
    }

    /** Where the first bytes are letters, more is asked, so that no text is taken for anything else. */
    static @Nullable Packing byContent(byte[] head, SourceFile file) {
        String hex = HexFormat.of().formatHex(head, 0, Math.min(head.length, LONGEST_MAGIC));
        for (Packing packing : ALL) {
            for (String magic : packing.magics) {
                if (hex.startsWith(magic)) {
                    return packing;
                }
            }
        }
        String letters = new String(head, ISO_8859_1);
        if (letters.startsWith("BZh") && (hex.endsWith("314159265359") || hex.endsWith("177245385090"))) {
            return BZIP2;
        }
        if (letters.startsWith("ustar\0", TAR_MAGIC_OFFSET) || letters.startsWith("ustar  \0", TAR_MAGIC_OFFSET)) {
            return TAR;
        }
        if (letters.startsWith("ORC") && letters.indexOf('\0') > 0) {
            return ORC;
        }
        if (letters.startsWith("x") && inflates(head)) {
            return ZLIB;
        }
        boolean wide = file.options().encoding().contains("16")
                || file.options().encoding().contains("32");
        return !wide && isBlock(head, file.size()) ? BLOCKS : null;
    }

    /** Hadoop's codecs begin with two lengths: of a block, and of its first compressed piece. */
    private static boolean isBlock(byte[] head, long size) {
        if (head.length <= Long.BYTES || head[0] != 0) {
            return false;
        }
        ByteBuffer lengths = ByteBuffer.wrap(head);
        int block = lengths.getInt();
        int piece = lengths.getInt();
        return block > 0 && block <= LARGEST_BLOCK && piece > 0 && piece <= size - Long.BYTES;
    }

    private static boolean inflates(byte[] head) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(head);
            byte[] discarded = new byte[HEAD_BYTES];
            long length = 0;
            for (int count = 1; count > 0; length += count) {
                count = inflater.inflate(discarded);
            }
            return inflater.finished() || (length > 0 && head.length == HEAD_BYTES);
        } catch (DataFormatException e) {
            return false;
        } finally {
            inflater.end();
        }
    }

    /** The content, or a refusal with the remedy. */
    InputStream unpack(InputStream in) throws IOException {
        return switch (this) {
            case GZIP -> Compression.GZIP.decompress(in);
            case BZIP2 -> Compression.BZIP2.decompress(in);
            case XZ -> Compression.XZ.decompress(in);
            case ZSTD -> Compression.ZSTD.decompress(in);
            case LZ4, SNAPPY, COMPRESS -> new DecompressingAhead(Libraries.unpack(this, new BufferedInputStream(in)));
            case ZLIB -> new DecompressingAhead(new Zlib(in));
            default -> throw refusal("The file is ");
        };
    }

    Failure refusal(String subject) {
        String remedy = switch (this) {
            case PARQUET -> "Read it with Parquet.of(...).";
            case AVRO -> "Read it with Avro.of(...).";
            case ZIP -> "Unpack it, read a Path from FileSystems.newFileSystem(zip), or save the sheet as CSV.";
            case TAR, ARCHIVE -> "Unpack it first.";
            case ORC, SEQUENCE, ARROW, OFFICE -> "Convert it to CSV or Parquet first.";
            default -> "Decompress it first, or give a stream for it to FileOptions.defaults().decompressor(...).";
        };
        return new Failure(subject + description + ", not text. " + remedy);
    }

    /** A class of its own, so that looking at a file loads no library. */
    private static final class Libraries {
        static InputStream unpack(Packing packing, InputStream in) throws IOException {
            return packing == LZ4
                    ? new FramedLZ4CompressorInputStream(in, true)
                    : packing == SNAPPY ? new FramedSnappyCompressorInputStream(in) : new ZCompressorInputStream(in);
        }
    }

    /** The JDK's stream would stop after the first of several archives, and say nothing. */
    private static final class Zlib extends InflaterInputStream {
        Zlib(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            if (count < 0 && (!inf.finished() || inf.getRemaining() > 0 || in.read() >= 0)) {
                throw new IOException("Other bytes follow the first archive");
            }
            return count;
        }
    }
}
