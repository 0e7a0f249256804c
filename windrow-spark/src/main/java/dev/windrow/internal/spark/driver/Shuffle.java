package dev.windrow.internal.spark.driver;

import dev.windrow.internal.base.Threads;
import dev.windrow.internal.memory.PartSizes;
import dev.windrow.internal.spark.blocks.ChunkSource;
import dev.windrow.internal.spark.blocks.Digest;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.blocks.Window;
import dev.windrow.internal.spark.blocks.WindowRdd;
import dev.windrow.internal.stage.UnitInput;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.spark.MapOutputTracker;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * An exchange that a stage has written. Its files stay for as long as the planner wants it or any shuffle that was
 * made from it, since Spark computes what an executor's death loses from them.
 */
final class Shuffle {
    /** A cache is cut finely enough for each slot to have several partitions, unless they would be smaller than this. */
    private static final long LEAST_CACHED_BYTES = 64 * 1024;

    final ShuffleDependency<?, ?, ?> dependency;

    /** The bits of its digests that must be the same when lost rows are computed again. */
    final long compared;

    private final Cluster cluster;
    private final PartSizes sizes;
    private final long[] digests;
    private final List<Shuffle> parents;
    private final AtomicInteger holders = new AtomicInteger(1);
    private @Nullable Cache cache;
    private @Nullable Broadcast<byte[][]> copy;

    /** Its rows in Spark's storage. */
    record Cache(WindowRdd rdd, List<Window> windows) {}

    Shuffle(
            Cluster cluster,
            ShuffleDependency<?, ?, ?> dependency,
            PartSizes sizes,
            long[] digests,
            long compared,
            Collection<Shuffle> parents) {
        this.cluster = cluster;
        this.dependency = dependency;
        this.sizes = sizes;
        this.digests = digests;
        this.compared = compared;
        this.parents = List.copyOf(parents);
        parents.forEach(Shuffle::hold);
    }

    List<Window> windows(BitSet parts) {
        return windows(parts, false);
    }

    /** Tasks that each read a slice of one part must all find its rows in one order. */
    List<Window> windows(BitSet parts, boolean sliced) {
        return Window.cut(sizes, digests, parts, cluster.windowBytes(), sliced ? Digest.EXACT : compared);
    }

    boolean isSlice(UnitInput.FromPart part) {
        return part.toRow() - part.fromRow() < sizes.rows(part.part());
    }

    List<Window> allWindows(long mostBytes) {
        BitSet all = new BitSet();
        all.set(0, sizes.parts());
        return Window.cut(sizes, digests, all, mostBytes, compared);
    }

    /** The hosts that have much of a part. */
    List<String> hosts(int part) {
        MapOutputTracker tracker = cluster.spark.env().mapOutputTracker();
        return List.copyOf(Scala.list(tracker, "getPreferredLocationsForShuffle", dependency, part));
    }

    /** Has the first task that reads each window keep it in memory or, failing that, on disk. */
    synchronized void keep() {
        long even = Math.max(LEAST_CACHED_BYTES, sizes.totalBytes() / 4 / cluster.parallelism());
        List<Window> windows = allWindows(Math.min(even, cluster.windowBytes()));
        WindowRdd rdd = new WindowRdd(cluster.spark, dependency, windows);
        rdd.setName(dependency.rdd().creationSite().shortForm()).persist(StorageLevel.MEMORY_AND_DISK());
        cache = new Cache(rdd, windows);
    }

    synchronized @Nullable Cache cache() {
        return cache;
    }

    /**
     * Whether a copy for each executor must be spread by a broadcast, which makes the stage wait for the driver. With no
     * more executors than writers, fetching the files has each writer's host send about one copy at most. A cache's
     * broadcast serves later jobs too.
     */
    boolean needsBroadcast() {
        return cache() != null || cluster.executors() > dependency.rdd().getNumPartitions();
    }

    /** All its chunks as a broadcast, which is made on first use. */
    ChunkSource copied(Function<Window, List<byte[]>> fetch) {
        Broadcast<byte[][]> known;
        synchronized (this) {
            known = copy;
        }
        if (known == null) {
            known = cluster.spark.broadcast(
                    fetch.apply(allWindows(Long.MAX_VALUE).get(0)).toArray(byte[][]::new), Scala.anyTag());
            synchronized (this) {
                copy = known;
            }
        }
        return new ChunkSource.Copied(known);
    }

    void hold() {
        holders.incrementAndGet();
    }

    /** The planner is done with it. What executors hold of it in memory goes now. */
    void release() {
        tidy(cluster.spark, this::unpersist);
        Deque<Shuffle> dropped = new ArrayDeque<>(List.of(this));
        while (!dropped.isEmpty()) {
            Shuffle next = dropped.pop();
            if (next.holders.decrementAndGet() == 0) {
                deleteFiles(cluster.spark, next.dependency);
                dropped.addAll(next.parents);
            }
        }
    }

    private synchronized void unpersist() {
        if (cache != null) {
            cache.rdd().unpersist(false);
        }
        if (copy != null) {
            copy.unpersist(false);
        }
    }

    /** Left to itself, Spark would wait until the driver happened to collect its garbage. */
    static void deleteFiles(SparkContext spark, ShuffleDependency<?, ?, ?> dependency) {
        if (spark.cleaner().isDefined()) {
            tidy(spark, () -> spark.cleaner().get().doCleanupShuffle(dependency.shuffleId(), false));
        }
    }

    /** A stopped Spark has freed everything itself, and a pending interrupt would fail the message to a running one. */
    private static void tidy(SparkContext spark, Runnable cleanup) {
        if (!spark.isStopped()) {
            Threads.uninterrupted(cleanup);
        }
    }
}
