package dev.windrow.internal.avro.container;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.format.OutputFormat;
import dev.windrow.internal.schema.BadValue;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/** Gathers rows into blocks. */
final class AvroWriter implements OutputFormat.BatchWriter {
    private static final int BLOCK_BYTES = 1 << 16;

    private final AvroHeader header;
    private final RowCoding coding;
    private final BinaryEncoder file;
    private final Pieces bytes = new Pieces();
    private final Pieces block = new Pieces();
    private final BinaryEncoder content = EncoderFactory.get().binaryEncoder(bytes, null);
    private long rows;

    AvroWriter(AvroHeader header, RowCoding coding, OutputStream out) {
        this.header = header;
        this.coding = coding;
        this.file = EncoderFactory.get().directBinaryEncoder(out, null);
    }

    @Override
    public void write(Batch batch) throws IOException, BadValue {
        for (int row = 0; row < batch.size(); row++) {
            coding.encode(batch, row, content);
            if (++rows == BLOCK_BYTES || bytes.size() >= BLOCK_BYTES) {
                endBlock();
            }
        }
    }

    @Override
    public void finish() throws IOException {
        endBlock();
    }

    private void endBlock() throws IOException {
        if (rows == 0) {
            return;
        }
        content.flush();
        long size = bytes.size();
        header.codec().compress(bytes, block);
        if (Math.max(size, block.size()) > BlockCodec.MOST_BYTES) {
            throw BlockCodec.tooLarge();
        }
        file.writeLong(rows);
        file.writeLong(block.size());
        block.drain((piece, length) -> file.writeFixed(piece, 0, length));
        file.writeFixed(header.syncBytes());
        rows = 0;
    }
}
