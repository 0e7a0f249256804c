package dev.windrow.internal.engine;

import dev.windrow.Codec;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A context's settings, as far as engines need them.
 *
 * @param memory the budget in bytes, or 0 for a share of the heap
 * @param tempDirectory where to spill, or null for the engine's usual place
 */
public record Settings(int threads, long memory, @Nullable Path tempDirectory, Map<Class<?>, Codec<?>> codecs) {}
