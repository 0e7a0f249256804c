package dev.windrow.internal.stage;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a task tells the driver.
 *
 * @param value what the stage's program returned
 * @param javaSerialized the names of classes that went through Java serialization
 */
public record TaskResult(
        @Nullable Serializable value,
        List<Receipt> receipts,
        Map<String, Long> counters,
        Set<String> javaSerialized,
        Figures figures)
        implements Serializable {
    /** A note from a split for its scan. */
    public record Receipt(int source, int split, Serializable note) implements Serializable {}

    /** Measurements. {@code peakBytes} is the most that the task's operators held at once. */
    public record Figures(long rowsIn, long rowsOut, long spilledBytes, long peakBytes, long filesRead, long bytesRead)
            implements Serializable {}
}
