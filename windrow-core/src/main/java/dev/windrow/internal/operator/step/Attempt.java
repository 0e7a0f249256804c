package dev.windrow.internal.operator.step;

import dev.windrow.Fn;
import org.jspecify.annotations.Nullable;

/** The function of a {@code tryMap}. */
public record Attempt<T extends @Nullable Object>(Fn<? super T, ?> function) implements Fn<T, Attempt.Outcome> {
    /** It has a result if the error is null, and else the input, so a job that leaves the rejects needs no input whole. */
    public record Outcome(
            @Nullable Object result,
            @Nullable Object input,
            @Nullable String error) {}

    @Override
    public Outcome apply(T value) throws InterruptedException {
        try {
            return new Outcome(function.apply(value), null, null);
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            return new Outcome(null, value, e.toString());
        }
    }
}
