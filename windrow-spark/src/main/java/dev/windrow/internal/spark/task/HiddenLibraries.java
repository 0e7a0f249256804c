package dev.windrow.internal.spark.task;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** Spark's copies of our libraries come first, and a module that needs a later one must adapt before it is used. */
public final class HiddenLibraries {
    private static final String ICEBERG = "dev.windrow.internal.iceberg.catalog.OlderAvro";

    /** Looking for a class that is not there goes through every jar. */
    private static final Set<ClassLoader> ADAPTED = Collections.newSetFromMap(new WeakHashMap<>());

    private HiddenLibraries() {}

    /** The driver and the executors call it before any of a job runs or is rebuilt. Only the first call does work. */
    public static synchronized void adapt(ClassLoader loader) {
        try {
            if (ADAPTED.add(loader)) {
                Class.forName(ICEBERG, true, loader);
            }
        } catch (ClassNotFoundException e) {
            // The application does not have that module.
        }
    }
}
