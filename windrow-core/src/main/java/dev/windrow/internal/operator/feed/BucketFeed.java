package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.BucketedSource;
import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the buckets of a table, to be pushed or, if they are sorted, pulled. */
public record BucketFeed(int sortedRuns, CallSite site) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        return new SourceFeed(site).open(out, worker);
    }

    @Override
    public void pull(Work work, Worker worker, Consumer<KeyedRows> runs) {
        if (work instanceof Work.FromSplit from) {
            try {
                for (KeyedRows run : ((BucketedSource.Bucket) from.split()).runs(worker)) {
                    runs.accept(new Counted(run, site, worker));
                }
            } catch (RuntimeException e) {
                throw Failure.of(e).at(site);
            }
        }
    }

    private record Counted(KeyedRows rows, CallSite site, Worker worker) implements KeyedRows {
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
