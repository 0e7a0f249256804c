package dev.windrow.internal.operator.drain;

import dev.windrow.internal.memory.BlockWriter;
import dev.windrow.internal.operator.feed.ExchangeFeed;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.EncodedRow;
import dev.windrow.internal.operator.row.EncodedSink;
import dev.windrow.internal.operator.sort.RangeBounds;
import dev.windrow.internal.operator.task.Program;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;

/** The middle of a sort: it sends stored rows to their ranges without decoding them. */
public record RangeProgram(RangeBounds bounds) implements Program {
    @Override
    public Pipeline open(Worker worker) {
        Mover mover =
                new Mover(new RangeBounds.Finder(bounds, worker.newCoder()), EncodedRow.of(worker), worker.blocks());
        Feed.Reader reader = ExchangeFeed.segments(mover, worker);
        return task -> {
            for (Unit unit : task.units()) {
                unit.work().forEachPart(part -> {
                    mover.unit = part.part();
                    mover.position = part.fromRow();
                    reader.read(part);
                });
            }
            return null;
        };
    }

    private static final class Mover implements EncodedSink {
        private final RangeBounds.Finder finder;
        private final EncodedRow row;
        private final BlockWriter blocks;
        private int unit;
        private long position;

        Mover(RangeBounds.Finder finder, EncodedRow row, BlockWriter blocks) {
            this.finder = finder;
            this.row = row;
            this.blocks = blocks;
        }

        @Override
        public void acceptEncoded(byte[] bytes, int offset, int length, int rows) {
            for (int next = offset; next < offset + length; ) {
                next = row.parse(bytes, next);
                row.copy(blocks.buffer());
                blocks.endRow(finder.range(row, unit, position++));
            }
        }
    }
}
