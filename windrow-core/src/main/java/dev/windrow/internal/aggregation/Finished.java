package dev.windrow.internal.aggregation;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import org.jspecify.annotations.Nullable;

/** Applies a function to the result. A template for {@code ClassCopies}. */
final class Finished extends Forwarding {
    private final Fn<Object, ?> resultFn;

    Finished(Fn<Object, ?> resultFn, Accumulators inner) {
        super(inner);
        this.resultFn = resultFn;
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        inner.start(slot, value);
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        inner.add(slot, value);
    }

    @Override
    public @Nullable Object finish(int slot) throws Exception {
        return resultFn.apply(Casts.as(inner.finish(slot)));
    }
}
