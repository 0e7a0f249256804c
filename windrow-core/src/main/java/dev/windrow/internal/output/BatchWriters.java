package dev.windrow.internal.output;

import dev.windrow.internal.flow.PendingOutput;
import dev.windrow.internal.kernel.BatchProgram;
import dev.windrow.internal.kernel.LiveBatch;
import org.jspecify.annotations.Nullable;

/** Writers that can take rows as the columns of a batch, so that no row becomes an object. */
public interface BatchWriters extends PendingOutput.Writers {
    /** Serves one worker, for task after task. */
    interface Feed {
        /** Gives the selected rows to a writer that {@link #open} made, unless it throws a {@code Replay}. */
        void write(LiveBatch batch, PendingOutput.TaskWriter writer);
    }

    /** Null if the rows that a program ends in must be built. */
    @Nullable
    Feed feed(BatchProgram program);
}
