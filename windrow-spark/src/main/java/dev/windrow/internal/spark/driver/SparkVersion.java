package dev.windrow.internal.spark.driver;

import dev.windrow.internal.base.Failure;
import org.apache.spark.package$;

/** Refuses a Spark whose internal interfaces may differ, before one of its tasks would fail to link. */
final class SparkVersion {
    /** Vendors add to the end, as in 3.5.1-amzn-0. */
    private static final String SUPPORTED = "(3\\.5|4\\.\\d+)(\\D.*)?";

    private SparkVersion() {}

    static void requireSupported() {
        requireSupported(package$.MODULE$.SPARK_VERSION());
    }

    static void requireSupported(String version) {
        if (!version.matches(SUPPORTED)) {
            throw new Failure("This is Spark " + version + ", and Windrow runs on Spark 3.5 and 4.x. Submit the job to"
                    + " one of those, or run it in one JVM, with no spark-submit and no --spark.");
        }
    }
}
