package dev.windrow.internal.operator.task;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;

/** Names the blocks that one stage wrote, in numbered parts, for later stages to read. */
public record Exchange(long id, int parts) implements Serializable {
    private static final AtomicLong IDS = new AtomicLong();

    public static Exchange create(int parts) {
        return new Exchange(IDS.incrementAndGet(), parts);
    }
}
