package dev.windrow.internal.spark.task;

import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.flow.Scan;
import dev.windrow.internal.flow.Scannable;
import dev.windrow.internal.flow.Split;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.storage.Storage;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;

/** A user's RDD, with a split for each of its partitions. */
public record RddSource(RDD<?> rdd) implements Scannable {
    /** A partition's size is not known, so it is taken for large enough to have a task of its own. */
    private static final long WEIGHT = 64L << 20;

    /** The RDD itself goes by Spark, as a dependency of the stage. */
    public static final class Piece implements Split {
        private final transient RDD<?> rdd;
        private final int rddId;
        private final int index;

        private Piece(RDD<?> rdd, int index) {
            this.rdd = rdd;
            this.rddId = rdd.id();
            this.index = index;
        }

        /** Only the driver has it. */
        public RDD<?> rdd() {
            return rdd;
        }

        public int index() {
            return index;
        }

        @Override
        public long weight() {
            return WEIGHT;
        }

        @Override
        public long read(RowSink out, TaskScope task, Consumer<Serializable> receipts) {
            return ((ExecutorHost) Objects.requireNonNull(Worker.current()).host()).readRdd(rddId, index, out, task);
        }
    }

    @Override
    public String describe() {
        return rdd.toString();
    }

    @Override
    public int partitions(Storage storage) {
        return rdd.getNumPartitions();
    }

    @Override
    public Scan open(int partitions, JobScope job) {
        List<Scan.Placed> splits = IntStream.range(0, partitions)
                .mapToObj(index -> new Scan.Placed(index, new Piece(rdd, index)))
                .toList();
        return () -> splits;
    }
}
