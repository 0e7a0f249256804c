package dev.windrow.internal.api;

import dev.windrow.Fn;
import dev.windrow.Pipe;
import dev.windrow.Pred;
import dev.windrow.Tried;
import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.operator.step.Attempt;
import dev.windrow.internal.operator.step.Attempt.Outcome;
import dev.windrow.internal.stage.Step;
import org.jspecify.annotations.Nullable;

/** One pipe of outcomes, from which the results and the rejects are filtered. */
final class TriedImpl<T extends @Nullable Object, R extends @Nullable Object> extends Tried<T, R> {
    private final PipeImpl<Outcome> outcomes;

    TriedImpl(PipeImpl<T> input, Fn<? super T, ? extends R> function, CallSite site) {
        this.outcomes = input.then(Step.Kind.MAP, new Attempt<T>(function), site);
    }

    @Override
    public Pipe<R> good() {
        return select(false, outcome -> Casts.as(outcome.result()), CallSite.of("good"));
    }

    @Override
    public Pipe<Rejected<T>> rejects() {
        return select(
                true,
                outcome -> new Rejected<>(Casts.as(outcome.input()), String.valueOf(outcome.error())),
                CallSite.of("rejects"));
    }

    private <S extends @Nullable Object> Pipe<S> select(boolean failed, Fn<Outcome, S> unwrap, CallSite site) {
        Pred<Outcome> wanted = outcome -> (outcome.error() != null) == failed;
        return outcomes.then(Step.Kind.FILTER, wanted, site).then(Step.Kind.MAP, unwrap, site);
    }
}
