package dev.windrow.internal.codec;

import dev.windrow.Pair;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a value starts with. The commonest classes take one byte. Any other takes four, the first with its top bit
 * set, from a hash of its name, so that JVMs agree without talking to each other.
 */
public final class Tags {
    /** Plus the byte count, 0 to 8. */
    static final int LONG = 0;
    /** Plus the byte count, 0 to 4. */
    static final int INTEGER = 9;

    static final int DOUBLE = 14;
    static final int STRING = 15;
    static final int NULL = 16;
    /**
     * Plus the byte count, 1 to 7, of a mask with a bit for each component that is null or zero. The record follows
     * without those, which are mostly the ones that no later step needs. Only a whole value starts so.
     */
    private static final int SPARSE = 0x70;

    /** Starts several values of one key in a shuffle, which no coder reads as a whole. */
    public static final int RUN = 0x6F;

    /** Later components are always written. */
    public static final int MOST_ABSENT = 55;

    static final int HASHED = 0x80;

    private static final int FIRST_COMMON = 17;
    private static final List<Class<?>> COMMON = List.of(
            Serialized.class,
            Boolean.class,
            Byte.class,
            Short.class,
            Character.class,
            Float.class,
            Pair.class,
            Optional.class,
            ArrayList.class,
            byte[].class,
            long[].class,
            double[].class);

    /** Stands for every class that goes through Java serialization, whose stream names the class itself. */
    public static final class Serialized {
        private Serialized() {}
    }

    private Tags() {}

    public static int of(Class<?> type) {
        int index = COMMON.indexOf(type);
        return index < 0 ? ofName(type.getName()) : FIRST_COMMON + index;
    }

    public static void writeAbsent(long mask, ByteWriter out) {
        out.writeCompactLong(SPARSE, mask);
    }

    /** Whether a value that starts with this byte has a mask of absent components. */
    public static boolean isSparse(int first) {
        return first >>> 3 == SPARSE >>> 3;
    }

    /** Reads the mask that follows such a byte. */
    public static long readAbsent(int first, ByteReader in) {
        return in.readCompactLong(first - SPARSE);
    }

    static int ofName(String name) {
        return (int) Hashes.ofName(name) | HASHED;
    }

    static boolean isHashed(int tag) {
        return (tag & HASHED) != 0;
    }

    static Class<?> commonClass(int tag) {
        return COMMON.get(tag - FIRST_COMMON);
    }
}
