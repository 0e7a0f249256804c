package dev.windrow.internal.operator.drain;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.operator.feed.Feed;
import dev.windrow.internal.operator.row.Key;
import dev.windrow.internal.operator.row.RowShape;
import dev.windrow.internal.operator.sort.RangeBounds;
import dev.windrow.internal.operator.sort.RowSampler;
import dev.windrow.internal.operator.task.Unit;
import dev.windrow.internal.operator.task.Worker;
import java.io.Serializable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Stores rows as {@link StoreDrain} does, and returns a list of samples of them, at most so many for each unit. */
public record SamplingDrain(RowShape shape, int samplesPerUnit) implements Drain {
    @Override
    public Writer open(CallSite site, Worker worker) {
        RowSampler sampler = new RowSampler(shape, samplesPerUnit, worker);
        return new UnkeyedWriter(shape, site, worker) {
            private ArrayList<RangeBounds.Sample> samples = new ArrayList<>();
            private int part;
            private int rowStart;

            @Override
            public void unit(int index, Unit unit, Feed.Reader reader) {
                part = index;
                rowStart = blocks.buffer().position();
                sampler.begin(index, unit.position());
                reader.read(unit.work());
                sampler.finish(samples);
            }

            @Override
            public void endRow(Key key, @Nullable Object keyObject) {
                sampler.offer(blocks.buffer().array(), rowStart);
                blocks.endRow(part);
                rowStart = blocks.buffer().position();
            }

            @Override
            public Serializable endTask() {
                Serializable taken = samples;
                samples = new ArrayList<>();
                return taken;
            }
        };
    }
}
