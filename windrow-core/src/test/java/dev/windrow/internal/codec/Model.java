package dev.windrow.internal.codec;

import dev.windrow.internal.base.Casts;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The rules for equality and order, written plainly and without the codecs. */
final class Model {
    private Model() {}

    /** Text that differs whenever two values do. */
    static String exact(Object value) {
        List<Object> parts = parts(value);
        if (parts != null) {
            // A hash table may come back as its linked subclass, to keep its order.
            return value.getClass().getName().replace("LinkedHash", "Hash")
                    + parts.stream().map(Model::exact).toList();
        }
        if (value instanceof Double real) {
            return "double" + Double.doubleToRawLongBits(real);
        }
        return value == null ? "null" : value.getClass().getName() + ":" + value;
    }

    /** An object that equals that of another key exactly when the keys are equal. */
    static Object identity(Object key) {
        List<Object> parts = parts(key);
        if (parts != null) {
            List<String> inner =
                    parts.stream().map(part -> String.valueOf(identity(part))).toList();
            return List.of(
                    family(key), isUnordered(key) ? inner.stream().sorted().toList() : inner);
        }
        if (key instanceof Double || key instanceof Float) {
            double real = ((Number) key).doubleValue();
            return "real" + (real == 0 ? 0 : real);
        }
        if (key instanceof BigDecimal decimal) {
            return "decimal" + decimal.stripTrailingZeros();
        }
        return key instanceof Number ? "whole" + key : exact(key);
    }

    static int compare(Object left, Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        } else if (left instanceof Number number) {
            return compareNumbers(number, (Number) right);
        } else if (left instanceof String text) {
            return Arrays.compare(
                    text.codePoints().toArray(), ((String) right).codePoints().toArray());
        } else if (left instanceof byte[] bytes) {
            return Arrays.compareUnsigned(bytes, (byte[]) right);
        } else if (left instanceof Record && left.getClass() != right.getClass()) {
            return left.getClass().getSimpleName().compareTo(right.getClass().getSimpleName());
        } else if (parts(left) == null) {
            return Casts.<Comparable<Object>>as(left).compareTo(right);
        }
        return Arrays.compare(sortedParts(left), sortedParts(right), Model::compare);
    }

    private static Object[] sortedParts(Object value) {
        Object[] parts = parts(value).toArray();
        if (isUnordered(value)) {
            Arrays.sort(parts, Model::compare);
        }
        return parts;
    }

    private static int compareNumbers(Number left, Number right) {
        int ranks = Integer.compare(rank(left), rank(right));
        return ranks != 0 || rank(left) != 0 ? ranks : decimal(left).compareTo(decimal(right));
    }

    private static int rank(Number number) {
        if (!(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue())) {
            return 0;
        }
        return Double.isNaN(number.doubleValue()) ? 2 : (int) Math.signum(number.doubleValue());
    }

    private static BigDecimal decimal(Number number) {
        return number instanceof Double || number instanceof Float
                ? new BigDecimal(number.doubleValue())
                : new BigDecimal(number.toString());
    }

    private static boolean isUnordered(Object value) {
        return value instanceof Set || value instanceof Map;
    }

    private static String family(Object value) {
        return value instanceof Set
                ? "set"
                : value instanceof Map
                        ? "map"
                        : value instanceof List ? "list" : value.getClass().getName();
    }

    /** Null for a value that has no parts. */
    private static List<Object> parts(Object value) {
        List<Object> parts = new ArrayList<>();
        if (value instanceof Collection<?> collection) {
            parts.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, mapped) -> parts.add(Arrays.asList(key, mapped)));
        } else if (value instanceof Optional<?> optional) {
            parts.add(optional.orElse(null));
        } else if (value != null && value.getClass().isArray()) {
            IntStream.range(0, Array.getLength(value)).forEach(i -> parts.add(Array.get(value, i)));
        } else if (value instanceof Record) {
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                parts.add(get(component, value));
            }
        } else {
            return null;
        }
        return parts;
    }

    private static Object get(RecordComponent component, Object record) {
        try {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
