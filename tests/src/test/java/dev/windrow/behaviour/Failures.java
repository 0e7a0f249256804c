package dev.windrow.behaviour;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.WindrowException;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions about jobs that fail. */
public final class Failures {
    private Failures() {}

    public static AbstractThrowableAssert<?, ? extends Throwable> assertThatJobFails(ThrowingCallable action) {
        return assertThatThrownBy(action).isInstanceOf(WindrowException.class);
    }

    /** The line after the caller's, as messages and plans write it. */
    static String nextLine() {
        StackTraceElement caller = new Throwable().getStackTrace()[1];
        return caller.getFileName() + ":" + (caller.getLineNumber() + 1);
    }
}
