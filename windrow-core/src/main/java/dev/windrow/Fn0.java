package dev.windrow;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of no arguments, which makes a fresh value each time. It may throw, and it can travel to a cluster. */
@FunctionalInterface
public interface Fn0<R extends @Nullable Object> extends Serializable {
    R get() throws Exception;
}
