package dev.windrow.internal.order;

import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Writes sort keys for one thread. */
public interface KeyWriter {
    /** Appends bytes whose unsigned order is the order of the values. No key is a prefix of another. */
    void write(@Nullable Object value, ByteWriter out) throws Exception;
}
