package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A step with state or resources. Each worker has its own instance, which one thread uses at a time.
 *
 * @see Pipe#parallelDo
 */
@FunctionalInterface
public interface DoFn<I extends @Nullable Object, O extends @Nullable Object> extends Serializable {
    /** Called once, before this worker's first input. */
    default void setup() throws Exception {}

    void process(I input, Emitter<O> out) throws Exception;

    /** Called after each unit of work, so usually several times. Emit here whatever was held back. */
    default void finish(Emitter<O> out) throws Exception {}

    /** Called once when the worker is done, also if the job or {@link #setup} failed. */
    default void close() throws Exception {}
}
