package dev.windrow.internal.output;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/**
 * Parts in {@code name=value} directories. Tasks sort encoded rows into a spool, and each part is then written in one
 * go. So two files are open at a time, and a part is as well compressed however its rows were scattered.
 */
record HiveLayout(Encoding encoding, Scratch scratch, List<PartitionColumn> columns) implements Layout {
    @Override
    public PendingOutput.TaskWriter open(TaskScope task) {
        return new SpoolWriter(columns, scratch, task);
    }

    @Override
    public boolean flat() {
        return false;
    }

    @Override
    public URI assemble(List<Piece> pieces, TaskScope task) throws IOException {
        Coder coder = task.newCoder();
        ByteReader rows = new ByteReader();
        try (RowFile file = new RowFile(encoding, scratch, task)) {
            for (Piece piece : pieces) {
                task.checkCancelled();
                byte[] bytes = new byte[Math.toIntExact(piece.end() - piece.start())];
                try (DataInputStream in = new DataInputStream(task.storage().open(piece.file(), piece.start()))) {
                    in.readFully(bytes);
                }
                rows.reset(bytes, 0);
                while (rows.position() < bytes.length) {
                    file.write(coder.read(rows));
                }
            }
            file.finish();
            return file.location();
        }
    }
}
