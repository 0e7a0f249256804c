package dev.windrow.internal.spark.task;

import dev.windrow.internal.spark.blocks.Scala;
import dev.windrow.internal.stage.Stage;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** A stage as rebuilt on an executor, and what its workers have built there for each other. */
final class StageCopy {
    private final Stage stage;
    private final IdentityHashMap<Object, Object> built = new IdentityHashMap<>();

    private StageCopy(Stage stage) {
        this.stage = stage;
    }

    Stage stage() {
        return stage;
    }

    synchronized <T> T shared(Object owner, Class<T> type, Supplier<T> builder) {
        return type.cast(built.computeIfAbsent(owner, unused -> builder.get()));
    }

    /** Holds the copy that an executor's tasks share. */
    static final class Slot {
        private @Nullable StageCopy shared;

        synchronized StageCopy open(SerializedValue<Stage> serialized, TaskContext task) {
            if (shared != null) {
                return shared;
            }
            int accumulators = accumulators(task);
            StageCopy copy = new StageCopy(serialized.open());
            // One of Spark's accumulators reports only through the task that rebuilt it, so each needs its own.
            if (accumulators(task) == accumulators) {
                shared = copy;
            }
            return copy;
        }

        private static int accumulators(TaskContext task) {
            return Scala.list(task.taskMetrics(), "accumulators").size();
        }
    }
}
