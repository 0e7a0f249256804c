package dev.windrow.internal.bind;

import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.storage.Storage;
import dev.windrow.internal.storage.Storage.ByteRange;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** Gives one {@code Long}, the number of rows in a split that needs no field. */
public record RowCounts(BatchSplit rows) implements Split {
    @Override
    public long weight() {
        return 1;
    }

    @Override
    public List<ByteRange> byteRanges() {
        return rows.byteRanges();
    }

    @Override
    public boolean isDistant(Storage storage) {
        return rows.isDistant(storage);
    }

    @Override
    public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) throws IOException {
        Counter counter = new Counter();
        rows.scan(counter, task, receipts);
        out.accept(null, counter.count);
        return counter.count;
    }

    private static final class Counter implements BatchSplit.Scanner {
        private long count;

        @Override
        public int next(RowReader file) throws IOException {
            count += file.count();
            return -1;
        }
    }
}
