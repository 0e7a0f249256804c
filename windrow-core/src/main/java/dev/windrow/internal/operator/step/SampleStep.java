package dev.windrow.internal.operator.step;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** Keeps each row by a draw that depends only on the seed and the row's place in the input. */
public record SampleStep(double fraction, long seed) implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        return new DrawingSink(seed) {
            @Override
            public void accept(@Nullable Object key, @Nullable Object value) {
                if (draw() < fraction) {
                    next.accept(key, value);
                }
            }
        };
    }

    @Override
    public Effect effect() {
        return Effect.KEEPS_KEY;
    }

    @Override
    public boolean atMostOne() {
        return true;
    }

    @Override
    public boolean dependsOnPosition() {
        return true;
    }
}
