package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.row.RowEncoder;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.function.Consumer;

/** Produces the rows of a stage's units. A feed is a description that travels; each worker opens its own reader. */
public interface Feed extends Serializable {
    /** Pushes the rows of one unit. It is called again for the next, even if the sink stopped it by throwing. */
    @FunctionalInterface
    interface Reader {
        void read(Work work);
    }

    Reader open(RowSink out, Worker worker);

    /** The same rows as bytes. A feed that has them so already need not decode them. */
    default Reader openEncoded(RowShape shape, EncodedSink out, CallSite site, Worker worker) {
        return open(RowEncoder.create(shape, out.writer(), worker, site), worker);
    }

    /** The most runs that {@link #pull} gives for a unit, or 0 if the rows cannot be had in key order. */
    default int sortedRuns() {
        return 0;
    }

    /** Gives the rows of one unit as runs that are each in key order. */
    default void pull(Work work, Worker worker, Consumer<KeyedRows> runs) {
        throw new IllegalStateException("The feed has no sorted runs");
    }
}
