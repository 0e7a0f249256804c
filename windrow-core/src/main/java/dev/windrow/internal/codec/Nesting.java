package dev.windrow.internal.codec;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts how deep a coder is inside a value. Codecs recurse, and an ordinary stack is sure to hold only a modest depth,
 * so a call that goes deeper is abandoned and made again on a thread with a large stack.
 */
final class Nesting {
    static final int MOST_DEPTH = 10_000;

    private static final int MOST_ORDINARY_DEPTH = 128;
    private static final long LARGE_STACK_BYTES = 64L << 20;

    private int depth;
    private int limit = MOST_ORDINARY_DEPTH;

    /** A call that failed may have left the depth anywhere. */
    void reset() {
        depth = 0;
    }

    void enter() {
        if (++depth > limit) {
            throw Refusal.tooDeep();
        }
    }

    void leave() {
        depth--;
    }

    /**
     * Makes a call again if it only ran out of depth, and else fails.
     *
     * @param thrown a refusal, or the stack overflow that Java serialization meets before any limit of ours
     */
    <T extends @Nullable Object> T recover(Throwable thrown, String action, @Nullable Class<?> root, Supplier<T> call) {
        Refusal refusal = Refusal.of(thrown);
        if (!refusal.isTooDeep()) {
            throw refusal.toFailure(action, root);
        }
        depth = 0;
        limit = MOST_DEPTH;
        try {
            return onLargeStack(call);
        } catch (Refusal | StackOverflowError e) {
            throw Refusal.of(e).toFailure(action, root);
        } finally {
            limit = MOST_ORDINARY_DEPTH;
        }
    }

    /** Waits without regard to interrupts, since the call uses the caller's coder and buffers. */
    private static <T extends @Nullable Object> T onLargeStack(Supplier<T> call) {
        try {
            return CompletableFuture.supplyAsync(
                            call, task -> new Thread(null, task, "windrow-deep-value", LARGE_STACK_BYTES).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : e;
        }
    }
}
