package dev.windrow;

import org.jspecify.annotations.Nullable;

/** A job failed. The cause is the exception that the user's function threw, if there was one. */
public class WindrowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WindrowException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
