package dev.windrow.internal.input;

import dev.windrow.Fn2;
import java.io.InputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What {@code FileOptions} holds.
 *
 * @param encoding a charset's name, since a charset cannot travel
 */
public record ReadOptions(
        boolean recursive,
        String encoding,
        @Nullable Fn2<? super InputStream, ? super String, ? extends InputStream> decompressor,
        @Nullable String rejects)
        implements Serializable {}
