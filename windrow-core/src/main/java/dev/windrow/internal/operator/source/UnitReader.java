package dev.windrow.internal.operator.source;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.flow.BucketedSource.KeyedRows;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Pushes the rows of one unit into the sink that it was compiled for. */
@FunctionalInterface
public interface UnitReader {
    /** It is called again for the next unit, even if the sink stopped it by throwing. */
    void read(UnitInput input);

    /** A reader of stored rows as the bytes that they are. */
    static UnitReader segments(EncodedSink out, Worker worker) {
        EncodedRow row = EncodedRow.of(worker);
        class StoredRows implements UnitReader, Consumer<UnitInput.FromPart> {
            @Override
            public void read(UnitInput input) {
                input.forEachPart(this);
            }

            @Override
            public void accept(UnitInput.FromPart part) {
                readPart(part, out, row, worker);
            }
        }
        return new StoredRows();
    }

    private static void readPart(UnitInput.FromPart part, EncodedSink out, EncodedRow row, Worker worker) {
        Segments segments = worker.host().read(part.exchange(), part.part());
        for (long position = 0; position < part.toRow() && segments.next(); position += segments.rows()) {
            worker.checkCancelled();
            long skipped = Math.max(0, part.fromRow() - position);
            int taken = (int) Math.max(0, Math.min(segments.rows(), part.toRow() - position) - skipped);
            worker.addRowsIn(taken);
            if (taken == segments.rows()) {
                // No variable here holds the bytes, which may be those of one large row.
                out.acceptEncoded(segments.load(), segments.offset(), segments.length(), taken);
            } else if (taken > 0) {
                byte[] bytes = segments.load();
                int start = skip(row, bytes, segments.offset(), skipped);
                int end = skipped + taken == segments.rows()
                        ? segments.offset() + segments.length()
                        : skip(row, bytes, start, taken);
                out.acceptEncoded(bytes, start, end - start, taken);
            }
        }
    }

    private static int skip(EncodedRow row, byte[] bytes, int offset, long rows) {
        int position = offset;
        for (long i = 0; i < rows; i++) {
            position = row.parse(bytes, position);
        }
        return position;
    }

    /** Pushes in order the rows that a reader has put into a sorter. */
    static UnitReader sorted(UnitReader reader, RowSorter sorter, EncodedSink out, CallSite site) {
        return input -> {
            try {
                reader.read(input);
                RowSorter.Cursor rows = sorter.sorted();
                while (rows.next()) {
                    EncodedRow row = rows.row();
                    out.forRow(row.length()).acceptEncoded(rows.release(), row.start(), row.length(), 1);
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            } finally {
                sorter.clear();
            }
        };
    }

    /** Keeps only the current branch open, so that a thousand branches need the memory of one. */
    static UnitReader union(IntFunction<UnitReader> opener) {
        return new UnitReader() {
            private long openBranch = -1;
            private UnitReader reader = input -> {};

            @Override
            public void read(UnitInput input) {
                if (input instanceof UnitInput.Sequence batch) {
                    batch.inputs().forEach(this::read);
                } else if (input instanceof UnitInput.Numbered numbered) {
                    if (numbered.number() != openBranch) {
                        reader = opener.apply((int) numbered.number());
                        openBranch = numbered.number();
                    }
                    reader.read(numbered.input());
                }
            }
        };
    }

    /** Gives a table's bucket as its sorted runs. */
    static void runs(UnitInput input, Consumer<KeyedRows> runs, CallSite site, Worker worker) {
        if (input instanceof UnitInput.FromSplit from) {
            try {
                for (KeyedRows run : ((BucketedSource.Bucket) from.split()).runs(worker)) {
                    runs.accept(new Counted(run, site, worker));
                }
            } catch (RuntimeException e) {
                throw Failure.of(e).at(site);
            }
        }
    }

    /** A run whose rows count as read, and whose failures name the step. */
    record Counted(KeyedRows rows, CallSite site, Worker worker) implements KeyedRows {
        @Override
        public boolean next() {
            try {
                worker.checkCancelled();
                boolean found = rows.next();
                worker.addRowsIn(found ? 1 : 0);
                return found;
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            }
        }

        @Override
        public @Nullable Object key() {
            return rows.key();
        }

        @Override
        public @Nullable Object value() {
            return rows.value();
        }
    }
}
