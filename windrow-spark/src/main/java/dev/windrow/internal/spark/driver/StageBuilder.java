package dev.windrow.internal.spark.driver;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.spark.blocks.ChunkSource;
import dev.windrow.internal.spark.blocks.Digest;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.blocks.Window;
import dev.windrow.internal.spark.storage.BlockHosts;
import dev.windrow.internal.spark.task.RddSource;
import dev.windrow.internal.spark.task.SerializedValue;
import dev.windrow.internal.spark.task.StagePartition;
import dev.windrow.internal.spark.task.StageRdd;
import dev.windrow.internal.spark.task.StageRdd.Inputs;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageSink;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.UnitInput;
import dev.windrow.internal.storage.Storage.ByteRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** Makes the RDD of one stage, whose dependencies are what the work of its tasks names. */
final class StageBuilder {
    private final Cluster cluster;
    private final Function<Exchange, Shuffle> shuffles;
    private final BlockHosts blocks;
    private final Map<Exchange, Shuffle> read = new LinkedHashMap<>();
    private final Map<Long, ChunkSource> sources = new HashMap<>();
    private final Map<Long, List<Window>> copiedWindows = new HashMap<>();
    private final Map<Integer, RDD<?>> rdds = new HashMap<>();
    private final List<Dependency<?>> dependencies = new ArrayList<>();
    private final Map<RDD<?>, Narrow> narrow = new HashMap<>();
    private final List<StagePartition> assignments = new ArrayList<>();

    StageBuilder(Cluster cluster, Function<Exchange, Shuffle> shuffles) {
        this.cluster = cluster;
        this.shuffles = shuffles;
        this.blocks = new BlockHosts(cluster.spark.hadoopConfiguration());
    }

    /** Every executor reads this exchange whole, perhaps by way of the driver. Call it before {@link #assign}. */
    void copy(Exchange exchange, Function<Window, List<byte[]>> toDriver) {
        Shuffle shuffle = shuffles.apply(exchange);
        copiedWindows.put(exchange.id(), shuffle.allWindows(Long.MAX_VALUE));
        if (shuffle.needsBroadcast()) {
            sources.put(exchange.id(), shuffle.copied(toDriver));
        } else {
            readFiles(exchange, shuffle);
        }
    }

    private void readFiles(Exchange exchange, Shuffle shuffle) {
        if (read.putIfAbsent(exchange, shuffle) == null) {
            sources.put(exchange.id(), new ChunkSource.Shuffled(shuffle.dependency));
            dependencies.add(shuffle.dependency);
        }
    }

    /** Adds a Spark task. */
    void assign(List<Task> tasks) {
        Needs needs = new Needs();
        List<Task> shipped = new ArrayList<>();
        for (Task task : tasks) {
            shipped.add(new Task(
                    task.firstUnit(),
                    task.units().stream()
                            .map(unit -> unit.with(unit.input().mapLeaves(needs::note)))
                            .toList()));
        }
        Map<Long, List<Window>> windows = new HashMap<>(copiedWindows);
        needs.parts.forEach((exchange, parts) ->
                windows.put(exchange.id(), windows(exchange, parts, needs.sliced.contains(exchange))));
        assignments.add(new StagePartition(
                assignments.size(), cluster.serialized(shipped), windows, needs.rddPartitions, needs.hosts()));
    }

    private List<Window> windows(Exchange exchange, BitSet parts, boolean sliced) {
        Shuffle shuffle = shuffles.apply(exchange);
        Shuffle.Cache cache = shuffle.cache();
        if (cache == null) {
            readFiles(exchange, shuffle);
            return shuffle.windows(parts, sliced);
        }
        read.put(exchange, shuffle);
        sources.put(exchange.id(), new ChunkSource.Cached(cache.rdd()));
        List<Window> windows = parts.stream()
                .mapToObj(part -> Window.holding(cache.windows(), part))
                .distinct()
                .toList();
        windows.forEach(window -> dependOn(cache.rdd(), window.index()));
        return windows;
    }

    private void dependOn(RDD<?> parent, int partition) {
        narrow.computeIfAbsent(parent, Narrow::new)
                .parents
                .computeIfAbsent(assignments.size(), unused -> new ArrayList<>())
                .add(partition);
    }

    /** The shuffles from which a lost task would be computed again. */
    Collection<Shuffle> parents() {
        return read.values();
    }

    /** What must be the same of the stage's output when a lost task runs again. Call it after {@link #assign}. */
    long compared(Stage stage) {
        StageSink drain = stage.program() instanceof Stage.Program.Rows rows ? rows.sink() : null;
        if (drain instanceof StageSink.Combine) {
            // An executor with other memory may make more or fewer partial results.
            return Digest.NOTHING;
        }
        // A key goes to its part wherever it came, so an input of no fixed order need not fail the job.
        boolean unordered = rdds.values().stream()
                        .anyMatch(rdd -> !rdd.outputDeterministicLevel().equals(DeterministicLevel.DETERMINATE()))
                || read.values().stream().anyMatch(shuffle -> shuffle.compared == Digest.ANY_ORDER);
        return unordered && drain instanceof StageSink.Shuffle ? Digest.ANY_ORDER : Digest.EXACT;
    }

    <T> StageRdd<T> build(Stage stage, SerializedValue<Stage> shipped) {
        dependencies.addAll(narrow.values());
        StageRdd<T> rdd = new StageRdd<>(
                cluster.spark,
                dependencies,
                stage,
                shipped,
                cluster.setup(),
                new Inputs(sources, rdds),
                compared(stage) == Digest.ANY_ORDER,
                assignments);
        rdd.setName(stage.site().toString());
        return rdd;
    }

    /** What one Spark task reads. */
    private final class Needs {
        final Map<Exchange, BitSet> parts = new LinkedHashMap<>();
        final Map<Integer, Map<Integer, Partition>> rddPartitions = new HashMap<>();
        final Set<Exchange> sliced = new HashSet<>();
        private final List<ByteRange> stored = new ArrayList<>();
        private final Coder coder = cluster.codecs.newCoder();

        /** Returns the work as it travels. */
        UnitInput note(UnitInput leaf) {
            if (leaf instanceof UnitInput.FromPart part) {
                if (!copiedWindows.containsKey(part.exchange().id())) {
                    parts.computeIfAbsent(part.exchange(), unused -> new BitSet())
                            .set(part.part());
                }
                Shuffle shuffle = shuffles.apply(part.exchange());
                if (shuffle.compared == Digest.NOTHING) {
                    return new UnitInput.FromPart(part.exchange(), part.part(), 0, Long.MAX_VALUE);
                }
                if (shuffle.isSlice(part)) {
                    sliced.add(part.exchange());
                }
                return part;
            }
            UnitInput.FromSplit from = (UnitInput.FromSplit) leaf;
            stored.addAll(from.split().byteRanges());
            if (from.split() instanceof RddSource.Piece piece) {
                RDD<?> rdd = piece.rdd();
                rdds.put(rdd.id(), rdd);
                rddPartitions
                        .computeIfAbsent(rdd.id(), unused -> new HashMap<>())
                        .put(piece.index(), rdd.partitions()[piece.index()]);
                dependOn(rdd, piece.index());
            }
            return new UnitInput.FromSplit(
                    from.source(), from.index(), from.split().packed(coder));
        }

        /** With none, Spark goes by the narrow dependencies, so a task follows its cache. */
        List<String> hosts() {
            List<String> storing = blocks.of(stored);
            if (!storing.isEmpty()) {
                return storing;
            }
            return parts.entrySet().stream()
                    .findFirst()
                    .filter(first -> shuffles.apply(first.getKey()).cache() == null)
                    .map(first -> shuffles.apply(first.getKey())
                            .hosts(first.getValue().nextSetBit(0)))
                    .orElse(List.of());
        }
    }

    private static final class Narrow extends NarrowDependency<Object> implements Scala.OlderDependency {
        /** Only the scheduler asks. */
        final transient Map<Integer, List<Integer>> parents = new HashMap<>();

        Narrow(RDD<?> parent) {
            super(Casts.as(parent));
        }

        @Override
        public Seq<Object> getParents(int partition) {
            return Scala.seq(parents.getOrDefault(partition, List.of()));
        }
    }
}
