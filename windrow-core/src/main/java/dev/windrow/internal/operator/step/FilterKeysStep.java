package dev.windrow.internal.operator.step;

import dev.windrow.Pred;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows whose key passes a test.
 *
 * @param early whether this is a copy that was moved ahead. It passes a key that the test throws on, since a join or
 *     filter may yet remove it, and leaves the verdict to the original.
 */
public record FilterKeysStep(Pred<?> predicate, boolean early) implements Step {
    @Override
    public RowSink open(RowSink next, CallSite site, Worker worker) {
        return (key, value) -> {
            if (passes(key, site)) {
                next.accept(key, value);
            }
        };
    }

    private boolean passes(@Nullable Object key, CallSite site) {
        try {
            return predicate.test(Casts.as(key));
        } catch (Throwable e) {
            if (early && e instanceof Exception && !(e instanceof InterruptedException)) {
                return true;
            }
            throw Failure.of(e).at(site);
        }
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
        return Optional.of(new FilterKeysStep(predicate, true));
    }
}
