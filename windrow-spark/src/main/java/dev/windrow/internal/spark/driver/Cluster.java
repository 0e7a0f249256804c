package dev.windrow.internal.spark.driver;

import dev.windrow.Codec;
import dev.windrow.Fn0;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.spark.storage.ClusterStorage;
import dev.windrow.internal.spark.task.BroadcastValue;
import dev.windrow.internal.spark.task.ExecutorSetup;
import dev.windrow.internal.spark.task.HiddenLibraries;
import dev.windrow.internal.spark.task.SerializedValue;
import dev.windrow.internal.storage.Stores;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.hadoop.io.WritableUtils;
import org.apache.spark.ExecutorAllocationClient;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A Spark application as one context sees it: how large it is, and what its executors must be told. */
final class Cluster {
    /** Fetches are then large enough to be efficient, and what they bring still dies young. */
    private static final long MOST_WINDOW_BYTES = 32L << 20;

    private static final long LEAST_WINDOW_BYTES = 1 << 20;

    final SparkContext spark;
    final Codecs codecs;
    final ClassLoader loader = SerializedValue.loader();
    final ClusterStorage storage;
    private final UUID id = UUID.randomUUID();
    private final Settings settings;

    private @Nullable SerializedValue<Map<Class<?>, Codec<?>>> registered;
    private @Nullable Broadcast<byte[]> hadoop;

    Cluster(SparkContext spark, Settings settings, Codecs codecs) {
        this.spark = spark;
        this.settings = settings;
        this.codecs = codecs;
        this.storage = new ClusterStorage(new Stores(settings.tempDirectory()), spark::hadoopConfiguration);
        HiddenLibraries.adapt(loader);
    }

    /** Executors may not have arrived yet, so those that were asked for count too. */
    int parallelism() {
        SparkConf conf = spark.conf();
        int asked = conf.getInt("spark.executor.instances", 0) * conf.getInt("spark.executor.cores", 1);
        return Math.max(spark.defaultParallelism(), spark.isLocal() ? 1 : asked);
    }

    /** Spark leaves two fifths of an executor's heap to the application. This takes most of that. */
    long memory() {
        long heap = spark.isLocal() ? Runtime.getRuntime().maxMemory() : (long) spark.executorMemory() << 20;
        return settings.memory() > 0 ? settings.memory() : heap / 4;
    }

    /** How many tasks run at once in one executor, or 0 if that cannot be told yet. */
    private int slots() {
        int executors = spark.schedulerBackend() instanceof ExecutorAllocationClient backend
                ? Scala.list(backend, "getExecutorIds").size()
                : 1;
        return executors == 0
                ? spark.conf().getInt("spark.executor.cores", 0)
                : spark.maxNumConcurrentTasks(spark.resourceProfileManager().defaultResourceProfile()) / executors;
    }

    /** About how many there are, or will be. */
    int executors() {
        return Math.max(1, parallelism() / Math.max(1, slots()));
    }

    long windowBytes() {
        return Math.max(LEAST_WINDOW_BYTES, Math.min(MOST_WINDOW_BYTES, memory() / 8 / Math.max(1, slots())));
    }

    /** Call it after encoding whatever goes with it, so that it names all the classes. */
    synchronized ExecutorSetup setup() {
        if (registered == null) {
            registered = serialized(settings.codecs());
        }
        if (hadoop == null && storage.usedHadoop()) {
            hadoop = spark.broadcast(WritableUtils.toByteArray(spark.hadoopConfiguration()), Scala.anyTag());
        }
        return new ExecutorSetup(
                id,
                registered,
                codecs.classNames(),
                hadoop,
                memory(),
                slots(),
                Objects.toString(settings.tempDirectory(), null),
                settings.keyHash(),
                settings.specializeFrom());
    }

    <T> SerializedValue<T> serialized(T graph) {
        return new SerializedValue<>(graph, codecs, spark);
    }

    <T extends @Nullable Object> Fn0<T> broadcast(T value) {
        return new BroadcastValue<>(value, settings.codecs(), codecs, spark);
    }

    /** The jobs, stages and RDDs that the code makes are shown in Spark's UI under the user's line. */
    <T> T labelled(CallSite site, List<String> steps, Supplier<T> code) {
        String shortForm = org.apache.spark.util.CallSite.SHORT_FORM();
        String longForm = org.apache.spark.util.CallSite.LONG_FORM();
        String outerShort = spark.getLocalProperty(shortForm);
        String outerLong = spark.getLocalProperty(longForm);
        spark.setLocalProperty(shortForm, site.toString());
        spark.setLocalProperty(longForm, String.join("\n", steps));
        try {
            return code.get();
        } finally {
            spark.setLocalProperty(shortForm, outerShort);
            spark.setLocalProperty(longForm, outerLong);
        }
    }
}
