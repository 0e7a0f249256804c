package dev.windrow.internal.codec.reflect;

import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.PerClass;
import dev.windrow.internal.base.Regions;
import dev.windrow.schema.Schema;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a value holds, assuming compressed pointers. It counts every element of a collection. */
public final class HeapSize {
    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE = 4;
    private static final int CONTAINER = 48;
    /** A hash table's node and slot, or a tree's or linked list's node. */
    private static final int NODE = 40;

    /** Bounds the walk from an object that refers to much of the program. Elements of a few objects do not count. */
    private static final int MOST_VISITS = 100_000;

    /** Down to here, objects are walked by recursion, and one that is met twice counts twice. */
    private static final int FEW_LEVELS = 4;

    /** So many objects are searched faster than they are given identity hashes. */
    private static final int MOST_SEARCHED = 16;

    /**
     * What is known of a class's objects.
     *
     * @param bytes the object, and what its fields of a fixed size refer to
     * @param container whether it holds objects in some other way than by fields that can be read
     * @param flat whether {@link #flatSize} knows it
     * @param steady whether each keeps its size for life
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Shape(long bytes, Field[] references, boolean container, boolean flat, boolean steady) {}

    private static final PerClass<Shape> SHAPES = new PerClass<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return shapeOf(type);
        }
    };

    /** The objects to visit, each once. */
    private final List<Object> found = new ArrayList<>(MOST_SEARCHED);

    private @Nullable Set<Object> seen;
    private long total;

    private HeapSize() {}

    public static long of(@Nullable Object value) {
        long few = ofFew(value);
        return few >= 0 ? few : new HeapSize().walk(Casts.as(value));
    }

    /** The size of a value that is only a few objects, with no collection among them, or else -1. */
    public static long ofFew(@Nullable Object value) {
        return ofFew(value, FEW_LEVELS);
    }

    /** Whether all objects of a class have one size. */
    public static boolean isFixed(Class<?> type) {
        Shape shape = SHAPES.get(type);
        return shape.references.length == 0 && !shape.container && !shape.flat;
    }

    /** Whether an object of a class keeps its size for life. */
    public static boolean isSteady(Class<?> type) {
        return SHAPES.get(type).steady;
    }

    private static long ofFew(@Nullable Object value, int levels) {
        if (value == null) {
            return 0;
        } else if (value instanceof String string) {
            int length = string.length();
            boolean wide = length > 0 && (string.charAt(0) | string.charAt(length / 2)) > 0xFF;
            return 24 + Regions.arrayBytes((wide ? 2L : 1L) * length);
        } else if (value instanceof Long || value instanceof Double) {
            return 24;
        }
        Shape shape = SHAPES.get(value.getClass());
        if (shape.flat) {
            return flatSize(value);
        } else if (shape.container || (levels == 0 && shape.references.length > 0)) {
            return -1;
        }
        long bytes = shape.bytes;
        for (Field field : shape.references) {
            long part = ofFew(Fields.get(field, value), levels - 1);
            if (part < 0) {
                return -1;
            }
            bytes += part;
        }
        return bytes;
    }

    /** The size of an object that refers to no values, and has a length of its own. */
    private static long flatSize(Object value) {
        if (value instanceof byte[] bytes) {
            return Regions.arrayBytes(bytes.length);
        } else if (value instanceof BigInteger number) {
            return 64L + number.bitLength() / 8;
        } else if (value instanceof BigDecimal number) {
            return number.precision() <= 18 ? 40 : 104L + number.precision() / 2;
        } else if (value instanceof StringBuilder text) {
            return 24 + Regions.arrayBytes(text.capacity());
        } else if (value instanceof StringBuffer text) {
            return 24 + Regions.arrayBytes(text.capacity());
        } else if (value instanceof BitSet bits) {
            return 24 + Regions.arrayBytes(bits.size() / 8);
        } else if (value instanceof ByteBuffer buffer) {
            return 56 + Regions.arrayBytes(buffer.capacity());
        } else if (value instanceof ByteArrayOutputStream bytes) {
            return 24 + Regions.arrayBytes(bytes.size());
        }
        return Regions.arrayBytes(
                (long) Array.getLength(value) * width(value.getClass().componentType()));
    }

    private long walk(Object root) {
        found.add(root);
        int visits = 0;
        while (visits < Math.min(found.size(), MOST_VISITS)) {
            try {
                visit(found.get(visits++));
            } catch (RuntimeException | LinkageError e) {
                // A user's collection may refuse to be read, and an estimate must not fail the job.
                total += CONTAINER;
            }
        }
        return total + (long) CONTAINER * (found.size() - visits);
    }

    private void add(@Nullable Object value) {
        long few = ofFew(value, 2);
        if (few >= 0) {
            total += few;
        } else if (value != null && isNew(value)) {
            found.add(value);
        }
    }

    private boolean isNew(Object value) {
        if (seen == null) {
            for (Object other : found) {
                if (other == value) {
                    return false;
                }
            }
            if (found.size() < MOST_SEARCHED) {
                return true;
            }
            seen = Collections.newSetFromMap(new IdentityHashMap<>());
            seen.addAll(found);
        }
        return seen.add(value);
    }

    private void visit(Object value) {
        Shape shape = SHAPES.get(value.getClass());
        total += shape.bytes;
        for (Field field : shape.references) {
            add(Fields.get(field, value));
        }
        if (value instanceof Object[] array) {
            addAll(Arrays.asList(array), REFERENCE);
        } else if (value instanceof Optional<?> optional) {
            add(optional.orElse(null));
        } else if (value instanceof AtomicReference<?> reference) {
            add(reference.get());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            add(entry.getKey());
            add(entry.getValue());
        } else if (value instanceof Collection<?> collection) {
            boolean flat =
                    value instanceof RandomAccess || value instanceof ArrayDeque || value instanceof PriorityQueue;
            // A set is a map inside.
            total += flat ? 0 : 2 * CONTAINER;
            addAll(collection, flat ? REFERENCE + 2 : NODE);
        } else if (value instanceof Map<?, ?> map) {
            total += CONTAINER;
            addAll(map.keySet(), NODE);
            addAll(map.values(), 0);
        }
    }

    private void addAll(Collection<?> elements, int bytesEach) {
        total += ARRAY_HEADER + (long) elements.size() * bytesEach;
        for (Object element : elements) {
            add(element);
        }
    }

    private static Shape shapeOf(Class<?> type) {
        if (isAny(type, Enum.class, Class.class, ClassLoader.class, Schema.class)) {
            return new Shape(0, new Field[0], false, false, true);
        }
        long bytes = shallowSize(type);
        List<Field> references = new ArrayList<>();
        for (Field field : Fields.references(type)) {
            Class<?> held = field.getType();
            if (Fields.isJdk(held) && Modifier.isFinal(held.getModifiers()) && isFixed(held)) {
                bytes += SHAPES.get(held).bytes;
            } else if (!held.isEnum()) {
                references.add(field);
            }
        }
        boolean container = isAny(
                type,
                Object[].class,
                Optional.class,
                AtomicReference.class,
                Map.Entry.class,
                Collection.class,
                Map.class);
        boolean buffer =
                isAny(type, StringBuilder.class, StringBuffer.class, BitSet.class, ByteArrayOutputStream.class);
        boolean steady = !container && !buffer;
        for (Field field : references) {
            steady &= Modifier.isFinal(field.getModifiers()) && hasFixedLength(field.getType());
        }
        return new Shape(bytes, references.toArray(new Field[0]), container, buffer || hasFixedLength(type), steady);
    }

    private static boolean hasFixedLength(Class<?> type) {
        return (type.isArray() && type.componentType().isPrimitive())
                || isAny(type, String.class, BigInteger.class, BigDecimal.class, ByteBuffer.class);
    }

    private static boolean isAny(Class<?> type, Class<?>... kinds) {
        for (Class<?> kind : kinds) {
            if (kind.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }

    private static long shallowSize(Class<?> type) {
        long bytes = HEADER;
        for (Field field : Fields.all(type)) {
            // The objects inside a time value cannot be read, and are small.
            boolean time = field.getDeclaringClass().getPackageName().equals("java.time");
            bytes += width(field.getType()) + (time && !field.getType().isPrimitive() ? 24 : 0);
        }
        return aligned(bytes);
    }

    private static int width(Class<?> type) {
        if (type == long.class || type == double.class) {
            return 8;
        } else if (type == byte.class || type == boolean.class) {
            return 1;
        }
        return type == short.class || type == char.class ? 2 : REFERENCE;
    }

    private static long aligned(long bytes) {
        return (bytes + 7) & -8L;
    }
}
