package dev.windrow.internal.spark.blocks;

import dev.windrow.internal.base.Casts;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.jspecify.annotations.Nullable;
import scala.collection.JavaConverters;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/**
 * Scala's types, as Spark's signatures want them, for Scala 2.12 and 2.13 alike. What Spark's source calls a {@code
 * Seq} is {@code collection.Seq} in the one and {@code immutable.Seq} in the other. So a method with one in its
 * signature is called by {@linkplain #call name}, and is overridden along with an interface here, for which the
 * compiler adds the older signature as a bridge.
 */
@SuppressWarnings("deprecation") // The successor of JavaConverters is not in 2.12.
public final class Scala {
    private Scala() {}

    /** What an RDD overrides in 2.12. */
    public interface OlderRdd {
        scala.collection.Seq<Dependency<?>> getDependencies();

        scala.collection.Seq<String> getPreferredLocations(Partition partition);
    }

    /** What a narrow dependency overrides in 2.12. */
    public interface OlderDependency {
        scala.collection.Seq<Object> getParents(int partition);
    }

    /** A tag that does not make Spark choose Kryo, as that of an array would. */
    public static <T extends @Nullable Object> ClassTag<T> anyTag() {
        return Casts.as(ClassTag.AnyRef());
    }

    public static <T> Seq<T> seq(Collection<? extends T> values) {
        return asScala(new ArrayList<T>(values).iterator()).toList();
    }

    public static <T extends @Nullable Object> scala.collection.Iterator<T> asScala(Iterator<T> values) {
        return JavaConverters.asScalaIterator(values);
    }

    public static <T> Iterator<T> asJava(scala.collection.Iterator<T> values) {
        return JavaConverters.asJavaIterator(values);
    }

    /** Calls a method that returns a {@code Seq}. */
    public static <T> List<T> list(Object target, String method, Object... arguments) {
        return JavaConverters.seqAsJavaList(Casts.<scala.collection.Seq<T>>as(call(target, method, arguments)));
    }

    /** Calls the only method of this name that has as many parameters. */
    public static Object call(Object target, String name, Object... arguments) {
        for (Method method : target.getClass().getMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                try {
                    return method.invoke(target, arguments);
                } catch (InvocationTargetException e) {
                    throw raise(Objects.requireNonNull(e.getCause()));
                } catch (IllegalAccessException e) {
                    throw new LinkageError(method.toString(), e);
                }
            }
        }
        throw new NoSuchMethodError(target.getClass().getName() + "." + name);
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
