package dev.windrow.internal.parquet.metadata;

/** The numbers of the encodings. */
public final class Encodings {
    public static final int PLAIN = 0;
    public static final int PLAIN_DICTIONARY = 2;
    public static final int RLE = 3;
    public static final int BIT_PACKED = 4;
    public static final int DELTA_BINARY_PACKED = 5;
    public static final int DELTA_LENGTH_BYTE_ARRAY = 6;
    public static final int DELTA_BYTE_ARRAY = 7;
    public static final int RLE_DICTIONARY = 8;
    public static final int BYTE_STREAM_SPLIT = 9;

    private Encodings() {}
}
