package dev.windrow.internal.spark.driver;

import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.engine.EngineProvider;
import dev.windrow.internal.engine.Session;
import dev.windrow.internal.engine.Settings;
import dev.windrow.internal.engine.Switches;
import org.apache.spark.SparkContext;

/** The engine that runs on Spark. */
public record ClusterEngine(SparkContext spark, Switches switches) implements EngineProvider {
    @Override
    public Session open(Settings settings, Codecs codecs) {
        if (spark.isStopped()) {
            throw new IllegalStateException("The Spark context has been stopped. Make the engine from a running one.");
        }
        return new ClusterSession(new Cluster(spark, settings, codecs, switches));
    }
}
