package dev.windrow.internal.spark.driver;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Settings;
import dev.windrow.spark.SparkEngine;
import org.apache.spark.SparkContext;

/** The engine that runs on Spark. */
public final class ClusterEngine extends SparkEngine implements EngineProvider {
    private final SparkContext spark;

    public ClusterEngine(SparkContext spark) {
        SparkVersion.requireSupported();
        this.spark = spark;
    }

    @Override
    public Session open(Settings settings, Codecs codecs) {
        if (spark.isStopped()) {
            throw new IllegalStateException("The Spark context has been stopped. Make the engine from a running one.");
        }
        return new ClusterSession(new Cluster(spark, settings, codecs));
    }
}
