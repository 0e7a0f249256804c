package dev.windrow.internal.operator.sort;

import dev.windrow.internal.operator.row.EncodedRow;

/** Encoded rows in sorted order. */
public interface RowCursor {
    /** Moves to the next row. The one before it is then no longer valid. */
    boolean next();

    EncodedRow row();

    /** Whether the row's key differs from the one before. */
    boolean startsKey();
}
