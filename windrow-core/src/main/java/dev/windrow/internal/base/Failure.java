package dev.windrow.internal.base;

import dev.windrow.WindrowException;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A failure on its way up to the action. Each layer adds what it knows: the step, then the place in the input.
 * The innermost step and place win. Its message and causes hold no {@link Secrets}.
 */
public final class Failure extends WindrowException {
    private static final long serialVersionUID = 1L;

    /** What initializers threw that ran ahead of their time, by what the JVM says of their classes from then on. */
    private static final Map<String, SoftReference<Throwable>> INITIALIZERS = new ConcurrentHashMap<>();

    private final String problem;
    private @Nullable CallSite site;
    private @Nullable String place;
    private boolean late;
    private boolean spoiling;

    /** Takes the cause and the remedy, in whole sentences. */
    public Failure(String problem) {
        this(problem, null);
    }

    public Failure(String problem, @Nullable Throwable cause) {
        super(problem, cause);
        this.problem = problem;
    }

    /** Wraps what a user's function threw. A failure that is only passing through stays as it is. */
    public static Failure of(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            return new Failure(
                    thrown
                            + ". Rows spill, but one row, one accumulator, a list that was asked for and a hash join's right side must each fit the heap, beside what the program itself holds. Make that smaller, or give Java more with -Xmx.",
                    thrown);
        }
        SoftReference<Throwable> noted =
                thrown instanceof NoClassDefFoundError ? INITIALIZERS.get(String.valueOf(thrown.getMessage())) : null;
        Throwable cause = noted == null ? thrown : Objects.requireNonNullElse(noted.get(), thrown);
        if (cause instanceof Failure failure) {
            return failure;
        }
        // A source or a sink words its own failures.
        return new Failure(
                cause instanceof WindrowException ? String.valueOf(cause.getMessage()) : cause.toString(), cause);
    }

    /** The JVM throws this only once. It is kept for the function that would have been the first to use the class. */
    public static void noteInitializer(Class<?> type, ExceptionInInitializerError error) {
        INITIALIZERS.put("Could not initialize class " + type.getName(), new SoftReference<>(error));
    }

    /** Ends a task that has done enough. Nobody sees it, so no reader should work out its place. */
    public static Failure enough(String why) {
        return new Failure(why).reading("");
    }

    /** Whether {@link #reading} would have an effect. Finding a line's number can mean reading most of a file. */
    public boolean needsPlace() {
        return place == null;
    }

    public Failure at(CallSite step) {
        if (site == null) {
            site = step;
        }
        return this;
    }

    /** Records the place in the input, such as {@code flights.csv, line 12, column 3 (delay)}. */
    public Failure reading(String input) {
        if (place == null) {
            place = input;
        }
        return this;
    }

    /** Says that the row at fault had been waiting, so that the reader has moved on a little. */
    public Failure late() {
        late = true;
        return this;
    }

    /** Says that the rows before the failure may be wrong too, so that it counts even if they were enough. */
    public Failure spoiling() {
        spoiling = true;
        return this;
    }

    public boolean spoilsEarlierRows() {
        return spoiling;
    }

    @Override
    public String getMessage() {
        String step = site == null ? "" : site + " failed" + (place == null ? ": " : late ? " on or before " : " on ");
        return Secrets.scrub(step + (place == null ? "" : place + ": ") + problem);
    }

    @Override
    public synchronized @Nullable Throwable getCause() {
        Throwable cause = super.getCause();
        return cause == null ? null : Secrets.scrub(cause);
    }

    /** The exception that the caller of an action sees, with the caller's own stack. */
    public WindrowException forCaller() {
        WindrowException exception = new WindrowException(getMessage(), getCause());
        for (Throwable suppressed : getSuppressed()) {
            exception.addSuppressed(Secrets.scrub(suppressed));
        }
        return exception;
    }
}
