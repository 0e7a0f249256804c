package dev.windrow.internal.stage;

import dev.windrow.HashPartitioner;
import dev.windrow.Partitioner;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.BucketedSource.Buckets;
import java.io.Serializable;

/**
 * Sends keys to the parts of a shuffle. Each of the user's partitions is split further by hash bits, so that there is
 * work for every thread and a part fits the cache. Data with equal routings has equal keys in equal parts.
 * A table's buckets are on disk already, and are not split.
 *
 * @param site the step that the partitioner's failures are put down to
 */
public record Routing(Partitioner partitioner, int partitions, int splitBits, CallSite site) implements Serializable {
    private static final int LEAST_PARTS = 256;

    /** With more, the rows that one page holds for a part would be too few to be read quickly. */
    private static final int MOST_PARTS = 1024;

    private static final long PART_WEIGHT = 2 << 20;

    public static Routing of(Partitioner partitioner, CallSite site) {
        return of(partitioner, 0, site);
    }

    /** Routings that must agree, as all in one job must, need the same {@code weight} of input. */
    public static Routing of(Partitioner partitioner, long weight, CallSite site) {
        long parts = Math.max(LEAST_PARTS, Math.min(MOST_PARTS, weight / PART_WEIGHT));
        int partitions = Math.max(1, partitioner.numPartitions());
        int bits = 0;
        while ((long) partitions << bits < parts && !(partitioner instanceof Buckets)) {
            bits++;
        }
        return new Routing(partitioner, partitions, bits, site);
    }

    /** Cuts the range of hashes evenly, so that splitting a partition further moves no key out of it. */
    public static int ofHash(long hash, int count) {
        return (int) (((hash >>> 32) * count) >>> 32);
    }

    public int parts() {
        return partitions << splitBits;
    }

    public boolean isByHash() {
        return partitioner instanceof HashPartitioner;
    }
}
