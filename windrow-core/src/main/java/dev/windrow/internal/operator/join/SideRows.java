package dev.windrow.internal.operator.join;

import dev.windrow.internal.memory.Segments;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.source.UnitReader;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.UnitInput;

/** The encoded rows that a join's table is loaded from, perhaps more than once. */
interface SideRows {
    long count();

    /** No less than their encoded size. */
    long bytes(Worker worker);

    void read(EncodedSink out, Worker worker);

    /** Parts that an earlier stage wrote. */
    final class Parts implements SideRows {
        private final UnitInput parts;
        private boolean counted;

        Parts(UnitInput parts) {
            this.parts = parts;
        }

        @Override
        public long count() {
            long[] rows = {0};
            parts.forEachPart(part -> rows[0] += part.toRow() - part.fromRow());
            return rows[0];
        }

        /** That of whole parts, though only a slice may be read. */
        @Override
        public long bytes(Worker worker) {
            long[] bytes = {0};
            parts.forEachPart(part -> {
                for (Segments segments = worker.host().read(part.exchange(), part.part()); segments.next(); ) {
                    bytes[0] += segments.length();
                }
            });
            return bytes[0];
        }

        /** The report counts the rows as read once, in however many forms they are loaded. */
        @Override
        public void read(EncodedSink out, Worker worker) {
            UnitReader.segments(out, worker).read(parts);
            worker.addRowsIn(counted ? -count() : 0);
            counted = true;
        }
    }
}
