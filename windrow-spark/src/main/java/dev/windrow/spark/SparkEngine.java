package dev.windrow.spark;

import dev.windrow.Context;
import dev.windrow.Grouped;
import dev.windrow.Keyed;
import dev.windrow.Pipe;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.bridge.Bridge;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.engine.Switches;
import dev.windrow.internal.plan.Node;
import dev.windrow.internal.plan.Operation;
import dev.windrow.internal.planner.Actions;
import dev.windrow.internal.spark.driver.ClusterEngine;
import dev.windrow.internal.spark.driver.ClusterSession;
import dev.windrow.internal.spark.task.RddSource;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Runs a context's jobs inside a Spark application: {@code Context.builder().engine(SparkEngine.of(sc)).build()}.
 * Closing the context cancels its jobs and frees its caches, and leaves Spark running.
 */
public final class SparkEngine implements EngineProvider {
    private final ClusterEngine engine;

    private SparkEngine(ClusterEngine engine) {
        this.engine = engine;
    }

    public static SparkEngine of(JavaSparkContext spark) {
        return new SparkEngine(
                new ClusterEngine(Checks.present(spark, "The Spark context").sc(), Switches.USUAL));
    }

    /**
     * An RDD's rows, with its partitions and order. It is lazy and narrow: the RDD is computed inside the tasks that
     * read it, and its rows are not serialized on the way.
     */
    public static <T extends @Nullable Object> Pipe<T> fromRdd(Context context, JavaRDD<T> rdd) {
        RDD<T> rows = Checks.present(rdd, "The RDD").rdd();
        if (!session(Checks.present(context, "The context")).runsOn(rows.sparkContext())) {
            throw new IllegalArgumentException("The RDD belongs to another Spark context than this context's engine.");
        }
        return Bridge.INSTANCE.pipe(
                context, new Node(new Operation.Read(new RddSource(rows)), List.of(), CallSite.of("fromRdd")));
    }

    /** As {@link #fromRdd}, grouped by the pairs' keys. Spark's partitioner is not kept, since Windrow hashes otherwise. */
    public static <K extends @Nullable Object, V extends @Nullable Object> Grouped<K, V> fromPairRdd(
            Context context, JavaPairRDD<K, V> rdd) {
        return fromRdd(context, Checks.present(rdd, "The RDD").map(pair -> pair))
                .groupBy(pair -> pair._1(), pair -> pair._2());
    }

    /**
     * A pipe's rows, with its partitions and order. This is an action: it runs the job now and leaves the rows on the
     * executors' disks. The RDD may outlive the pipe's context, and what is lost of it is computed again.
     */
    public static <T extends @Nullable Object> JavaRDD<T> toRdd(Pipe<T> pipe) {
        Context context = Bridge.INSTANCE.context(Checks.present(pipe, "The pipe"));
        ClusterSession session = session(context);
        CallSite site = CallSite.of("toRdd");
        return new Actions(Bridge.INSTANCE.environment(context), site)
                .store(Bridge.INSTANCE.node(pipe), (units, partitions) -> session.export(units, partitions, site));
    }

    /** As {@link #toRdd}, with a pair for each value. */
    public static <K extends @Nullable Object, V extends @Nullable Object> JavaPairRDD<K, V> toPairRdd(
            Keyed<K, V> keyed) {
        return toRdd(Checks.present(keyed, "The keyed data").toPipe())
                .mapToPair(pair -> new Tuple2<>(pair.first(), pair.second()));
    }

    /** For {@link Context}'s use only. */
    @Override
    public Session open(Settings settings, Codecs codecs) {
        return engine.open(settings, codecs);
    }

    private static ClusterSession session(Context context) {
        if (Bridge.INSTANCE.environment(context).session() instanceof ClusterSession session) {
            return session;
        }
        throw new IllegalArgumentException(
                "The context does not run on Spark. Build it with Context.builder().engine(SparkEngine.of(sc)).");
    }
}
