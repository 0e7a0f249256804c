package dev.windrow;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.codec.Keys;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Hashes of keys that are the same in every JVM and release, unlike {@code hashCode}. Equal keys hash alike: 7 and 7L,
 * or two sets filled in different orders. A class that needs a registered {@link Codec} cannot be hashed here.
 */
public final class Hashing {
    /** Starts no UTF-8 text. */
    private static final byte NOT_TEXT = (byte) 0xFF;

    private Hashing() {}

    /**
     * A fast 64-bit hash. Each seed gives an independent function. It is not meant to resist an attacker.
     *
     * @throws IllegalArgumentException if the object cannot be a key
     */
    public static long hash64(@Nullable Object key, long seed) {
        ByteWriter bytes = Keys.encode(key);
        return Hashes.bytes(bytes.array(), 0, bytes.position(), seed);
    }

    /**
     * Assigns an id to one of {@code n} buckets, from 0, uniformly and independently for each salt.
     *
     * <p>The bucket is the first eight bytes of a SHA-256 digest, as an unsigned big-endian number, modulo {@code n}.
     * The message is the salt in UTF-8, a zero byte and the id: a string in UTF-8, a whole number in decimal, a UUID
     * in its usual text, or a {@code byte[]} as it is. Any other key works too, but only Windrow can reproduce it.
     *
     * @throws IllegalArgumentException if {@code n} is not positive, the salt holds U+0000 or the id cannot be a key
     */
    public static int bucket(@Nullable Object id, String salt, int n) {
        if (n < 1) {
            throw new IllegalArgumentException("The number of buckets must be at least 1, but is " + n + ".");
        }
        return (int) Long.remainderUnsigned(draw(id, salt(salt)), n);
    }

    static String salt(String salt) {
        if (Checks.present(salt, "The salt").indexOf(0) >= 0) {
            throw new IllegalArgumentException("A salt must not hold U+0000, which separates it from the id.");
        }
        return salt;
    }

    /** The unsigned number that {@link #bucket} takes a remainder of. */
    static long draw(@Nullable Object id, String salt) {
        MessageDigest digest = sha256();
        digest.update(salt.getBytes(StandardCharsets.UTF_8));
        digest.update((byte) 0);
        if (id instanceof byte[] bytes) {
            digest.update(bytes);
        } else if (id instanceof String || id instanceof UUID || id instanceof BigInteger || Keys.isWhole(id)) {
            digest.update(String.valueOf(id).getBytes(StandardCharsets.UTF_8));
        } else {
            digest.update(NOT_TEXT);
            digest.update(Keys.encode(id).toByteArray());
        }
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM must provide SHA-256", e);
        }
    }
}
