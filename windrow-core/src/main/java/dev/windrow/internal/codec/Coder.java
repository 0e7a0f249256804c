package dev.windrow.internal.codec;

import org.jspecify.annotations.Nullable;

/**
 * Encodes, decodes and copies for one thread. A coder is cheap to make and remembers the last class that it saw,
 * so each place in an operator takes its own. What cannot be encoded is a {@code Failure} with the field path.
 */
public interface Coder {
    /** Writes a value so that {@link #read} gives it back as it was. The bytes mark their own end. */
    void write(@Nullable Object value, ByteWriter out);

    @Nullable
    Object read(ByteReader in);

    /** Writes at least one byte, such that two keys are equal exactly when their bytes are, in every JVM. */
    void writeKey(@Nullable Object key, ByteWriter out);

    /** Whether this is a class of records that are equal as keys exactly when {@link #write} gives the same bytes. */
    boolean isOwnKey(Class<?> type);

    /** Decodes what {@link #writeKey} wrote for a string. Other keys travel with their original. */
    String readStringKey(byte[] bytes, int offset, int length);

    /**
     * Writes bytes whose unsigned order is the natural order. No encoding is a prefix of another, so several can be
     * concatenated, and inverting every bit reverses the order.
     */
    void writeOrder(@Nullable Object key, ByteWriter out);

    /** The one object that stands for all keys equal to this one. Whole numbers become {@code Long} if {@code widen}. */
    @Nullable
    Object canonical(@Nullable Object key, boolean widen);

    /** Whether nothing reachable from the value can change. False for a class that cannot be encoded. */
    boolean isImmutable(@Nullable Object value);

    /** The value itself if it is immutable, and else a deep copy. */
    @Nullable
    Object copy(@Nullable Object value);

    /** Roughly how many bytes of heap the value holds. It takes time for each object in it. Never fails. */
    long heapBytes(@Nullable Object value);
}
