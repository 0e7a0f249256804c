package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.feed.ExchangeFeed;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;

/**
 * Joins two inputs whose units hold the same keys, by loading each part of a stored side into a table and streaming
 * the other side past it. The planner has measured that every such part fits. Its work is as for {@link JoinFeed}.
 */
public record HashJoinFeed(Feed streamed, boolean tableIsLeft, Joiner joiner, CallSite site) implements Feed {
    @Override
    public Reader open(RowSink out, Worker worker) {
        JoinTable table = new JoinTable(joiner.kind(), worker);
        RowSink probe = joiner.probe(table, tableIsLeft, out, site, worker);
        Reader reader = worker.hot() && streamed instanceof ExchangeFeed stored
                ? ExchangeFeed.segments(new Lookahead(table, stored.decoder(probe, worker), worker), worker)
                : streamed.open(probe, worker);
        return work -> {
            if (work instanceof Work.Numbered numbered) {
                List<Work> sides = ((Work.Batch) numbered.work()).works();
                try {
                    table.load(sides.get(tableIsLeft ? 0 : 1), worker);
                } catch (RuntimeException e) {
                    throw Failure.of(e).at(site);
                }
                reader.read(sides.get(tableIsLeft ? 1 : 0));
            }
        };
    }
}
