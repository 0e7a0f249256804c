package dev.windrow.internal.spark.driver;

import dev.windrow.internal.engine.EngineProvider;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.TaskContext;
import org.apache.spark.util.ShutdownHookManager;
import scala.runtime.BoxedUnit;

/** Joins the application's Spark context, or starts it. It then runs until the application stops it, or ends. */
public final class SubmitDetector implements EngineProvider.Detector {
    @Override
    public Optional<EngineProvider> detect() {
        // Spark cannot be used from inside one of its own tasks.
        return TaskContext.get() == null ? Optional.of(engine()) : Optional.empty();
    }

    /** The engine on the Spark that the {@code spark.*} system properties describe. */
    public static EngineProvider engine() {
        // Before a context is started, which takes a cluster's resources.
        SparkVersion.requireSupported();
        return new ClusterEngine(spark());
    }

    private static synchronized SparkContext spark() {
        boolean started = SparkContext$.MODULE$.getActive().isDefined();
        SparkContext spark = SparkContext.getOrCreate();
        if (!started) {
            // Spark's own hook runs after that of a local cluster's executors, which it would then report as lost.
            ShutdownHookManager.addShutdownHook(ShutdownHookManager.DEFAULT_SHUTDOWN_PRIORITY() + 1, () -> {
                spark.stop();
                return BoxedUnit.UNIT;
            });
        }
        return spark;
    }
}
