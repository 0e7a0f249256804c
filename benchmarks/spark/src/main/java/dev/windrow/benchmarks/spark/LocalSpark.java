package dev.windrow.benchmarks.spark;

import dev.windrow.benchmarks.job.Trial;
import org.apache.spark.SparkConf;

/** The settings that all Spark engines share. */
final class LocalSpark {
    private static final String LOOPBACK = "127.0.0.1";

    private LocalSpark() {}

    static SparkConf configuration(Trial trial) {
        return new SparkConf()
                .setMaster("local[" + trial.threads() + "]")
                .setAppName(trial.job().title())
                .set("spark.driver.host", LOOPBACK)
                .set("spark.driver.bindAddress", LOOPBACK)
                .set("spark.ui.enabled", "false")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .set("spark.kryoserializer.buffer.max", "1g")
                .set("spark.kryo.referenceTracking", "false")
                .set("spark.kryo.registrator", RecordSerializers.class.getName());
    }
}
