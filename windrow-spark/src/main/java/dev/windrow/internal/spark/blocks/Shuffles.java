package dev.windrow.internal.spark.blocks;

import java.nio.ByteBuffer;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.rdd.RDD;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import scala.Option;
import scala.Product2;

/** Makes Spark's shuffles of chunks. */
public final class Shuffles {
    private Shuffles() {}

    public static ShuffleDependency<?, ?, ?> of(RDD<Product2<Integer, ByteBuffer>> chunks, int parts) {
        // With fewer partitions Spark would open a file for each, and then copy them all into one.
        int least = chunks.conf().getInt("spark.shuffle.sort.bypassMergeThreshold", 200) + 1;
        return new ShuffleDependency<Integer, ByteBuffer, Object>(
                chunks,
                new ByPart(Math.max(parts, Math.min(least, 1024))),
                new ChunkSerializer(),
                Option.empty(),
                Option.empty(),
                false,
                new ShuffleWriteProcessor(),
                Scala.anyTag(),
                Scala.anyTag(),
                Scala.anyTag());
    }

    private static final class ByPart extends Partitioner {
        private final int parts;

        ByPart(int parts) {
            this.parts = parts;
        }

        @Override
        public int numPartitions() {
            return parts;
        }

        @Override
        public int getPartition(Object part) {
            return (Integer) part;
        }
    }
}
