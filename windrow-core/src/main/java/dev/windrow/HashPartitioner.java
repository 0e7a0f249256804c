package dev.windrow;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.row.Routing;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** Spreads keys evenly by a hash of their value, never by {@code hashCode}. Two are equal if their counts are. */
public record HashPartitioner(int numPartitions) implements Partitioner {
    public HashPartitioner {
        Arguments.partitions(numPartitions, 0);
    }

    @Override
    public int getPartition(@Nullable Object key) {
        if (numPartitions == 0) {
            throw new IllegalStateException("A partitioner of no partitions has none for a key.");
        }
        Worker worker = Worker.current();
        KeyEncoder encoder = new KeyEncoder(worker == null ? Codecs.standard().newCoder() : worker.newCoder(), -1);
        encoder.set(key);
        return Routing.ofHash(encoder.hash(), numPartitions);
    }

    // Written out, since the generated forms take a tiny job longer to link than to run.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HashPartitioner hash && hash.numPartitions == numPartitions;
    }

    @Override
    public int hashCode() {
        return numPartitions;
    }

    @Override
    public String toString() {
        return "HashPartitioner(" + numPartitions + ")";
    }
}
