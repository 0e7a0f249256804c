package dev.windrow.internal.operator.step;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.Optional;

/** A step that looks at one row at a time. */
public interface Step extends Serializable {
    /** What a step does to keys, which decides what it can be moved past. */
    enum Effect {
        /** Passes some rows on unchanged. */
        FILTERS,
        KEEPS_KEY,
        SETS_KEY,
        DROPS_KEY
    }

    /** Makes one worker's sink, which blames its failures on {@code site}. */
    RowSink open(RowSink next, CallSite site, Worker worker);

    Effect effect();

    /** Whether each row gives one row or none, at once. */
    default boolean atMostOne() {
        return false;
    }

    /** Whether the result depends on where in the input each row is. */
    default boolean dependsOnPosition() {
        return false;
    }

    /** For a filter on the key alone: a copy that may run earlier, on keys that would never have reached this one. */
    default Optional<Step> earlyCopy() {
        return Optional.empty();
    }
}
