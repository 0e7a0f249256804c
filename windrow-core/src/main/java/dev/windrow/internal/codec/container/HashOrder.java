package dev.windrow.internal.codec.container;

import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Helps a rebuilt hash table to iterate in the order of the original. */
final class HashOrder {
    private static final int DEFAULT_CAPACITY = 16;
    private static final int MOST_SLACK = 64;

    private HashOrder() {}

    /**
     * The table size at which a {@code HashMap} would put every {@code stride}-th element in this order, if one near
     * their number does. It is a guess at the JDK's layout, so the caller checks the result with {@link #isKept}.
     */
    static int capacity(@Nullable Object[] contents, int stride) {
        int size = contents.length / stride;
        int tight = Integer.highestOneBit(Math.max(1, size + (size - 1) / 3) * 2 - 1);
        int usual = Math.max(DEFAULT_CAPACITY, tight);
        if (isInBucketOrder(contents, stride, usual)) {
            return usual;
        }
        for (int capacity = tight; capacity > 0 && capacity / MOST_SLACK <= usual; capacity *= 2) {
            if (isInBucketOrder(contents, stride, capacity)) {
                return capacity;
            }
        }
        return usual;
    }

    private static boolean isInBucketOrder(@Nullable Object[] contents, int stride, int capacity) {
        int previous = 0;
        for (int i = 0; i < contents.length; i += stride) {
            int hash = Objects.hashCode(contents[i]);
            int bucket = (hash ^ (hash >>> 16)) & (capacity - 1);
            if (bucket < previous) {
                return false;
            }
            previous = bucket;
        }
        return true;
    }

    /** {@code Set.of} and {@code Map.of} iterate backwards in every other JVM, and are then best filled backwards. */
    static Object[] reversed(Set<?> members) {
        Object[] reversed = members.toArray();
        Collections.reverse(Arrays.asList(reversed));
        return reversed;
    }

    static boolean isKept(Set<?> rebuilt, @Nullable Object[] contents, int stride) {
        int index = 0;
        for (Object element : rebuilt) {
            if (element != contents[index]) {
                return false;
            }
            index += stride;
        }
        return true;
    }
}
