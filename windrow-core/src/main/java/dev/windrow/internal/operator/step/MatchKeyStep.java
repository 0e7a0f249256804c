package dev.windrow.internal.operator.step;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.row.KeyEncoder;
import dev.windrow.internal.operator.task.Worker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of one key. */
public record MatchKeyStep(@Nullable Object key) implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        KeyEncoder wanted = new KeyEncoder(worker.newCoder(), -1);
        KeyEncoder found = new KeyEncoder(worker.newCoder(), -1);
        wanted.set(key);
        return (rowKey, value) -> {
            found.set(rowKey);
            if (found.sameKey(wanted)) {
                next.accept(rowKey, value);
            }
        };
    }

    @Override
    public Effect effect() {
        return Effect.FILTERS;
    }

    @Override
    public boolean atMostOne() {
        return true;
    }

    @Override
    public Optional<Step> earlyCopy() {
        return Optional.of(this);
    }
}
