package dev.windrow.internal.parquet.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.compression.PageCodec;
import dev.windrow.internal.parquet.metadata.Chunk;
import dev.windrow.internal.parquet.metadata.PageHeader;
import dev.windrow.internal.parquet.metadata.RandomInput;
import dev.windrow.internal.parquet.wire.Damage;
import dev.windrow.internal.parquet.wire.Input;
import java.io.IOException;

/** Reads a chunk's pages one at a time, checked and decompressed. A page's bytes are valid until the next is read. */
final class PageReader {
    /** Enough for a header unless it has long statistics, which can reach the size of two values. */
    private static final int USUAL_HEADER = 256;

    private static final int LARGEST_HEADER = 16 << 20;
    private static final Input NO_LEVELS = new Input(new byte[Input.PADDING], 0, 0);

    private final RandomInput file;
    private final int readAhead;
    private final PageBuffers buffers;

    private byte[] stored = {};
    private byte[] expanded = {};
    private int start;
    private int end;

    private PageCodec codec = PageCodec.NONE;
    private long offset;
    private long unread;
    private long chunkTotal;

    /** In version 1, the levels are in front of the values, and not apart. */
    record Page(PageHeader header, Input repetitions, Input definitions, Input values) {}

    PageReader(RandomInput file, int readAhead, PageBuffers buffers) {
        this.buffers = buffers;
        this.file = file;
        this.readAhead = readAhead;
    }

    void open(Chunk chunk) {
        codec = PageCodec.numbered(chunk.compression());
        offset = chunk.start();
        unread = chunk.size();
        chunkTotal = chunk.uncompressedSize();
        start = 0;
        end = 0;
    }

    Page next() throws IOException {
        PageHeader header = readHeader();
        Damage.check(header.size() <= end - start + unread, "a page runs past the end of its column");
        fetch(Damage.checkFits(header.size(), "a page"));
        Input body = new Input(stored, start, header.size());
        start += header.size();
        header.verify(body);
        boolean apart = header.type() == PageHeader.DATA_V2;
        Input repetitions = apart ? body.slice(header.levelSize(true)) : NO_LEVELS;
        Input definitions = apart ? body.slice(header.levelSize(false)) : NO_LEVELS;
        int size = header.uncompressedSize() - repetitions.remaining() - definitions.remaining();
        boolean plain = codec == PageCodec.NONE || !header.compressed() || body.remaining() == 0;
        return new Page(header, repetitions, definitions, plain ? body : expand(body, size));
    }

    private Input expand(Input body, int size) {
        // Not every writer gets the chunk's total right, so that only decides about a ratio that few pages reach.
        boolean likely = size <= chunkTotal || PageCodec.GZIP.canExpand(body.remaining(), size);
        Damage.check(
                size >= 0 && likely && codec.canExpand(body.remaining(), size), "a page has a size that cannot be");
        if (expanded.length < Damage.checkFits(size, "a page") + Input.PADDING) {
            expanded = buffers.replace(expanded, size + Input.PADDING);
        }
        codec.decompress(body, expanded, size);
        return new Input(expanded, 0, size);
    }

    /** A header does not tell its size, so one that does not parse is tried again with more bytes. */
    private PageHeader readHeader() throws IOException {
        for (int wanted = USUAL_HEADER; ; wanted *= 16) {
            fetch(wanted);
            Input in = new Input(stored, start, end - start);
            try {
                PageHeader header = PageHeader.read(in);
                start = in.position();
                return header;
            } catch (Failure e) {
                if (unread == 0 || wanted >= LARGEST_HEADER) {
                    throw e;
                }
            }
        }
    }

    /** Buffers so many bytes, or all that remain. It reads on into the next header, to save a read. */
    private void fetch(int wanted) throws IOException {
        int held = end - start;
        if (held >= wanted || unread == 0) {
            return;
        }
        int count = (int) Math.min(unread, Math.max(wanted + USUAL_HEADER, readAhead) - held);
        int needed = held + count + Input.PADDING;
        byte[] target = stored.length < needed ? buffers.replace(stored, needed) : stored;
        System.arraycopy(stored, start, target, 0, held);
        file.read(offset, target, held, count);
        stored = target;
        start = 0;
        end = held + count;
        offset += count;
        unread -= count;
    }
}
