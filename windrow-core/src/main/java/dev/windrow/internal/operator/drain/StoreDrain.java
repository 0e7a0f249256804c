package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** Keeps each unit's rows as the part with the unit's index, so that they can be read again as they were. */
public record StoreDrain(RowShape shape) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        return new UnkeyedWriter(shape, site, worker) {
            private int part;

            @Override
            public void unit(int index, Unit unit, Feed.Reader reader) {
                part = index;
                reader.read(unit.work());
            }

            @Override
            public void endRow(Key key, @Nullable Object keyObject) {
                blocks.endRow(part);
            }
        };
    }
}
