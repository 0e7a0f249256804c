package dev.windrow.internal.engine;

import dev.windrow.Fn0;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.memory.PartSizes;
import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.memory.SpillDirectory;
import dev.windrow.internal.stage.Exchange;
import dev.windrow.internal.stage.Stage;
import dev.windrow.internal.stage.StageProgress;
import dev.windrow.internal.stage.Task;
import dev.windrow.internal.stage.TaskResult;
import dev.windrow.internal.storage.Storage;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One context's use of an engine. Several jobs may call it at once. */
public interface Session extends AutoCloseable {
    Storage storage();

    /** Whether each task runs once, in this JVM, on the objects that it was given. */
    default boolean runsTasksOnce() {
        return false;
    }

    /** A local place that the driver and all workers can reach, if there is one. */
    default @Nullable SpillDirectory sharedDisk() {
        return null;
    }

    /** How many tasks can run at once. */
    int parallelism();

    /** How many of one job's stages to run side by side, if so many are ready. */
    default int concurrentStages() {
        // Where each stage keeps every thread busy, a second would only halve the first one's memory.
        return 1;
    }

    /** Into how many shares to cut a stage's remaining work for each task; see {@link Task#cut}. */
    int shares();

    /** The memory budget of a JVM that runs workers. */
    long memory();

    /**
     * Runs the tasks, at least one, and waits. When it returns or throws, no worker of the stage is running.
     * Interrupting the caller stops them.
     *
     * @throws Failure if a task fails
     */
    StageResult run(Stage stage, List<Task> tasks, Watcher watcher);

    /** Fails if a job's code could not be sent to the workers, so that no stage runs in vain. */
    default void checkTravels(Supplier<?> code) {}

    /** Reads a part on the driver. */
    Segments read(Exchange exchange, int part);

    /** Says that the exchange is a cache's, and will be read by later jobs. */
    default void keep(Exchange exchange) {}

    /** Says that no later stage will read the exchange. */
    void release(Exchange exchange);

    /** Ships a value to the workers once. The result can travel inside functions. */
    <T extends @Nullable Object> Fn0<T> broadcast(T value);

    /** Stops running jobs and frees everything. */
    @Override
    void close();

    /** Follows a running stage. It is called by the thread that waits for the stage, so it needs none of its own. */
    @FunctionalInterface
    interface Watcher {
        /** About how often an engine calls. */
        long PERIOD_MILLIS = 200;

        /** The failure of a stage whose waiting thread was interrupted. */
        static Failure interrupted(InterruptedException cause) {
            return new Failure("The job was cancelled, because the thread that ran it was interrupted.", cause);
        }

        /** What this throws stops the stage. */
        void tell(StageProgress soFar);
    }

    /**
     * What a stage gave.
     *
     * @param tasks one attempt's result for each task, in order
     * @param sizes of the stage's output, with no parts if it has none
     * @param closingCounters what functions counted while their workers closed
     */
    record StageResult(List<TaskResult> tasks, PartSizes sizes, Map<String, Long> closingCounters) {
        /** What the tasks returned, in order, of those that returned anything. */
        public List<Serializable> values() {
            List<Serializable> values = new ArrayList<>();
            for (TaskResult task : tasks) {
                if (task.value() != null) {
                    values.add(task.value());
                }
            }
            return values;
        }
    }
}
