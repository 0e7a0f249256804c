package dev.windrow.internal.format;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The batches of one range of a file, and where their rows were. */
public interface BatchReader extends Batch.Origin, Closeable {
    /** The next rows, or null after the last. They and their places are good until the next call. */
    @Nullable
    Batch next() throws IOException;

    /** How many rows of the file come before the latest batch, skipped ones included. Only a columnar format knows. */
    default long rowsBefore() {
        throw new UnsupportedOperationException();
    }

    /** A reader for a range that has no rows. */
    static BatchReader empty() {
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return null;
            }

            @Override
            public String place(int row) {
                throw new IndexOutOfBoundsException(row);
            }

            @Override
            public void close() {}
        };
    }

    /** A reader that adds one row after another. If it fails part of the way, the rows before are given first. */
    abstract class RowByRow implements BatchReader {
        private final Batch batch;
        private @Nullable Exception pending;

        protected RowByRow(Batch batch) {
            this.batch = batch;
        }

        /** Adds rows to an empty batch, raising its size after each. It adds none only at the end. */
        protected abstract void fill(Batch empty) throws IOException;

        @Override
        public final @Nullable Batch next() throws IOException {
            if (pending == null) {
                if (batch.size() > 0) {
                    batch.reset();
                }
                try {
                    fill(batch);
                } catch (IOException | UncheckedIOException | Failure e) {
                    pending = e;
                }
                if (batch.size() > 0) {
                    return batch;
                }
            }
            if (pending instanceof IOException unreadable) {
                throw unreadable;
            } else if (pending instanceof RuntimeException failure) {
                throw failure;
            }
            return null;
        }
    }
}
