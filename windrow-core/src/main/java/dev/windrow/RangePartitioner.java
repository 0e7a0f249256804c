package dev.windrow;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Checks;
import dev.windrow.internal.operator.sort.KeyRanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts ranges of keys, in natural order, into partitions of about equal numbers of rows. A key is never split, so with
 * few distinct keys some partitions are empty. The bounds come from a uniform sample of the rows, which one extra
 * job takes at first use; they are then fixed. Two are equal if made from the same {@link Keyed} with the same
 * count and direction.
 */
public final class RangePartitioner<K extends @Nullable Object> implements Partitioner {
    private final KeyRanges ranges;
    private final boolean ascending;

    private RangePartitioner(KeyRanges ranges, boolean ascending) {
        this.ranges = ranges;
        this.ascending = ascending;
    }

    public static <K extends @Nullable Object> RangePartitioner<K> of(int partitions, Keyed<K, ?> keyed) {
        return of(partitions, keyed, true);
    }

    public static <K extends @Nullable Object> RangePartitioner<K> of(
            int partitions, Keyed<K, ?> keyed, boolean ascending) {
        return new RangePartitioner<>(
                Checks.present(keyed, "The data")
                        .ranges(Arguments.partitions(partitions, 1), CallSite.of("RangePartitioner")),
                ascending);
    }

    @Override
    public int numPartitions() {
        return ranges.count();
    }

    @Override
    public int getPartition(@Nullable Object key) {
        int range = ranges.rangeOf(key);
        return ascending ? range : ranges.count() - 1 - range;
    }

    /** The greatest key of each range but the last, in ascending order. */
    public List<K> bounds() {
        return Casts.as(ranges.bounds());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RangePartitioner<?> that && that.ranges == ranges && that.ascending == ascending;
    }

    @Override
    public int hashCode() {
        return 2 * ranges.count() + (ascending ? 0 : 1);
    }

    @Override
    public String toString() {
        return "RangePartitioner(" + ranges.count() + (ascending ? ")" : ", descending)");
    }
}
