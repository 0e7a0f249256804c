package dev.windrow.internal.avro.wire;

import java.io.IOException;
import java.io.OutputStream;

/** Gathers rows into blocks. */
public final class BlockWriter {
    private static final int BLOCK_BYTES = 1 << 16;

    private final Header header;
    private final OutputStream out;
    private final Encoder content = new Encoder();
    private final Encoder frame = new Encoder();
    private long rows;

    public BlockWriter(Header header, OutputStream out) {
        this.header = header;
        this.out = out;
    }

    /** Where the next row is to be encoded. */
    public Encoder content() {
        return content;
    }

    public void endRow() throws IOException {
        if (++rows == BLOCK_BYTES || content.size() >= BLOCK_BYTES) {
            endBlock();
        }
    }

    public void endBlock() throws IOException {
        if (rows == 0) {
            return;
        }
        byte[] block = header.codec().compress(content.array(), content.size());
        if (Math.max(content.size(), block.length) > BlockCodec.MOST_BYTES) {
            throw BlockCodec.tooLarge();
        }
        frame.writeLong(rows);
        frame.writeLong(block.length);
        out.write(frame.array(), 0, frame.size());
        out.write(block);
        out.write(header.syncBytes());
        frame.clear();
        content.clear();
        rows = 0;
    }
}
