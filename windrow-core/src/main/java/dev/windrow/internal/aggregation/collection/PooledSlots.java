package dev.windrow.internal.aggregation.collection;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.codec.Coder;
import org.jspecify.annotations.Nullable;

/** Accumulators whose slots share their arrays, and so are weighed all together. */
abstract class PooledSlots implements Accumulators {
    final Coder coder;

    private @Nullable Meter meter;
    private long metered;

    PooledSlots(Coder coder) {
        this.coder = coder;
    }

    /** The heap that the slots' contents need. */
    abstract long weight();

    /** Empties all slots. */
    abstract void clearAll();

    /** Whether a table holds the slots, and makes room by writing them as partial results. */
    final boolean isWeighed() {
        return meter != null;
    }

    /** Puts on the meter what the slots have grown by. */
    final void weigh() {
        long weight = weight();
        if (meter != null && weight > metered) {
            charge(meter, weight - metered);
            metered = weight;
        }
    }

    void charge(Meter shared, long growth) {
        shared.add(growth);
    }

    @Override
    public final void weighOn(Meter shared) {
        meter = shared;
    }

    @Override
    public final void clear(int slots) {
        clearAll();
        metered = 0;
    }
}
