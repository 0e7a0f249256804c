package dev.windrow.internal.kernel;

/**
 * Says that a batch must go through the user's own functions, as it holds something odd. They are the definition, so
 * kernels need not know which exception Java would throw, or at which row. It is thrown before a slice has any effect.
 */
public final class Replay extends RuntimeException {
    @SuppressWarnings("StaticAssignmentOfThrowable")
    public static final Replay INSTANCE = new Replay();

    private static final long serialVersionUID = 1L;

    private Replay() {
        super(null, null, false, false);
    }
}
