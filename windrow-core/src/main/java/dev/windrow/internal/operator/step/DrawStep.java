package dev.windrow.internal.operator.step;

import dev.windrow.Pair;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import org.jspecify.annotations.Nullable;

/** Pairs each value with a random number that depends only on its place. Those with the k least are a uniform sample. */
public record DrawStep() implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        return new DrawingSink(0) {
            @Override
            public void accept(@Nullable Object key, @Nullable Object value) {
                next.accept(key, new Pair<>(draw(), Casts.as(value)));
            }
        };
    }

    @Override
    public Effect effect() {
        return Effect.KEEPS_KEY;
    }

    @Override
    public boolean dependsOnPosition() {
        return true;
    }
}
