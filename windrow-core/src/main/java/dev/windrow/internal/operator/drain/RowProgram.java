package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.task.Program;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;

/** The usual stage: a feed whose rows go to a drain. */
public record RowProgram(Feed feed, Drain drain, CallSite site) implements Program {
    @Override
    public Pipeline open(Worker worker) throws Exception {
        Drain.Writer writer = drain.open(site, worker);
        Feed.Reader reader = feed.open(writer.rows(), worker);
        return task -> {
            int index = task.firstUnit();
            for (Unit unit : task.units()) {
                worker.checkCancelled();
                writer.unit(index++, unit, reader);
                worker.endUnit(unit);
            }
            return writer.endTask();
        };
    }
}
