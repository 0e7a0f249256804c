package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A function of a key and the stream of its values.
 *
 * @param firstValues if the function only passes on the first so many values, that number; else -1
 * @param dependsOnPosition whether it promises a result that follows from the order of unsorted values
 */
public record GroupFunction(Result result, Binder binder, long firstValues, boolean dependsOnPosition)
        implements Serializable {
    /** What the body returns. */
    public enum Result {
        ONE_VALUE,
        ITERATOR,
        STREAM
    }

    /** One worker's form of the function. The values are never empty, and the body may keep or change them. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(@Nullable Object key, Iterator<@Nullable Object> values) throws Exception;
    }

    /** Makes the body for a worker. */
    @FunctionalInterface
    public interface Binder extends Serializable {
        Body bind(Worker worker);
    }

    /** A function and the line that added it. */
    public record Placed(GroupFunction function, CallSite site) implements Serializable {}

    public static GroupFunction of(Result result, Binder binder) {
        return new GroupFunction(result, binder, -1, false);
    }
}
