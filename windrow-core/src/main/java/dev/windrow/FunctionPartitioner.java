package dev.windrow;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import org.jspecify.annotations.Nullable;

/** The partitioner of {@link Keyed#partitionBy(int, Fn)}. Two are equal if they have the same function object. */
record FunctionPartitioner(int numPartitions, Fn<?, ? extends Number> function) implements Partitioner {
    @Override
    public int getPartition(@Nullable Object key) {
        try {
            return Math.toIntExact(function.apply(Casts.as(key)).longValue());
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }

    @Override
    public String toString() {
        return "function into " + numPartitions;
    }
}
