package dev.windrow.internal.flow;

import org.jspecify.annotations.Nullable;

/** Rows that are pulled one at a time, in the natural order of their keys. It holds nothing that needs closing. */
public interface KeyedRows {
    /** Moves to the next row. Whatever this throws is a {@code Failure} or an {@code Error}. */
    boolean next();

    @Nullable
    Object key();

    /** The row's value, which the caller may keep. */
    @Nullable
    Object value();
}
