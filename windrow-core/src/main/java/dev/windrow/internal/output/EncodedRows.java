package dev.windrow.internal.output;

import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.bind.RowWriter;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.OutputFormat;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A piece of a format whose files cannot be joined: each row as its length and its encoded bytes, and then -1. */
final class EncodedRows implements OutputFormat.BatchWriter {
    private final ByteWriter bytes = new ByteWriter(256);
    private final DataOutputStream out;
    private final Coder coder;

    EncodedRows(OutputStream out, Coder coder) {
        this.out = new DataOutputStream(out);
        this.coder = coder;
    }

    static void copy(Piece piece, RowWriter rows, TaskScope task) throws IOException {
        Coder coder = task.newCoder();
        ByteReader reader = new ByteReader();
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(task.storage().open(piece.file(), 0), Encoding.BUFFER_BYTES))) {
            for (int length = in.readInt(); length >= 0; length = in.readInt()) {
                task.checkCancelled();
                byte[] row = new byte[length];
                in.readFully(row);
                rows.write(coder.read(reader.reset(row, 0)));
            }
        }
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int row = 0; row < batch.size(); row++) {
            bytes.position(0);
            coder.write(batch.column(0).objects[row], bytes);
            out.writeInt(bytes.position());
            out.write(bytes.array(), 0, bytes.position());
        }
    }

    @Override
    public void finish() throws IOException {
        out.writeInt(-1);
    }
}
