package dev.windrow.internal.operator.feed;

import dev.windrow.Fn;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Hands each partition to a function as an iterator. Its work is the batch of the partition's units. */
public record PartitionsFeed(Feed input, Fn<?, ? extends @Nullable Iterator<?>> function, CallSite site)
        implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        Handover handover = new Handover(worker);
        Reader reader = input.open(handover, worker);
        return work -> {
            try (Handover.Rows rows = handover.start(((Work.Batch) work).works(), reader)) {
                Iterator<?> results = function.apply(Casts.as(rows));
                if (results == null) {
                    throw new Failure("The function returned null. Return an empty iterator for no rows.");
                }
                while (results.hasNext()) {
                    worker.checkCancelled();
                    out.accept(null, results.next());
                }
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            }
        };
    }
}
