package dev.windrow.internal.base;

import org.jspecify.annotations.Nullable;

/** Checks of arguments that more than one public package makes. */
public final class Checks {
    private Checks() {}

    public static <T> T present(@Nullable T value, String name) {
        if (value == null) {
            throw new IllegalArgumentException(name + " must not be null.");
        }
        return value;
    }
}
