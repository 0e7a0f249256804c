package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Somewhere that rows are encoded into, one at a time. */
public interface RowWriter {
    /** Where to encode the next row. It is the same writer every time. */
    ByteWriter buffer();

    /** Ends the row. The key object is looked at only if {@link #needsKeyObject}. */
    void endRow(Key key, @Nullable Object keyObject);

    default boolean needsKeyObject() {
        return false;
    }
}
