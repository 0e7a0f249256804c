package dev.windrow;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;

/**
 * Encodes a class that Windrow does not know. Register it with {@code Context.builder().codec(type, codec)}.
 *
 * <p>A class with a codec can be a key. Two such keys are equal when their bytes are, so write equal values alike.
 * A codec is called from several threads and never with null.
 */
public interface Codec<T> extends Serializable {
    void write(T value, DataOutput out) throws IOException;

    /** Reads exactly the bytes that {@link #write} wrote, into a new object. */
    T read(DataInput in) throws IOException;
}
