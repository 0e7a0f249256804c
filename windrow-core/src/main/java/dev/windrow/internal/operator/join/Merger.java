package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.group.Groups;
import dev.windrow.internal.operator.task.Worker;

/** Joins two streams of groups that are in the same key order. */
interface Merger {
    /** Gives the kinds of result that are set in {@code results}, as {@link JoinFeed} names them. */
    void merge(Groups left, Groups right, int results);

    static Merger create(Joiner joiner, RowSink out, CallSite site, Worker worker) {
        return ClassCopies.create(
                worker.hot(), Merger.class, MergeLoops.class, joiner.kind(), joiner.open(out, site, worker), worker);
    }
}
