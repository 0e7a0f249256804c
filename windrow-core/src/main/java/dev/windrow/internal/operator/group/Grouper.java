package dev.windrow.internal.operator.group;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.KeyedRows;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.sort.RowSorter;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.ArrayList;
import java.util.List;

/** Turns each unit of a feed into groups, on one worker. */
public interface Grouper {
    Groups read(Work work);

    /** Frees what the latest unit holds. */
    default void clear() {}

    /** Merges the feed's sorted runs if {@code pulled}, and else sorts its rows as the shape says. */
    static Grouper open(Feed feed, RowShape shape, boolean pulled, CallSite site, Worker worker) {
        if (pulled) {
            return work -> {
                List<KeyedRows> runs = new ArrayList<>();
                feed.pull(work, worker, runs::add);
                return new PulledGroups(runs, worker);
            };
        }
        RowSorter sorter = new RowSorter(shape, worker);
        Feed.Reader reader = feed.openEncoded(shape, sorter, site, worker);
        return new Grouper() {
            @Override
            public Groups read(Work work) {
                reader.read(work);
                return new EncodedGroups(sorter.sorted(), worker);
            }

            @Override
            public void clear() {
                sorter.clear();
            }
        };
    }
}
