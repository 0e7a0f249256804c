package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.Secrets;
import dev.windrow.internal.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** What writers do about failures. */
public final class WriteFailures {
    private WriteFailures() {}

    /** Names the output in a failure of the store, such as a full disk. */
    public static Failure of(Exception cause, String output) {
        return cause instanceof IOException || cause instanceof UncheckedIOException
                ? new Failure(output + " could not be written: " + cause + ". Check the space and rights there.", cause)
                : Failure.of(cause);
    }

    /** Reports what could not be tidied. The job's outcome is settled by then, and the next writer tries again. */
    public static void warn(URI leftover, Exception cause) {
        warn(Locations.display(leftover), cause);
    }

    static void warn(String leftover, Exception cause) {
        System.getLogger("dev.windrow")
                .log(System.Logger.Level.WARNING, Secrets.scrub("Could not tidy " + leftover + ": " + cause));
    }

    public static void discard(@Nullable AutoCloseable file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (Exception e) {
            // The file is of no use, and the failure that led here is the one to report.
        }
    }
}
