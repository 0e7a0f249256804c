package dev.windrow.internal.codec;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An array of objects, which comes back with its run-time component type. */
final class ObjectArrayCodec extends CompositeCodec {
    private ObjectArrayCodec(Class<?> type) {
        super(type, Keys.OBJECT_ARRAY, false, false);
    }

    static ClassCodec of(Class<?> type) {
        return new ObjectArrayCodec(type);
    }

    @Override
    @Nullable
    Object[] parts(Object value) {
        Object[] array = (Object[]) value;
        return Arrays.copyOf(array, array.length, Object[].class);
    }

    @Override
    Object assemble(@Nullable Object[] parts, ClassCoder coder) {
        Object array = Array.newInstance(type.componentType(), parts.length);
        System.arraycopy(parts, 0, array, 0, parts.length);
        return array;
    }

    @Override
    String step(int index) {
        return "[" + index + "]";
    }

    @Override
    void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        ContainerKeys.writeSequence((Object[]) key, out, coder, ordered);
    }

    @Override
    Object canonical(Object key, boolean widen, ClassCoder coder) {
        @Nullable Object[] parts = parts(key);
        boolean fits = true;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = coder.canonicalPart(parts[i], widen);
            fits &= parts[i] == null || type.componentType().isInstance(parts[i]);
        }
        return fits ? assemble(parts, coder) : widen ? parts : key;
    }
}
