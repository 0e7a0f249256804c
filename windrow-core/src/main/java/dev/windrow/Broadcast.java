package dev.windrow;

import dev.windrow.internal.base.Failure;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Read-only data that is shipped to each worker's JVM once. Capture this in a function, not the data. */
public final class Broadcast<T extends @Nullable Object> implements Serializable {
    private final Fn0<T> handle;

    Broadcast(Fn0<T> handle) {
        this.handle = handle;
    }

    /** The data, which all of a JVM's threads share and so must not change. */
    public T value() {
        try {
            return handle.get();
        } catch (Exception e) {
            throw Failure.of(e);
        }
    }
}
