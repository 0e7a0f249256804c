package dev.windrow.behaviour;

import dev.windrow.Context;
import dev.windrow.internal.engine.Switches;
import dev.windrow.internal.engine.embedded.EmbeddedEngine;
import dev.windrow.internal.spark.driver.SubmitDetector;
import java.io.File;

/** The engine that this run of the suite is for: one shared Spark if {@code spark.master} is set, else the embedded one. */
public final class Engines {
    static {
        if (!isEmbedded()) {
            // Executors take everything from the tests' class path, but Spark insists on a home with this folder.
            System.setProperty("spark.executor.extraClassPath", System.getProperty("java.class.path"));
            new File(System.getenv("SPARK_HOME"), "jars").mkdirs();
        }
    }

    private Engines() {}

    public static Context.Builder builder() {
        return builder(Switches.USUAL);
    }

    public static Context.Builder builder(Switches switches) {
        return Context.builder().engine(isEmbedded() ? new EmbeddedEngine(switches) : SubmitDetector.engine(switches));
    }

    public static boolean isEmbedded() {
        return System.getProperty("spark.master") == null;
    }
}
