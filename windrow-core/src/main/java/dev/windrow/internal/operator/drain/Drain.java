package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Where a stage's rows go. A drain is a description that travels; each worker opens its own writer. */
public interface Drain extends Serializable {
    /** One worker's end of the chain, for task after task. */
    interface Writer {
        RowSink rows();

        /** Has the unit read, which pushes its rows to {@link #rows}. The index is the unit's place in the stage. */
        default void unit(int index, Unit unit, Feed.Reader reader) throws Exception {
            reader.read(unit.work());
        }

        /** Returns what the driver needs from the task. */
        default @Nullable Serializable endTask() throws Exception {
            return null;
        }
    }

    Writer open(CallSite site, Worker worker) throws Exception;
}
