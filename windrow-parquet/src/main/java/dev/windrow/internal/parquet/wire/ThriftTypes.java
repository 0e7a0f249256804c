package dev.windrow.internal.parquet.wire;

/** The type numbers of the compact protocol. A boolean field keeps its value in its type. */
final class ThriftTypes {
    static final int STOP = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int BYTE = 3;
    static final int SHORT = 4;
    static final int INT = 5;
    static final int LONG = 6;
    static final int DOUBLE = 7;
    static final int BINARY = 8;
    static final int LIST = 9;
    static final int SET = 10;
    static final int STRUCT = 12;

    /** The size in a list's first byte which says that the real size follows. */
    static final int LONG_LIST = 15;

    private ThriftTypes() {}
}
