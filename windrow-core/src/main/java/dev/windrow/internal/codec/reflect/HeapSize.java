package dev.windrow.internal.codec.reflect;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Estimates the heap that a value holds, assuming compressed pointers. It walks without recursion and samples. */
public final class HeapSize {
    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE = 4;
    private static final int CONTAINER = 48;
    /** A hash table's node and slot, or a tree's or linked list's node. */
    private static final int NODE = 40;

    private static final int SAMPLES = 16;
    private static final int MOST_VISITS = 100_000;

    private static final ClassValue<Long> SHALLOW_SIZES = new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
            return shallowSize(type);
        }
    };

    /** An object, and how many like it it stands for. */
    private record Sample(Object value, double weight) {}

    private final ArrayDeque<Sample> pending = new ArrayDeque<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
    private double total;

    private HeapSize() {}

    public static long of(@Nullable Object value) {
        long flat = flatSize(value);
        if (flat >= 0) {
            return flat;
        }
        HeapSize size = new HeapSize();
        size.add(value, 1);
        for (int visits = 0; visits < MOST_VISITS && !size.pending.isEmpty(); visits++) {
            Sample next = size.pending.remove();
            try {
                size.visit(next.value(), next.weight());
            } catch (RuntimeException | LinkageError e) {
                // A user's collection may refuse to be read, and an estimate must not fail the job.
                size.total += next.weight() * CONTAINER;
            }
        }
        return (long) size.total;
    }

    /** The size of a value that needs no walk, or else -1. */
    private static long flatSize(@Nullable Object value) {
        if (value == null || value instanceof Enum || value instanceof Class || value instanceof ClassLoader) {
            return 0;
        } else if (value instanceof String string) {
            int length = string.length();
            boolean wide = length > 0 && (string.charAt(0) | string.charAt(length / 2)) > 0xFF;
            return 24 + aligned(ARRAY_HEADER + (wide ? 2L : 1L) * length);
        } else if (value instanceof Long || value instanceof Double) {
            return 24;
        } else if (value instanceof Integer) {
            return 16;
        } else if (value instanceof BigInteger number) {
            return 64L + number.bitLength() / 8;
        } else if (value instanceof BigDecimal number) {
            return number.precision() <= 18 ? 40 : 104L + number.precision() / 2;
        } else if (value instanceof StringBuilder text) {
            return 40L + text.capacity();
        } else if (value instanceof BitSet bits) {
            return 40L + bits.size() / 8;
        } else if (value instanceof ByteBuffer buffer) {
            return 72L + buffer.capacity();
        } else if (value instanceof ByteArrayOutputStream bytes) {
            return 40L + bytes.size();
        }
        Class<?> element = value.getClass().componentType();
        return element != null && element.isPrimitive()
                ? aligned(ARRAY_HEADER + (long) Array.getLength(value) * width(element))
                : -1;
    }

    private void add(@Nullable Object value, double weight) {
        long flat = flatSize(value);
        if (flat >= 0) {
            total += weight * flat;
        } else if (value != null && seen.add(value)) {
            pending.add(new Sample(value, weight));
        }
    }

    private void visit(Object value, double weight) {
        total += weight * SHALLOW_SIZES.get(value.getClass());
        for (Field field : Fields.references(value.getClass())) {
            add(Fields.get(field, value), weight);
        }
        if (value instanceof Object[] array) {
            sample(Arrays.asList(array), REFERENCE, weight);
        } else if (value instanceof Optional<?> optional) {
            add(optional.orElse(null), weight);
        } else if (value instanceof AtomicReference<?> reference) {
            add(reference.get(), weight);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            add(entry.getKey(), weight);
            add(entry.getValue(), weight);
        } else if (value instanceof Collection<?> collection) {
            boolean flat =
                    value instanceof RandomAccess || value instanceof ArrayDeque || value instanceof PriorityQueue;
            sample(collection, flat ? REFERENCE + 2 : NODE, weight);
        } else if (value instanceof Map<?, ?> map) {
            sample(map.keySet(), NODE, weight);
            sample(map.values(), 0, weight);
        }
    }

    private void sample(Collection<?> elements, int bytesEach, double weight) {
        int size = elements.size();
        int count = Math.min(size, SAMPLES);
        total += weight * (ARRAY_HEADER + (double) size * bytesEach);
        Iterator<?> iterator = elements.iterator();
        for (int i = 0; i < count; i++) {
            Object element = elements instanceof List<?> list && elements instanceof RandomAccess
                    ? list.get((int) ((long) i * size / count))
                    : iterator.next();
            add(element, weight * size / count);
        }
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
