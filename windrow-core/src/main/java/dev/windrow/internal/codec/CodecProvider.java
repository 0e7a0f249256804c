package dev.windrow.internal.codec;

import dev.windrow.Codec;
import java.util.Optional;

/** A service by which a format's module encodes the classes of its library, so that users need not register them. */
public interface CodecProvider {
    /** Asked once about each class that would otherwise go through Java serialization. */
    Optional<Codec<Object>> codecFor(Class<?> type);
}
