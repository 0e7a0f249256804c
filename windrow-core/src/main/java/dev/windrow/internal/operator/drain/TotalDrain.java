package dev.windrow.internal.operator.drain;

import dev.windrow.internal.aggregation.Accumulators;
import dev.windrow.internal.aggregation.Aggregation;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.operator.task.Worker;

/**
 * Aggregates all of a task's values, and returns the encoded partial result, or null if there were none. The driver
 * holds every task's return value at once, so a large result goes to a part, where it can spill, and that part's number
 * is returned.
 */
public record TotalDrain(Aggregation aggregation) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        Accumulators state = aggregation.accumulators(worker.newCoder(), worker.hot());
        state.grow(1);
        return ClassCopies.create(worker.hot(), Writer.class, TotalWriter.class, state, site, worker);
    }
}
