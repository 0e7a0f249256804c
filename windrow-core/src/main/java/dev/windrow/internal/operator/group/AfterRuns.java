package dev.windrow.internal.operator.group;

import dev.windrow.internal.flow.RowSink;
import org.jspecify.annotations.Nullable;

/** Has the values that were gathered from batches go ahead of a row. A template for {@code Specializer}. */
final class AfterRuns implements RowSink {
    private final ValueRuns runs;
    private final RowSink next;

    AfterRuns(ValueRuns runs, RowSink next) {
        this.runs = runs;
        this.next = next;
    }

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
        if (!runs.isEmpty()) {
            runs.flush();
        }
        next.accept(key, value);
    }
}
