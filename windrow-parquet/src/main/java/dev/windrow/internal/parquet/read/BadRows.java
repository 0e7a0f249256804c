package dev.windrow.internal.parquet.read;

import org.jspecify.annotations.Nullable;

/** Takes the rows that cannot be built. */
@FunctionalInterface
public interface BadRows {
    /**
     * Throws unless the reading is to go on.
     *
     * @param place the place in the file, such as {@code row 12, column price}
     * @param reason the cause and the remedy
     * @param thrown what a record's constructor threw, if that is the cause
     */
    void reject(String place, String reason, @Nullable Throwable thrown);
}
