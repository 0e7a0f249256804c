package dev.windrow.internal.spark.driver;

import dev.windrow.Fn0;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Threads;
import dev.windrow.internal.codec.serial.ClosureSerializer;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Session.StageResult;
import dev.windrow.internal.engine.Session.Watcher;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.spark.blocks.ExchangeReader;
import dev.windrow.internal.spark.blocks.Window;
import dev.windrow.internal.spark.task.RowsRdd;
import dev.windrow.internal.spark.task.SerializedValue;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.Unit;
import dev.windrow.internal.stage.UnitInput;
import dev.windrow.internal.storage.Storage;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Runs each stage as a job of Spark's, since the plan's choices wait for its sizes. */
public final class ClusterSession implements Session {
    /** Spark shares out its slots, so a stage's last tasks and the start of the next do not leave them idle. */
    private static final int CONCURRENT_STAGES = 8;

    private final Cluster cluster;
    private final Map<Exchange, Shuffle> shuffles = new ConcurrentHashMap<>();
    private final Map<Exchange, ExchangeReader> readers = new ConcurrentHashMap<>();
    private final Set<SparkJob> running = new HashSet<>();
    private boolean closed;

    ClusterSession(Cluster cluster) {
        this.cluster = cluster;
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean runsOn(SparkContext spark) {
        return cluster.spark == spark;
    }

    @Override
    public Storage storage() {
        return cluster.storage;
    }

    @Override
    public int parallelism() {
        return cluster.parallelism();
    }

    @Override
    public int concurrentStages() {
        return CONCURRENT_STAGES;
    }

    @Override
    public int shares() {
        return 2 * parallelism();
    }

    @Override
    public long memory() {
        return cluster.memory();
    }

    @Override
    public StageResult run(Stage stage, List<Task> tasks, Watcher watcher) {
        if (cluster.spark.isStopped()) {
            throw new Failure("The Spark context has been stopped. Stop it only after the last action.");
        }
        return cluster.labelled(stage.site(), stage.steps(), () -> {
            SerializedValue<Stage> shipped = cluster.serialized(stage);
            StageBuilder builder = new StageBuilder(cluster, this::shuffle);
            for (Exchange exchange : stage.copied()) {
                builder.copy(exchange, fetch(exchange)::all);
            }
            List<List<Task>> bundles = Bundles.of(tasks, parallelism());
            bundles.forEach(builder::assign);
            SparkStageRun run = new SparkStageRun(cluster, stage, builder.build(stage, shipped));
            return withJob(job -> {
                job.whileWaiting(() -> watcher.tell(run.progress(bundles)));
                Exchange output = stage.output();
                if (output == null) {
                    return run.forResults(job);
                }
                ShuffleDependency<?, ?, ?> dependency = run.shuffle(output);
                StageResult result = run.forShuffle(job, dependency);

                shuffles.put(
                        output,
                        new Shuffle(
                                cluster,
                                dependency,
                                result.sizes(),
                                run.digests(),
                                builder.compared(stage),
                                builder.parents()));
                return result;
            });
        });
    }

    @Override
    public void checkTravels(Supplier<?> code) {
        byte[] unused = ClosureSerializer.write(code.get(), cluster.codecs);
    }

    private <T> T withJob(Function<SparkJob, T> body) {
        SparkJob job = new SparkJob(cluster);
        synchronized (this) {
            if (closed) {
                throw closedFailure();
            }
            running.add(job);
        }
        try {
            return body.apply(job);
        } finally {
            synchronized (this) {
                running.remove(job);
                notifyAll();
            }
        }
    }

    private Shuffle shuffle(Exchange exchange) {
        Shuffle shuffle = shuffles.get(exchange);
        if (shuffle == null) {
            throw new Failure("The context was closed while its rows were being read.");
        }
        return shuffle;
    }

    private DriverFetch fetch(Exchange exchange) {
        return new DriverFetch(
                cluster,
                shuffle(exchange),
                repair -> withJob(job -> {
                    job.lastValues(repair, (index, chunk) -> {});
                    return job;
                }));
    }

    @Override
    public Segments read(Exchange exchange, int part) {
        DriverFetch fetch = fetch(exchange);
        ExchangeReader reader = readers.computeIfAbsent(exchange, unused -> fetch.newReader());
        return fetch.read(reader, part);
    }

    /** Hands stored rows over to Spark, which deletes them once the RDD is unreachable. */
    public <T extends @Nullable Object> JavaRDD<T> export(List<Unit> units, int partitions, CallSite site) {
        JavaSparkContext spark = new JavaSparkContext(cluster.spark);
        if (units.isEmpty()) {
            return partitions == 0 ? spark.emptyRDD() : spark.parallelize(List.<T>of(), partitions);
        }
        Shuffle shuffle = shuffle(((UnitInput.FromPart) units.get(0).input()).exchange());
        shuffle.hold();
        List<BitSet> parts = Stream.generate(BitSet::new).limit(partitions).toList();
        units.forEach(unit ->
                unit.input().forEachPart(part -> parts.get(unit.partition()).set(part.part())));
        List<List<Window>> windows = parts.stream().map(shuffle::windows).toList();
        return cluster.labelled(
                site,
                List.of(),
                () -> new RowsRdd<T>(cluster.spark, shuffle.dependency, windows, cluster.setup()).toJavaRDD());
    }

    @Override
    public void keep(Exchange exchange) {
        shuffle(exchange).keep();
    }

    @Override
    public void release(Exchange exchange) {
        ExchangeReader reader = readers.remove(exchange);
        if (reader != null) {
            reader.close();
        }
        Shuffle shuffle = shuffles.remove(exchange);
        if (shuffle != null) {
            shuffle.release();
        }
    }

    @Override
    public <T extends @Nullable Object> Fn0<T> broadcast(T value) {
        return cluster.labelled(CallSite.of("broadcast"), List.of(), () -> cluster.broadcast(value));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            running.forEach(job -> job.fail(closedFailure()));
            // A progress listener may close the context, and cannot wait for its own job.
            Threads.awaitUntil(this, () -> running.stream().allMatch(SparkJob::needsThisThread));
        }
        List.copyOf(shuffles.keySet()).forEach(this::release);
    }

    private static Failure closedFailure() {
        return new Failure("The context was closed while the job was running.");
    }
}
