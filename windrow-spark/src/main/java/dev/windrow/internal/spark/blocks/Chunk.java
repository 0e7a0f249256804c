package dev.windrow.internal.spark.blocks;

import java.nio.ByteBuffer;

/**
 * The one thing that Spark moves and stores for us: an array of four ints and then some whole rows of one part. The
 * ints are the part, the task that wrote it, its number among that task's chunks, and its count of rows.
 */
public final class Chunk {
    static final int HEADER_BYTES = 4 * Integer.BYTES;

    private Chunk() {}

    static void setHeader(byte[] chunk, int part, int producer, int sequence, int rows) {
        ByteBuffer.wrap(chunk).putInt(part).putInt(producer).putInt(sequence).putInt(rows);
    }

    static int part(byte[] chunk) {
        return ByteBuffer.wrap(chunk).getInt(0);
    }

    /** A part's chunks are read in this order. */
    static long rank(byte[] chunk) {
        return ByteBuffer.wrap(chunk).getLong(Integer.BYTES);
    }

    public static int rows(byte[] chunk) {
        return ByteBuffer.wrap(chunk).getInt(3 * Integer.BYTES);
    }
}
