package dev.windrow.internal.iceberg.write;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.RowWriter;
import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.output.BatchWriters;
import dev.windrow.internal.output.RowColumns;
import dev.windrow.internal.storage.Locations;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What workers need to write a table's rows into a scratch directory.
 *
 * @param clustered whether each partition's rows come together
 */
record PieceWriters(
        Binder binder, FileColumns columns, Partitioning partitioning, boolean clustered, long targetBytes, URI scratch)
        implements BatchWriters {
    Conformer conformer() {
        return new Conformer(binder.schema(), columns.schema().asStruct(), "");
    }

    URI newFile() {
        return Locations.child(scratch, UUID.randomUUID() + ".tmp");
    }

    @Override
    public PendingOutput.TaskWriter open(TaskScope task) {
        FanOut pieces = new FanOut(this, task);
        return new Attempt(pieces, new RowWriter(binder, pieces, task.allowance()));
    }

    @Override
    public BatchWriters.@Nullable Feed feed(BatchProgram program) {
        RowColumns rows = RowColumns.of(program, binder, Set.of());
        return rows == null
                ? null
                : (batch, writer) -> {
                    rows.compute(batch);
                    try {
                        rows.write(
                                batch.selection().rows,
                                0,
                                batch.selection().count,
                                ((Attempt) writer).rows::writeBatch);
                    } catch (IOException e) {
                        throw Failure.of(e);
                    }
                };
    }

    private record Attempt(FanOut pieces, RowWriter rows) implements PendingOutput.TaskWriter {
        @Override
        public void partition(int partition) {}

        @Override
        public void accept(@Nullable Object key, @Nullable Object value) {
            try {
                rows.write(value);
            } catch (IOException e) {
                throw Failure.of(e);
            }
        }

        @Override
        public Serializable finish() throws IOException {
            rows.finish();
            return pieces.pieces();
        }

        @Override
        public void abort() {
            pieces.abort();
        }
    }
}
