package dev.windrow.internal.parquet.schema;

import dev.windrow.internal.parquet.wire.Numbered;

/** How often a field occurs in its parent. */
public enum Repetition implements Numbered {
    REQUIRED(0),
    OPTIONAL(1),
    REPEATED(2);

    private final int number;

    Repetition(int number) {
        this.number = number;
    }

    @Override
    public int number() {
        return number;
    }
}
