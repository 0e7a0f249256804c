package dev.windrow.internal.base;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * Calls that the JIT cannot inline. It compiles a chain of calls once for each link, with all that follows inlined. A
 * large tail makes that take seconds, and makes the head too large to inline where the rows are made, so that every row
 * has to be allocated. The calls go through handles that are not final, since it only looks through constant ones.
 */
public final class NoInline {
    /** So many calls go directly, which is before the JIT takes notes. A small job then needs no handles. */
    private static final int DIRECT_CALLS = 64;

    // Threads race on the count, which only has to be roughly right.
    private static int calls;

    private static final class Handles {
        static MethodHandle get = find(Code.class, "get", MethodType.genericMethodType(0));
        static MethodHandle run = find(Runnable.class, "run", MethodType.methodType(void.class));
        static MethodHandle pass =
                find(Tail.class, "take", MethodType.genericMethodType(2).changeReturnType(void.class));
    }

    /** Code with a result. */
    @FunctionalInterface
    public interface Code<T, E extends Exception> {
        T get() throws E;
    }

    /** Code for every row. A lambda in between would be one more link to compile. */
    public interface Tail {
        void take(@Nullable Object first, @Nullable Object second);
    }

    private NoInline() {}

    private static MethodHandle find(Class<?> type, String name, MethodType signature) {
        try {
            return MethodHandles.lookup().findVirtual(type, name, signature);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean isEarly() {
        return calls < DIRECT_CALLS && ++calls > 0;
    }

    public static <T, E extends Exception> T get(Code<T, E> code) throws E {
        try {
            return isEarly() ? code.get() : Casts.as(Handles.get.invokeExact(code));
        } catch (Exception e) {
            throw Casts.<E>as(e);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static void run(Runnable code) {
        try {
            if (isEarly()) {
                code.run();
            } else {
                Handles.run.invokeExact(code);
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static void pass(Tail code, @Nullable Object first, @Nullable Object second) {
        try {
            if (isEarly()) {
                code.take(first, second);
            } else {
                Handles.pass.invokeExact(code, first, second);
            }
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : Failure.of(thrown);
    }
}
