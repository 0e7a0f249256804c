package dev.windrow.internal.format.csv;

import static dev.windrow.internal.format.csv.CsvDialect.BACKSLASH;
import static dev.windrow.internal.format.csv.CsvDialect.QUOTE;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.codec.Bytes;

/** The bytes of a text at which a cell may end, found eight at a time. */
final class Marks {
    private static final int SLACK = 2 * Long.BYTES;
    private static final int WINDOW = Long.SIZE - Byte.SIZE;
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F * ONES;

    /** The low bits of the separator's first byte, in every byte. */
    private final long separators;

    /** All ones if no byte beyond ASCII can begin a separator, and else zero. */
    private final long asciiOnly;

    /** A bit for each byte, lowest first, then room to read whole words. */
    private byte[] bits = {};

    Marks(byte[] separator) {
        this.separators = (separator[0] & 0x7F) * ONES;
        this.asciiOnly = separator.length == 1 ? -1 : 0;
    }

    /** Marks a text up to the line feed at its limit, and says whether it is surely all ASCII. */
    boolean markAll(byte[] text, int limit) {
        if (bits.length != text.length / Byte.SIZE + SLACK) {
            bits = new byte[text.length / Byte.SIZE + SLACK];
        }
        long seen = 0;
        for (int i = 0, words = limit / Long.BYTES + 1; i < words; i += Batch.RUN) {
            seen |= mark(text, i, Math.min(words, i + Batch.RUN));
        }
        return (seen & ~LOW_BITS) == 0;
    }

    /** Marks some words, and gives the union of their bits. */
    private long mark(byte[] text, int from, int to) {
        byte[] into = bits;
        long seen = 0;
        for (int i = from; i < to; i++) {
            long word = Bytes.getLong(text, i * Long.BYTES);
            seen |= word;
            into[i] = marksOf(word, separators, asciiOnly);
        }
        return seen;
    }

    /** A bit for each separator, quote, backslash, line end or other control character. A mark too many does no harm. */
    private static byte marksOf(long word, long separators, long asciiOnly) {
        long low = word & LOW_BITS;
        // Each sum carries into the high bit of the bytes that are not looked for. In the last, quote and space swap.
        long others = ((low ^ separators) + LOW_BITS)
                & ((low ^ BACKSLASH * ONES) + LOW_BITS)
                & ((low ^ (QUOTE ^ ' ') * ONES) + (0x7F - ' ') * ONES);
        // The product gathers the high bits in its top byte.
        return (byte) ((~(others | (word & asciiOnly) | LOW_BITS) * 0x0002040810204081L) >>> 56);
    }

    /** The marks of at least {@link #WINDOW} bytes. */
    long from(int at) {
        return Bytes.getLong(bits, at >>> 3) >>> (at & 7);
    }

    /** The first marked byte from this one on. */
    int next(int first) {
        int at = first;
        while (from(at) == 0) {
            at += WINDOW;
        }
        return at + Long.numberOfTrailingZeros(from(at));
    }
}
