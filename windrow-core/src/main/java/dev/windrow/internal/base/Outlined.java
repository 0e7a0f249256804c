package dev.windrow.internal.base;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Keeps the rare, large part of a hot method out of its compiled code. The JIT would inline it, take long to do so, and
 * then find the method too large to inline where the rows are made, so that every row had to be allocated.
 */
public final class Outlined {
    /** Not final, since the JIT cannot look through a handle that is no constant. */
    @SuppressWarnings("FieldCanBeFinal")
    private static MethodHandle call = find();

    private Outlined() {}

    private static MethodHandle find() {
        try {
            return MethodHandles.publicLookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void run(Runnable code) {
        try {
            call.invokeExact(code);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }
}
