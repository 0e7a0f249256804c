package dev.windrow.internal.format;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/**
 * The compressions that a file name's suffix selects. In each of them, archives put end to end are one archive.
 * Closing a stream closes the one beneath it.
 */
public enum Compression {
    GZIP(".gz"),
    BZIP2(".bz2"),
    XZ(".xz"),
    ZSTD(".zst");

    private static final int BUFFER_BYTES = 1 << 15;

    /** The default, 6, takes 94 MB of heap for each stream. This takes 9. */
    private static final int XZ_PRESET = 1;

    private final String suffix;

    Compression(String suffix) {
        this.suffix = suffix;
    }

    /** The compression that a file of this name has, whatever the case of its suffix. */
    public static Optional<Compression> bySuffix(String fileName) {

        for (Compression compression : values()) {
            int length = compression.suffix.length();
            if (fileName.regionMatches(true, fileName.length() - length, compression.suffix, 0, length)) {
                return Optional.of(compression);
            }
        }
        return Optional.empty();
    }

    /** The ending of a file name, with its dot. */
    public String suffix() {
        return suffix;
    }

    /** Reads every member. An archive that is cut off, or followed by anything else, is an {@link IOException}. */
    public InputStream decompress(InputStream in) throws IOException {
        InputStream buffered = new BufferedInputStream(in, BUFFER_BYTES);
        buffered.mark(1);
        if (buffered.read() < 0) {
            throw new EOFException("The file is empty, which even an archive of nothing is not");
        }
        buffered.reset();
        return new DecompressingAhead(this == ZSTD ? Zstd.decompress(buffered) : Libraries.decompress(this, buffered));
    }

    /** Writes one member, which is complete once the stream is closed. */
    public OutputStream compress(OutputStream out) throws IOException {
        if (this == ZSTD) {
            return Zstd.compress(out);
        }
        return this == GZIP ? new GZIPOutputStream(out, BUFFER_BYTES) : Libraries.compress(this, out);
    }

    /** A class of its own, so that looking at a suffix loads no library. */
    private static final class Libraries {
        @SuppressWarnings("deprecation") // Spark 3.5 and 4.0 have a Commons Compress without the builder.
        static InputStream decompress(Compression compression, InputStream in) throws IOException {
            if (compression == GZIP) {
                // The JDK's reader takes a damaged second member for the end of the file.
                return new GzipCompressorInputStream(in, true);
            }
            return compression == BZIP2 ? new BZip2CompressorInputStream(in, true) : new XZInputStream(in);
        }

        static OutputStream compress(Compression compression, OutputStream out) throws IOException {
            return compression == BZIP2
                    ? new BZip2CompressorOutputStream(new BufferedOutputStream(out, BUFFER_BYTES))
                    : new XZOutputStream(out, new LZMA2Options(XZ_PRESET));
        }
    }

    /** A class of its own, so that the native library loads only when zstd is met. */
    private static final class Zstd {
        static InputStream decompress(InputStream in) throws IOException {
            return new ZstdInputStream(in);
        }

        static OutputStream compress(OutputStream out) throws IOException {
            return new ZstdOutputStream(out).setChecksum(true);
        }
    }
}
