package dev.windrow.internal.flow;

import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.util.List;

/** A source of keyed rows that lie in buckets. Its scan has at most one split for each, which is a {@link Bucket}. */
public interface BucketedSource extends Source {
    /** All the rows of one bucket. */
    interface Bucket extends Split {
        /** The rows as runs that are each in key order. It is asked only of a source that has {@link #sortedRuns}. */
        List<KeyedRows> runs(TaskScope task);
    }

    Buckets buckets();

    /** The most runs that any bucket has, or 0 if the rows are not in key order. */
    int sortedRuns(Storage storage) throws IOException;

    @Override
    default int partitions(Storage storage) {
        return buckets().numPartitions();
    }
}
