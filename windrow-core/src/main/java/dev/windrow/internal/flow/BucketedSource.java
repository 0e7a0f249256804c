package dev.windrow.internal.flow;

import dev.windrow.Fn;
import dev.windrow.Partitioner;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source of keyed rows that lie in buckets. Its scan has at most one split for each, which is a {@link Bucket}. */
public interface BucketedSource extends Scannable {
    /** All the rows of one bucket. */
    interface Bucket extends Split {
        /** The rows as runs that are each in key order. It is asked only of a source that has {@link #sortedRuns}. */
        List<KeyedRows> runs(TaskScope task);
    }

    Buckets buckets();

    Class<?> keyClass();

    /** What makes a row's key, and the same as an expression of the row where that is possible. */
    record KeyFunction(Fn<?, ?> function, @Nullable Expression lifted) {}

    /** Null if the buckets give keys themselves. Else they give bare rows, which may be batches. */
    default @Nullable KeyFunction keyFunction() {
        return null;
    }

    /** The most runs that any bucket has, or 0 if the rows are not in key order. */
    int sortedRuns(Storage storage) throws IOException;

    @Override
    default int partitions(Storage storage) {
        return buckets().numPartitions();
    }

    /**
     * How a stored table places its keys. Its buckets cannot be split further, so whatever is to meet the table is sent
     * to exactly these. It takes any key: one that no row of the table can have goes to some bucket and matches nothing.
     */
    interface Buckets extends Partitioner {
        /** Whether the other hashes keys alike, and so differs at most in its count. */
        boolean hashesLike(Buckets other);

        /** Whether a key's bucket in the other is its bucket here modulo the other's count. */
        default boolean refines(Buckets other) {
            return hashesLike(other) && numPartitions() % other.numPartitions() == 0;
        }
    }

    /** Rows that are pulled one at a time, in the natural order of their keys. It holds nothing that needs closing. */
    interface KeyedRows {
        /** Moves to the next row. Whatever this throws is a {@code Failure} or an {@code Error}. */
        boolean next();

        @Nullable
        Object key();

        /** The row's value, which the caller may keep. */
        @Nullable
        Object value();
    }
}
