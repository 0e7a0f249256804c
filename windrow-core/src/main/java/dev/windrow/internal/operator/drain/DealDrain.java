package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Deals rows to partitions in turn. Units start at evenly spaced partitions, by their position, so a row's partition
 * follows from its place in the input. A partition is {@code slices} parts, each from one stretch of the units.
 */
public record DealDrain(int partitions, int slices, long span) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        return new UnkeyedWriter(RowShape.of(false), site, worker) {
            private int partition;
            private int slice;

            @Override
            public void unit(int index, Unit unit, Feed.Reader reader) {
                partition = Math.floorMod(
                        span > 0 && span < partitions ? unit.position() * partitions / span : unit.position(),
                        partitions);
                slice = (int) Math.max(0, Math.min(slices - 1, (double) unit.position() * slices / (double) span));
                reader.read(unit.work());
            }

            @Override
            public void endRow(Key key, @Nullable Object keyObject) {
                blocks.endRow(partition * slices + slice);
                partition = partition + 1 == partitions ? 0 : partition + 1;
            }
        };
    }
}
