package dev.windrow.internal.spark.blocks;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Product2;

/** Where a task finds the chunks of an exchange. */
public sealed interface ChunkSource extends Serializable {
    /** The chunks of a window, in any order. They must all be taken, and none changed. */
    Iterator<byte[]> fetch(Window window, TaskContext task);

    /** The files of a shuffle. */
    record Shuffled(ShuffleDependency<?, ?, ?> shuffle) implements ChunkSource {
        /** Lets Spark read a map output's neighbouring blocks as one, where its settings allow that. */
        private static final String IN_BATCHES = "__fetch_continuous_blocks_in_batch_enabled";

        @Override
        @SuppressWarnings("deprecation") // Its successor came with 4.3, and differs only for pipelined shuffles.
        public Iterator<byte[]> fetch(Window window, TaskContext task) {
            task.getLocalProperties().setProperty(IN_BATCHES, "true");
            try {
                return Scala.asJava(SparkEnv.get()
                        .shuffleManager()
                        .<Integer, byte[]>getReader(
                                shuffle.shuffleHandle(),
                                window.from(),
                                window.to(),
                                task,
                                task.taskMetrics().createTempShuffleReadMetrics())
                        .read()
                        .map(Product2::_2));
            } finally {
                task.getLocalProperties().remove(IN_BATCHES);
            }
        }
    }

    /** Spark's storage, with a partition for each window. */
    record Cached(WindowRdd rdd) implements ChunkSource {
        @Override
        public Iterator<byte[]> fetch(Window window, TaskContext task) {
            return Scala.asJava(rdd.iterator(new WindowRdd.Slice(window), task));
        }
    }

    /** A broadcast of the whole exchange, which is one window. */
    record Copied(Broadcast<byte[][]> chunks) implements ChunkSource {
        @Override
        public Iterator<byte[]> fetch(Window window, TaskContext task) {
            return Arrays.asList(chunks.value()).iterator();
        }
    }
}
