package dev.windrow.internal.output;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tasks write rows straight into the format: one piece for each partition that they meet, or one in all. */
record FlatLayout(Encoding encoding, Scratch scratch, Commit.Shape shape) implements Layout {
    @Override
    public PendingOutput.TaskWriter open(TaskScope task) {
        return new Writer(this, task);
    }

    @Override
    public boolean flat() {
        return true;
    }

    @Override
    public List<Part> assemble(List<Piece> pieces, TaskScope task) throws IOException {
        if (pieces.isEmpty()) {
            try (RowFile empty = new RowFile(encoding, scratch, task)) {
                empty.finish();
                return List.of(new Part("", empty.location()));
            }
        }
        URI file = scratch.newFile(task.storage());
        encoding.join(pieces, file, task.storage());
        return List.of(new Part("", file));
    }

    private static final class Writer implements PendingOutput.TaskWriter {
        private final FlatLayout layout;
        private final TaskScope task;
        private final List<Piece> pieces = new ArrayList<>();
        private int partition;
        private @Nullable RowFile file;

        Writer(FlatLayout layout, TaskScope task) {
            this.layout = layout;
            this.task = task;
        }

        @Override
        public void partition(int next) throws IOException {
            if (next != partition && layout.shape == Commit.Shape.DIRECTORY) {
                endPiece();
                partition = next;
            }
        }

        @Override
        public void accept(@Nullable Object key, @Nullable Object value) {
            try {
                if (file == null) {
                    file = new RowFile(layout.encoding, layout.scratch, task);
                }
                file.write(value);
            } catch (IOException | RuntimeException e) {
                throw WriteFailures.of(e);
            }
        }

        @Override
        public Serializable finish() throws IOException {
            endPiece();
            return new Piece.Receipt(pieces);
        }

        @Override
        public void abort() {
            WriteFailures.discard(file);
        }

        private void endPiece() throws IOException {
            RowFile ended = file;
            if (ended != null) {
                ended.finish();
                ended.close();
                file = null;
                long size =
                        task.storage().status(ended.location()).orElseThrow().size();
                pieces.add(new Piece(new Piece.Group(partition, 0), ended.location(), ended.headerBytes(), size));
            }
        }
    }
}
