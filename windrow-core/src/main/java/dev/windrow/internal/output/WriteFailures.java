package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the writers of both layouts do about failures. */
final class WriteFailures {
    private WriteFailures() {}

    static Failure of(Exception cause) {
        return cause instanceof IOException
                ? new Failure(
                        "The output could not be written: " + cause + ". Check the space and rights there.", cause)
                : Failure.of(cause);
    }

    static void discard(@Nullable Closeable file) {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // The file is of no use, and the failure that led here is the one to report.
        }
    }
}
