package dev.windrow.internal.operator.join;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.group.Grouper;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Work;
import dev.windrow.internal.operator.task.Worker;
import java.util.List;

/**
 * Joins two inputs whose units hold the same keys: it radix-sorts each side by key hash and merges them or, if they are
 * {@code pulled}, merges the sorted runs that they have. The left values of a key are streamed, and its right values
 * are buffered where they can spill.
 *
 * <p>Its work is a batch of the left and the right work, numbered with the results that the unit is to give. A hot
 * part is several units, each with a slice of one side, so only one of them may give the other side's unmatched rows.
 */
public record JoinFeed(
        Feed left, RowShape leftShape, Feed right, RowShape rightShape, boolean pulled, Joiner joiner, CallSite site)
        implements Feed {
    public static final int MATCHED = 1;
    public static final int LEFT_ONLY = 2;
    public static final int RIGHT_ONLY = 4;
    public static final int EVERYTHING = MATCHED | LEFT_ONLY | RIGHT_ONLY;

    public static Work work(int results, Work left, Work right) {
        return new Work.Numbered(results, new Work.Batch(List.of(left, right)));
    }

    @Override
    public Reader open(RowSink out, Worker worker) {
        Grouper lefts = Grouper.open(left, leftShape, pulled, site, worker);
        Grouper rights = Grouper.open(right, rightShape, pulled, site, worker);
        Merger merger = Merger.create(joiner, out, site, worker);
        return work -> {
            if (!(work instanceof Work.Numbered numbered)) {
                return;
            }
            List<Work> sides = ((Work.Batch) numbered.work()).works();
            try {
                merger.merge(lefts.read(sides.get(0)), rights.read(sides.get(1)), (int) numbered.number());
            } catch (Throwable e) {
                throw Failure.of(e).at(site);
            } finally {
                lefts.clear();
                rights.clear();
            }
        };
    }
}
