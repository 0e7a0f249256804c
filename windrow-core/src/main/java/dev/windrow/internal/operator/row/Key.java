package dev.windrow.internal.operator.row;

import dev.windrow.internal.codec.Bytes;
import dev.windrow.internal.codec.Hashes;
import dev.windrow.internal.codec.Keys;
import dev.windrow.internal.stage.KeyHash;
import java.util.Arrays;

/**
 * A key's identity, mostly in two words. Whole numbers and keys of up to 15 bytes fit them, so that hashing and
 * comparing those touches no bytes. A longer key has its hash in the first word and is compared by its bytes.
 */
public abstract class Key {
    static final int NO_KEY = 0;
    static final int LONG = 1;
    static final int INTEGER = 2;
    static final int OTHER_WHOLE = 3;

    /** Up to 15 characters below U+0100, one byte each. */
    static final int SHORT_TEXT = 4;

    static final int OTHER_TEXT = 5;
    static final int OTHER = 6;
    /** Starts canonical bytes whose rest is the key as a value, so that no original follows. No others begin so. */
    static final byte AS_VALUE = Keys.DECLARED;

    static final int FORM_BITS = 7;
    static final int HAS_ORDER = 8;
    static final int SHORT_LENGTH = 15;

    // The top byte of the second word says what the words hold. For short canonical bytes it is their count.
    static final long WHOLE_MARK = 0x20L << 56;
    static final long TEXT_MARK = 0x10L << 56;
    static final long LONG_MARK = 0x40L << 56;

    static final byte[] NO_BYTES = {};

    private final long hashMask;

    int form;
    long first;
    long second;

    // The canonical bytes, in the forms that have them.
    byte[] bytes = NO_BYTES;
    int keyOffset;
    int keyLength;

    Key(KeyHash keyHash) {
        this.hashMask = keyHash.mask();
    }

    /** The same for equal keys in every JVM of a job. It is never stored, so it may change between releases. */
    public final long hash() {
        return hash(first, second) & hashMask;
    }

    static long hash(long first, long second) {
        long spread = second * 0x9E3779B97F4A7C15L;
        return Hashes.mix(first + (spread ^ (spread >>> 29)));
    }

    /** Whether no other key for which this is true has the same hash. The hash of whole numbers is a bijection. */
    public final boolean hashIsIdentity() {
        return second == WHOLE_MARK && hashMask == -1;
    }

    public final boolean isWhole() {
        return second == WHOLE_MARK;
    }

    /** The number, if the key {@linkplain #isWhole is one}. */
    public final long whole() {
        return first;
    }

    public final boolean sameKey(Key other) {
        return first == other.first && second == other.second && (second != LONG_MARK || compareBytes(other) == 0);
    }

    /** The order in which keys leave a part: by hash, so that it does not depend on how many parts there are. */
    public final int compareKey(Key other) {
        if (first == other.first && second == other.second) {
            return second == LONG_MARK ? compareBytes(other) : 0;
        }
        int order = Long.compareUnsigned(hash(), other.hash());
        if (order != 0) {
            return order;
        }
        return first != other.first ? Long.compare(first, other.first) : Long.compare(second, other.second);
    }

    private int compareBytes(Key other) {
        return Arrays.compare(
                bytes,
                keyOffset,
                keyOffset + keyLength,
                other.bytes,
                other.keyOffset,
                other.keyOffset + other.keyLength);
    }

    /** Whether an original follows the key. */
    final boolean hasOriginal() {
        return form == OTHER_WHOLE || (form == OTHER && bytes[keyOffset] != AS_VALUE);
    }

    /** Fills the words from the canonical bytes. */
    final void loadCanonical() {
        if (keyLength <= SHORT_LENGTH) {
            loadShort(0);
        } else {
            first = longFirst(bytes[keyOffset], bytes, keyOffset + 1, keyLength - 1);
            second = LONG_MARK;
        }
    }

    final void loadShort(long mark) {
        first = Bytes.word(bytes, keyOffset, keyLength);
        second = shortSecond(bytes, keyOffset, keyLength, mark);
    }

    static long shortSecond(byte[] bytes, int offset, int length, long mark) {
        return Bytes.word(bytes, offset + Long.BYTES, length - Long.BYTES) | mark | (long) length << 56;
    }

    /** The first canonical byte is given apart, so that a text can be hashed where it lies. */
    static long longFirst(byte start, byte[] rest, int offset, int length) {
        return Hashes.bytes(rest, offset, length, start);
    }
}
