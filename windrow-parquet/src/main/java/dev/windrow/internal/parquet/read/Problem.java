package dev.windrow.internal.parquet.read;

import dev.windrow.internal.format.tree.BadValue;
import org.jspecify.annotations.Nullable;

/**
 * Why a row cannot be built.
 *
 * @param thrown what a record's constructor threw, if that is why
 */
record Problem(String column, String reason, @Nullable Throwable thrown) {
    Problem(String column, String reason) {
        this(column, reason, null);
    }

    Problem(String column, BadValue cause) {
        this(column, String.valueOf(cause.getMessage()));
    }

    static String refusal(Throwable thrown) {
        return "The record's constructor threw " + thrown;
    }
}
