package dev.windrow.internal.codec.value;

import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.codec.ClassCoder;
import dev.windrow.internal.codec.Keys;
import java.lang.reflect.Array;
import java.util.Arrays;

/** An array of primitives as its length and its elements at full width. */
public final class PrimitiveArrayCodec extends ClassCodec {
    private PrimitiveArrayCodec(Class<?> type, int family) {
        super(type, family, false);
    }

    public static ClassCodec of(Class<?> type) {
        return new PrimitiveArrayCodec(
                type,
                switch (type.componentType().getName()) {
                    case "byte" -> Keys.BYTES;
                    case "boolean" -> Keys.BOOLEAN_ARRAY;
                    case "char" -> Keys.CHARACTER_ARRAY;
                    case "float", "double" -> Keys.FLOATING_ARRAY;
                    default -> Keys.WHOLE_ARRAY;
                });
    }

    @Override
    public void write(Object value, ByteWriter out, ClassCoder coder) {
        int length = Array.getLength(value);
        out.writeSize(length);
        if (value instanceof byte[] bytes) {
            out.writeBytes(bytes, 0, length);
        } else if (value instanceof long[] longs) {
            for (long element : longs) {
                out.writeCompactLong(element);
            }
        } else if (value instanceof int[] ints) {
            for (int element : ints) {
                out.writeInt(element);
            }
        } else if (value instanceof double[] doubles) {
            for (double element : doubles) {
                out.writeLong(Double.doubleToRawLongBits(element));
            }
        } else if (value instanceof float[] floats) {
            for (float element : floats) {
                out.writeInt(Float.floatToRawIntBits(element));
            }
        } else {
            for (int i = 0; i < length; i++) {
                out.writeSize((char) wholeAt(value, i));
            }
        }
    }

    @Override
    public Object read(ByteReader in, ClassCoder coder) {
        int length = in.readSize();
        Object array = Array.newInstance(type.componentType(), length);
        if (array instanceof byte[] bytes) {
            System.arraycopy(in.array(), in.position(), bytes, 0, length);
            in.skip(length);
            return bytes;
        }
        for (int i = 0; i < length; i++) {
            if (array instanceof long[] longs) {
                longs[i] = in.readCompactLong();
            } else if (array instanceof int[] ints) {
                ints[i] = in.readInt();
            } else if (array instanceof double[] doubles) {
                doubles[i] = Double.longBitsToDouble(in.readLong());
            } else if (array instanceof float[] floats) {
                floats[i] = Float.intBitsToFloat(in.readInt());
            } else if (array instanceof short[] shorts) {
                shorts[i] = (short) in.readSize();
            } else if (array instanceof char[] characters) {
                characters[i] = (char) in.readSize();
            } else {
                ((boolean[]) array)[i] = in.readSize() != 0;
            }
        }
        return array;
    }

    @Override
    public void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        if (key instanceof byte[] bytes) {
            if (ordered) {
                writeOrder(bytes, out);
            } else {
                write(bytes, out, coder);
            }
            return;
        }
        int length = Array.getLength(key);
        for (int i = 0; i < length; i++) {
            if (isFloating()) {
                Keys.writeFloating(floatingAt(key, i), out, ordered);
            } else {
                Keys.writeWhole(wholeAt(key, i), out, ordered);
            }
        }
        out.writeByte(Keys.END);
    }

    /** The bytes 0 and 1 each get a 1 in front, which leaves a bare 0 to mark the end. */
    private static void writeOrder(byte[] bytes, ByteWriter out) {
        for (byte element : bytes) {
            if (element == 0 || element == 1) {
                out.writeByte(1);
            }
            out.writeByte(element);
        }
        out.writeByte(Keys.END);
    }

    @Override
    public Object canonical(Object key, boolean widen, ClassCoder coder) {
        int length = Array.getLength(key);
        if (key instanceof float[] floats && !widen) {
            float[] canonical = new float[length];
            for (int i = 0; i < length; i++) {
                canonical[i] = (float) Keys.canonical(floats[i]);
            }
            return canonical;
        }
        if (isFloating()) {
            double[] canonical = new double[length];
            Arrays.setAll(canonical, i -> Keys.canonical(floatingAt(key, i)));
            return canonical;
        }
        if (widen && (key instanceof int[] || key instanceof short[])) {
            long[] canonical = new long[length];
            Arrays.setAll(canonical, i -> wholeAt(key, i));
            return canonical;
        }
        return key;
    }

    @Override
    public Object copy(Object value, ClassCoder coder) {
        int length = Array.getLength(value);
        coder.noteCopying(value instanceof byte[] ? length : (long) Long.BYTES * length);
        Object copy = Array.newInstance(type.componentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        return copy;
    }

    private boolean isFloating() {
        return type == double[].class || type == float[].class;
    }

    private static double floatingAt(Object array, int index) {
        return array instanceof double[] doubles ? doubles[index] : ((float[]) array)[index];
    }

    private static long wholeAt(Object array, int index) {
        if (array instanceof long[] longs) {
            return longs[index];
        } else if (array instanceof int[] ints) {
            return ints[index];
        } else if (array instanceof short[] shorts) {
            return shorts[index];
        } else if (array instanceof char[] characters) {
            return characters[index];
        }
        return ((boolean[]) array)[index] ? 1 : 0;
    }
}
