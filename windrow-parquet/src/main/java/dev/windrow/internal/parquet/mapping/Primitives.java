package dev.windrow.internal.parquet.mapping;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Primitives of every type as a {@code long}, the form of a batch: a boolean as 0 or 1, a float as its bits. */
public final class Primitives {
    private Primitives() {}

    /** The box of a primitive type, and any other type as it is. */
    public static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    public static long toBits(Object box) {
        if (box instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (box instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (box instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return box instanceof Character character ? character : ((Number) box).longValue();
    }

    /** Takes the class of the box. */
    public static Object fromBits(long bits, Class<?> box) {
        if (box == Long.class) {
            return bits;
        } else if (box == Integer.class) {
            return (int) bits;
        } else if (box == Double.class) {
            return Double.longBitsToDouble(bits);
        } else if (box == Float.class) {
            return Float.intBitsToFloat((int) bits);
        } else if (box == Boolean.class) {
            return bits != 0;
        } else if (box == Short.class) {
            return (short) bits;
        } else if (box == Byte.class) {
            return (byte) bits;
        }
        return (char) bits;
    }

    /** A handle of type {@code (long) -> type}. */
    public static MethodHandle fromBitsHandle(Class<?> type) {
        MethodHandle convert = type == double.class
                ? find(Double.class, "longBitsToDouble", double.class, long.class)
                : type == float.class
                        ? find(Float.class, "intBitsToFloat", float.class, int.class)
                        : MethodHandles.identity(type);
        return MethodHandles.explicitCastArguments(convert, MethodType.methodType(type, long.class));
    }

    /** A handle of type {@code (type) -> long}. */
    public static MethodHandle toBitsHandle(Class<?> type) {
        MethodHandle convert = type == double.class
                ? find(Double.class, "doubleToRawLongBits", long.class, double.class)
                : type == float.class
                        ? find(Float.class, "floatToRawIntBits", int.class, float.class)
                        : MethodHandles.identity(type);
        return MethodHandles.explicitCastArguments(convert, MethodType.methodType(long.class, type));
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> result, Class<?> parameter) {
        try {
            return MethodHandles.publicLookup().findStatic(owner, name, MethodType.methodType(result, parameter));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
