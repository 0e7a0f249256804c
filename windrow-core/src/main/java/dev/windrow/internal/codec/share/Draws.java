package dev.windrow.internal.codec.share;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.codec.registry.CodecRegistry;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * For one salt and one thread, the unsigned number of each key that {@link dev.windrow.Hashing#bucket} takes a remainder
 * of. Users store what follows from it, so it can never change.
 */
public final class Draws {
    /** Starts no UTF-8 text. */
    private static final byte NOT_TEXT = (byte) 0xFF;

    /** Looking one up takes longer than using it. Nothing that may fail is done while it holds part of a message. */
    private static final ThreadLocal<MessageDigest> DIGESTS = ThreadLocal.withInitial(Draws::sha256);

    private static final int DIGEST_BYTES = 32;

    /** The salt and a zero byte. */
    private final byte[] prefix;

    /** Holds a number's digits, and then its digest. */
    private final byte[] scratch = new byte[DIGEST_BYTES];

    public Draws(String salt) {
        byte[] text = salt.getBytes(StandardCharsets.UTF_8);
        this.prefix = Arrays.copyOf(text, text.length + 1);
    }

    public static String checked(String salt) {
        if (Checks.present(salt, "The salt").indexOf(0) >= 0) {
            throw new IllegalArgumentException("A salt must not hold U+0000, which separates it from the id.");
        }
        return salt;
    }

    public static int bucket(@Nullable Object id, String salt, int n) {
        if (n < 1) {
            throw new IllegalArgumentException("The number of buckets must be at least 1, but is " + n + ".");
        }
        return (int) Long.remainderUnsigned(new Draws(checked(salt)).of(id), n);
    }

    public long of(@Nullable Object id) {
        if (id instanceof Number whole && Keys.isWhole(id)) {
            return ofWhole(whole.longValue());
        }
        byte[] bytes;
        if (id instanceof byte[] given) {
            bytes = given;
        } else if (id instanceof String || id instanceof UUID || id instanceof BigInteger) {
            bytes = id.toString().getBytes(StandardCharsets.UTF_8);
        } else {
            byte[] key = CodecRegistry.encodeKey(id).toByteArray();
            bytes = new byte[key.length + 1];
            bytes[0] = NOT_TEXT;
            System.arraycopy(key, 0, bytes, 1, key.length);
        }
        return ofBytes(bytes, 0, bytes.length);
    }

    public long ofWhole(long id) {
        int from = scratch.length;
        // Counted below zero, where the least long has room too.
        long rest = id < 0 ? id : -id;
        do {
            scratch[--from] = (byte) ('0' - rest % 10);
            rest /= 10;
        } while (rest != 0);
        if (id < 0) {
            scratch[--from] = '-';
        }
        return ofBytes(scratch, from, scratch.length - from);
    }

    /** Takes a text as UTF-8. */
    public long ofBytes(byte[] id, int from, int length) {
        MessageDigest digest = DIGESTS.get();
        digest.update(prefix, 0, prefix.length);
        digest.update(id, from, length);
        try {
            digest.digest(scratch, 0, DIGEST_BYTES);
        } catch (DigestException e) {
            throw new IllegalStateException("A SHA-256 digest has 32 bytes", e);
        }
        return Long.reverseBytes(Bytes.getLong(scratch, 0));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM must provide SHA-256", e);
        }
    }
}
