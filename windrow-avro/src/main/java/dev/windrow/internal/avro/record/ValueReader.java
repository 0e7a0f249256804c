package dev.windrow.internal.avro.record;

import dev.windrow.internal.avro.wire.Decoder;
import dev.windrow.internal.format.tree.BadValue;
import org.jspecify.annotations.Nullable;

/** Reads one Avro type as one Java type, not yet wrapped in its optional. */
@FunctionalInterface
interface ValueReader {
    @Nullable
    Object read(Decoder in) throws BadValue;
}
