package dev.windrow.internal.operator.sort;

import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.RangeBounds;
import java.util.ArrayList;
import java.util.List;

/** Finds the ranges of rows that are ordered by key first. Rows with no key all have the same one. */
public final class KeyedRangeFinder {
    private final Bounded[] keys;
    private final int count;
    private final boolean keyed;

    /** A key, how many bounds come before its own, and those. */
    private record Bounded(EncodedRow key, int before, RangeFinder finder) {}

    public KeyedRangeFinder(RangeBounds ranges, Worker worker) {
        List<RangeBounds.Sample> bounds = ranges.bounds();
        List<Bounded> found = new ArrayList<>();
        Coder coder = worker.newCoder();
        EncodedRow next = EncodedRow.of(worker);
        for (int from = 0, to = 0; from < bounds.size(); from = to) {
            EncodedRow key = new EncodedRow(coder, coder, worker.keyHash());
            key.parse(bounds.get(from).row(), 0);
            for (; to < bounds.size(); to++) {
                next.parse(bounds.get(to).row(), 0);
                if (ranges.shape().keyed() && !next.sameKey(key)) {
                    break;
                }
            }
            found.add(new Bounded(
                    key, from, new RangeFinder(new RangeBounds(ranges.shape(), bounds.subList(from, to)), coder)));
        }
        this.keys = found.toArray(new Bounded[0]);
        this.count = bounds.size();
        this.keyed = ranges.shape().keyed();
    }

    public int range(EncodedRow row, int unit, long position) {
        if (!keyed && count > 0) {
            return keys[0].finder().range(row, unit, position);
        }
        int low = 0;
        for (int high = keys.length; low < high; ) {
            int middle = (low + high) >>> 1;
            Bounded bounded = keys[middle];
            int comparison = row.compareKey(bounded.key());
            if (comparison == 0) {
                return bounded.before() + bounded.finder().range(row, unit, position);
            } else if (comparison < 0) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low < keys.length ? keys[low].before() : count;
    }
}
