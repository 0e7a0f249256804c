package dev.windrow.internal.aggregation.sketch;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.Hashes;
import org.jspecify.annotations.Nullable;

/** Hashes values as keys, for one thread. */
final class KeyHasher {
    private final Coder coder;
    private final ByteWriter key = new ByteWriter(64);

    KeyHasher(Coder coder) {
        this.coder = coder;
    }

    long hash(@Nullable Object value) {
        key.position(0);
        coder.writeKey(value, key);
        return Hashes.bytes(key.array(), 0, key.position(), 0);
    }
}
