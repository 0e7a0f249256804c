package dev.windrow;

import dev.windrow.internal.base.CallSite;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.operator.step.FunctionStep;
import org.jspecify.annotations.Nullable;

/** The results of {@link Pipe#tryMap}. Write both in one {@link Context#run} to call the function once for each row. */
public final class Tried<T extends @Nullable Object, R extends @Nullable Object> {
    /**
     * A row that the function threw on.
     *
     * @param error the exception's class and message
     */
    public record Rejected<T extends @Nullable Object>(T input, String error) {}

    /** A result if the error is null, and else the input. */
    private record Outcome(@Nullable Object value, @Nullable String error) {}

    private final Pipe<Outcome> outcomes;

    Tried(Pipe<T> input, Fn<? super T, ? extends R> function, CallSite site) {
        Fn<T, Outcome> attempt = value -> {
            try {
                return new Outcome(function.apply(value), null);
            } catch (InterruptedException e) {
                throw e;
            } catch (Exception e) {
                return new Outcome(value, e.toString());
            }
        };
        this.outcomes = input.then(FunctionStep.Kind.MAP, attempt, site);
    }

    /** The results of the rows that did not throw, in order. No shuffle, nothing held. */
    public Pipe<R> good() {
        return select(false, outcome -> Casts.as(outcome.value()), CallSite.of("good"));
    }

    /** The rows that threw, in order. No shuffle, nothing held. */
    public Pipe<Rejected<T>> rejects() {
        return select(
                true,
                outcome -> new Rejected<>(Casts.as(outcome.value()), String.valueOf(outcome.error())),
                CallSite.of("rejects"));
    }

    private <S extends @Nullable Object> Pipe<S> select(boolean failed, Fn<Outcome, S> unwrap, CallSite site) {
        Pred<Outcome> wanted = outcome -> (outcome.error() != null) == failed;
        return outcomes.then(FunctionStep.Kind.FILTER, wanted, site).then(FunctionStep.Kind.MAP, unwrap, site);
    }
}
