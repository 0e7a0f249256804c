package dev.windrow.internal.aggregation;

import dev.windrow.Fn;
import dev.windrow.internal.base.Casts;
import org.jspecify.annotations.Nullable;

/** Aggregates the results of a function. A template for {@code ClassCopies}. */
final class Mapped extends Forwarding {
    private final Fn<Object, ?> valueFn;

    Mapped(Fn<Object, ?> valueFn, Accumulators inner) {
        super(inner);
        this.valueFn = valueFn;
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        inner.start(slot, valueFn.apply(Casts.as(value)));
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        inner.add(slot, valueFn.apply(Casts.as(value)));
    }
}
