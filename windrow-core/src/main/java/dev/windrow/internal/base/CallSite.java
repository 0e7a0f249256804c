package dev.windrow.internal.base;

import java.io.Serializable;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The place in the user's program that added a step.
 *
 * @param operation the API method, or the name that the user gave the step
 */
public record CallSite(String operation, String file, int line) implements Serializable {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** The line that called into the library class that calls this. */
    public static CallSite of(String operation) {
        return WALKER.walk(new FirstCaller(operation));
    }

    private record FirstCaller(String operation) implements Function<Stream<StackWalker.StackFrame>, CallSite> {
        @Override
        public CallSite apply(Stream<StackWalker.StackFrame> frames) {
            for (Iterator<StackWalker.StackFrame> callers = frames.iterator(); callers.hasNext(); ) {
                StackWalker.StackFrame frame = callers.next();
                if (!isLibrary(frame.getDeclaringClass())) {
                    String file = Objects.requireNonNullElse(frame.getFileName(), frame.getClassName());
                    return new CallSite(operation, file, frame.getLineNumber());
                }
            }
            return new CallSite(operation, "unknown", 0);
        }
    }

    private static boolean isLibrary(Class<?> type) {
        String name = type.getPackageName();
        return name.equals("dev.windrow")
                || name.equals("dev.windrow.table")
                || name.equals("dev.windrow.iceberg")
                || name.equals("dev.windrow.spark")
                || name.startsWith("dev.windrow.internal.")
                || name.startsWith("java.");
    }

    public CallSite named(String name) {
        return new CallSite(name + " (" + operation + ")", file, line);
    }

    @Override
    public String toString() {
        return operation + " at " + file + ":" + line;
    }
}
