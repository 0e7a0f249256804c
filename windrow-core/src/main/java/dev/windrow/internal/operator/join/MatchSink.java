package dev.windrow.internal.operator.join;

import dev.windrow.Fn2;
import dev.windrow.Fn3;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.flow.RowSink;
import dev.windrow.internal.operator.task.Worker;
import dev.windrow.internal.stage.Joiner;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a join's function, with an {@code Optional} for a side that may be missing. A template for {@code Specializer}. */
public final class MatchSink implements Matches {
    private final boolean optionalLeft;
    private final boolean optionalRight;
    private final Serializable function;
    private final RowSink next;
    private final CallSite site;
    private final Worker worker;
    private final Coder coder;

    MatchSink(Joiner.Kind kind, Serializable function, RowSink next, CallSite site, Worker worker) {
        this.optionalLeft = kind.pairs() && kind.keepsRight();
        this.optionalRight = kind.pairs() && kind.keepsLeft();
        this.function = function;
        this.next = next;
        this.site = site;
        this.worker = worker;
        this.coder = worker.newCoder();
    }

    @Override
    public void both(@Nullable Object key, @Nullable Object left, @Nullable Object right) {
        emit(key, side(left, optionalLeft, key), side(right, optionalRight, key));
    }

    @Override
    public void leftOnly(@Nullable Object key, @Nullable Object left) {
        emit(key, side(left, optionalLeft, key), Optional.empty());
    }

    @Override
    public void rightOnly(@Nullable Object key, @Nullable Object right) {
        emit(key, Optional.empty(), side(right, optionalRight, key));
    }

    private @Nullable Object side(@Nullable Object value, boolean optional, @Nullable Object key) {
        if (!optional) {
            return value;
        }
        if (value == null) {
            throw new Failure(
                            "The key " + key
                                    + " has a null value on a side that this join gives as an Optional, where it would look like no match. Use leftJoinOrNull, rightJoinOrNull or outerJoinOrNull, which give null for both. To tell them apart, call mapValues(Optional::ofNullable) on that side first.")
                    .at(site);
        }
        return Optional.of(value);
    }

    private void emit(@Nullable Object key, @Nullable Object left, @Nullable Object right) {
        Object result;
        try {
            worker.checkCancelled();
            result = ((Fn2<?, ?, ?>) function).apply(Casts.as(left), Casts.as(right));
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
        next.accept(key, result);
    }

    @Override
    public void cogroup(@Nullable Object key, @Nullable Object left, Iterable<?> right) {
        try {
            Iterator<?> results = (Iterator<?>)
                    ((Fn3<?, ?, ?, ?>) function).apply(Casts.as(coder.copy(key)), Casts.as(left), Casts.as(right));
            if (results == null) {
                throw new Failure("The function returned null. Return an empty iterator for no values.");
            }
            while (results.hasNext()) {
                worker.checkCancelled();
                next.accept(key, results.next());
            }
        } catch (Throwable e) {
            throw Failure.of(e).at(site);
        }
    }
}
