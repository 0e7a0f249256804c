package dev.windrow.internal.plan;

import dev.windrow.Partitioner;
import org.jspecify.annotations.Nullable;

/** The partitions that a user can see of a node's rows, and the partitioner that placed its keys, if one did. */
public record Layout(int partitions, @Nullable Partitioner partitioner) {
    static Layout of(Partitioner partitioner) {
        return new Layout(partitioner.numPartitions(), partitioner);
    }

    static Layout unplaced(int partitions) {
        return new Layout(partitions, null);
    }
}
