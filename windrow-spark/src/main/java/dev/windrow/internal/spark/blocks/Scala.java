package dev.windrow.internal.spark.blocks;

import dev.windrow.internal.base.Casts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Scala's types, as Spark's signatures want them. */
public final class Scala {
    private Scala() {}

    /** A tag that does not make Spark choose Kryo, as that of an array would. */
    public static <T extends @Nullable Object> ClassTag<T> anyTag() {
        return Casts.as(ClassTag.AnyRef());
    }

    public static <T> Seq<T> seq(Collection<? extends T> values) {
        return CollectionConverters.asScala(new ArrayList<T>(values)).toList();
    }

    /** Runs code that finds its task through the thread, as Spark's readers and users' RDDs do. */
    public static <T> T within(TaskContext task, Supplier<T> code) {
        TaskContext outer = TaskContext.get();
        TaskContext$.MODULE$.setTaskContext(task);
        try {
            return code.get();
        } finally {
            TaskContext$.MODULE$.setTaskContext(outer);
        }
    }

    /** Throws a checked exception from a method that Scala declared without one. */
    public static <E extends Throwable> RuntimeException raise(Throwable thrown) throws E {
        throw Casts.<E>as(thrown);
    }
}
