package dev.windrow.internal.spark.blocks;

import java.util.List;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;

/** The chunks of a shuffle, with a partition for each of some windows. A cache is one of these in Spark's storage. */
public final class WindowRdd extends PortableRdd<byte[]> {
    private final ChunkSource source;
    private final transient List<Window> windows;

    record Slice(Window window) implements Partition {
        @Override
        public int index() {
            return window.index();
        }
    }

    public WindowRdd(SparkContext spark, ShuffleDependency<?, ?, ?> shuffle, List<Window> windows) {
        super(spark, List.of(shuffle));
        this.source = new ChunkSource.Shuffled(shuffle);
        this.windows = windows;
    }

    @Override
    public Partition[] getPartitions() {
        return windows.stream().map(Slice::new).toArray(Partition[]::new);
    }

    @Override
    public scala.collection.Iterator<byte[]> compute(Partition partition, TaskContext task) {
        return Scala.asScala(source.fetch(((Slice) partition).window(), task));
    }
}
