package dev.windrow.internal.format.text;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.format.FormatWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Gathers whole rows of text, and passes them on in large writes. */
public abstract class RowBuffer<T> implements FormatWriter.RowWriter<T> {
    private static final int FIRST_BYTES = 1 << 10;
    private static final int MOST_BYTES = 1 << 16;

    protected final ByteWriter bytes = new ByteWriter(FIRST_BYTES);
    private final OutputStream out;
    private final int flushAt;

    protected RowBuffer(OutputStream out, long allowance) {
        this.out = out;
        this.flushAt = (int) Math.min(MOST_BYTES, allowance / 2);
    }

    protected final void endRow() throws IOException {
        bytes.writeByte('\n');
        if (bytes.position() >= flushAt) {
            finish();
        }
    }

    @Override
    public final void finish() throws IOException {
        out.write(bytes.array(), 0, bytes.position());
        bytes.position(0);
    }
}
