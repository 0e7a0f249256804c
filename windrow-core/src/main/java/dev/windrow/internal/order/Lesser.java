package dev.windrow.internal.order;

import dev.windrow.Fn2;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Picks the first of two values in the natural order or its reverse. Numbers are chosen unboxed and boxed afresh:
 * the compiler can remove such a box, but not a choice between two.
 */
record Lesser(boolean descending, Comparator<@Nullable Object> comparator) implements Fn2<Object, Object, Object> {
    @Override
    public Object apply(Object left, Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            long first = a;
            long second = b;
            return descending ? Math.max(first, second) : Math.min(first, second);
        }
        if (left instanceof Integer a && right instanceof Integer b) {
            int first = a;
            int second = b;
            return descending ? Math.max(first, second) : Math.min(first, second);
        }
        if (left instanceof Double a && right instanceof Double b) {
            int order = NaturalOrder.compareDoubles(a, b);
            return (descending ? order >= 0 : order <= 0) ? a.doubleValue() : b.doubleValue();
        }
        return comparator.compare(left, right) <= 0 ? left : right;
    }
}
