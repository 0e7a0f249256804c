package dev.windrow.internal.operator.task;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a stage does with its units. It holds no state, and travels to wherever the workers are. */
public interface Program extends Serializable {
    /** One worker's operators, which it uses for task after task. */
    @FunctionalInterface
    interface Pipeline {
        /** Returns what the driver needs from the task, besides its blocks. */
        @Nullable
        Serializable run(Task task) throws Exception;
    }

    Pipeline open(Worker worker) throws Exception;
}
