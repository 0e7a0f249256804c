package dev.windrow.internal.spark.task;

/** Spark's copies of our libraries come first, and a module that needs a later one must adapt before it is used. */
public final class HiddenLibraries {
    private static final String ICEBERG = "dev.windrow.internal.iceberg.catalog.OlderAvro";

    private HiddenLibraries() {}

    /** The driver and the executors call it before any of a job runs or is rebuilt. Only the first call does work. */
    public static void adapt(ClassLoader loader) {
        try {
            Class.forName(ICEBERG, true, loader);
        } catch (ClassNotFoundException e) {
            // The application does not have that module.
        }
    }
}
