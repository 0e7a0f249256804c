package dev.windrow.internal.aggregation;

import dev.windrow.Pred;
import dev.windrow.internal.base.Casts;
import org.jspecify.annotations.Nullable;

/** Aggregates the values that pass a test. A template for {@code ClassCopies}. */
final class Filtered extends Forwarding {
    private final Pred<Object> test;

    Filtered(Pred<Object> test, Accumulators inner) {
        super(inner);
        this.test = test;
    }

    @Override
    public void start(int slot, @Nullable Object value) throws Exception {
        inner.startEmpty(slot);
        add(slot, value);
    }

    @Override
    public void add(int slot, @Nullable Object value) throws Exception {
        if (test.test(Casts.as(value))) {
            inner.add(slot, value);
        }
    }
}
