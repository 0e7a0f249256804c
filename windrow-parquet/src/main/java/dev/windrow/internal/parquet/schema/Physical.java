package dev.windrow.internal.parquet.schema;

import dev.windrow.internal.parquet.wire.Numbered;

/** How a column's values are stored. */
public enum Physical implements Numbered {
    BOOLEAN(0),
    INT32(1),
    INT64(2),
    INT96(3),
    FLOAT(4),
    DOUBLE(5),
    BYTE_ARRAY(6),
    FIXED_LEN_BYTE_ARRAY(7),
    GROUP(-1);

    private final int number;

    Physical(int number) {
        this.number = number;
    }

    @Override
    public int number() {
        return number;
    }

    /** Whether a value is a run of bytes. Any other fits a {@code long}. */
    public boolean binary() {
        return this == BYTE_ARRAY || this == FIXED_LEN_BYTE_ARRAY || this == INT96;
    }
}
