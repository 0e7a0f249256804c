package dev.windrow.internal.operator.feed;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.TaskResult;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;

/** Reads the splits of a source. */
public record SourceFeed(CallSite site) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        return work -> {
            if (work instanceof Work.FromSplit from) {
                try {
                    worker.addRowsIn(from.split()
                            .read(
                                    out,
                                    worker,
                                    note -> worker.addReceipt(
                                            new TaskResult.Receipt(from.source(), from.index(), note))));
                } catch (Throwable e) {
                    throw Failure.of(e).at(site);
                }
            }
        };
    }
}
