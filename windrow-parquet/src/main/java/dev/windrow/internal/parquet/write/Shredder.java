package dev.windrow.internal.parquet.write;

import org.jspecify.annotations.Nullable;

/** Takes a value apart into entries of the columns beneath it. */
@FunctionalInterface
interface Shredder {
    /** Takes the repetition level of the value's first entry in each column. */
    void write(@Nullable Object value, int repetition) throws Throwable;
}
