package dev.windrow.internal.checked;

import dev.windrow.Pair;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import dev.windrow.internal.codec.reflect.Fields;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Whether two results of a combiner are the same but for rounding and for the order inside collections, which is how
 * values that were merely gathered differ.
 */
final class Likeness {
    private static final double DOUBLE_ERROR = 1e-12;
    private static final double FLOAT_ERROR = 1e-5;

    /** A decimal with fewer digits than the smallest standard {@code MathContext} has not been rounded by one. */
    private static final int LEAST_ROUNDED_DIGITS = 7;

    private final Coder coder;

    /** The objects that are being looked into, so that a cycle ends. */
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The largest floating-point operand. Where terms cancel, the error follows from it and not from the result. */
    private double scale;

    Likeness(Coder coder) {
        this.coder = coder;
    }

    void allowFor(@Nullable Object operand) {
        if (operand instanceof Double || operand instanceof Float) {
            double size = Math.abs(((Number) operand).doubleValue());
            scale = size > scale ? size : scale;
        } else if (operand != null && open.add(operand)) {
            parts(operand).ifPresent(parts -> parts.forEach(this::allowFor));
            open.remove(operand);
        }
    }

    boolean alike(@Nullable Object first, @Nullable Object second) {
        if (Objects.deepEquals(first, second)) {
            return true;
        }
        if (first == null || second == null) {
            return false;
        }
        if (first instanceof Number left && second instanceof Number right) {
            return close(left, right);
        }
        if (first instanceof CharSequence && second instanceof CharSequence) {
            return first.toString().equals(second.toString());
        }
        if (!open.add(first)) {
            return true;
        }
        boolean same = partsAlike(first, second);
        open.remove(first);
        return same;
    }

    /**
     * Whether two results differ only in that each is another of the two operands. Pairs and maps are judged part by
     * part, as their semigroups combine them.
     */
    boolean alikeButForChoice(
            @Nullable Object first, @Nullable Object second, @Nullable Object left, @Nullable Object right) {
        if (alike(first, second)
                || (alike(first, left) && alike(second, right))
                || (alike(first, right) && alike(second, left))) {
            return true;
        }
        if (first instanceof Pair<?, ?> one
                && second instanceof Pair<?, ?> other
                && left instanceof Pair<?, ?> lefts
                && right instanceof Pair<?, ?> rights) {
            return alikeButForChoice(one.first(), other.first(), lefts.first(), rights.first())
                    && alikeButForChoice(one.second(), other.second(), lefts.second(), rights.second());
        }
        return first instanceof Map<?, ?> one
                && second instanceof Map<?, ?> other
                && left instanceof Map<?, ?> lefts
                && right instanceof Map<?, ?> rights
                && one.keySet().equals(other.keySet())
                && one.keySet().stream()
                        .allMatch(key ->
                                alikeButForChoice(one.get(key), other.get(key), lefts.get(key), rights.get(key)));
    }

    private boolean close(Number left, Number right) {
        if (left instanceof BigDecimal one && right instanceof BigDecimal other) {
            BigDecimal error = one.precision() < LEAST_ROUNDED_DIGITS
                    ? BigDecimal.ZERO
                    : one.ulp().max(other.ulp()).scaleByPowerOfTen(1);
            return one.subtract(other).abs().compareTo(error) <= 0;
        }
        if (!(left instanceof Double || left instanceof Float)) {
            return left.toString().equals(right.toString());
        }
        double size = Math.max(scale, Math.max(Math.abs(left.doubleValue()), Math.abs(right.doubleValue())));
        // Whether a sum overflows on the way is a matter of rounding too.
        return !Double.isFinite(size)
                || Math.abs(left.doubleValue() - right.doubleValue())
                        <= size * (left instanceof Float ? FLOAT_ERROR : DOUBLE_ERROR);
    }

    private boolean partsAlike(Object first, Object second) {
        Optional<List<@Nullable Object>> lefts = parts(first);
        Optional<List<@Nullable Object>> rights = parts(second);
        if (lefts.isEmpty() || rights.isEmpty()) {
            return Arrays.equals(encode(first), encode(second));
        }
        if (lefts.get().size() != rights.get().size()) {
            return false;
        }
        if (first instanceof Collection || first instanceof Map) {
            return matchUp(lefts.get(), rights.get());
        }
        return (first instanceof Map.Entry || first.getClass() == second.getClass())
                && IntStream.range(0, lefts.get().size())
                        .allMatch(i -> alike(lefts.get().get(i), rights.get().get(i)));
    }

    /** Each search starts where the last one ended, so collections in the same or a rotated order take linear time. */
    private boolean matchUp(List<@Nullable Object> lefts, List<@Nullable Object> rights) {
        boolean[] taken = new boolean[rights.size()];
        int next = 0;
        for (Object left : lefts) {
            for (int tried = 0; taken[next] || !alike(left, rights.get(next)); next = (next + 1) % taken.length) {
                if (++tried == taken.length) {
                    return false;
                }
            }
            taken[next] = true;
        }
        return true;
    }

    /** What a value holds, or nothing if it is closed to reflection, as the JDK's classes are. */
    private static Optional<List<@Nullable Object>> parts(Object value) {
        List<@Nullable Object> parts = new ArrayList<>();
        if (value instanceof Collection<?> collection) {
            parts.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            parts.addAll(map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            parts.add(entry.getKey());
            parts.add(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            optional.ifPresent(parts::add);
        } else if (value.getClass().isArray()) {
            IntStream.range(0, Array.getLength(value)).forEach(i -> parts.add(Array.get(value, i)));
        } else if (value.getClass().getName().startsWith("java.") || !addFields(value, parts)) {
            return Optional.empty();
        }
        return Optional.of(parts);
    }

    private static boolean addFields(Object value, List<@Nullable Object> parts) {
        for (Field field : Fields.all(value.getClass())) {
            if (!field.trySetAccessible()) {
                return false;
            }
            if (!Modifier.isTransient(field.getModifiers())) {
                parts.add(Fields.get(field, value));
            }
        }
        return true;
    }

    private byte[] encode(Object value) {
        ByteWriter out = new ByteWriter(64);
        coder.write(value, out);
        return out.toByteArray();
    }
}
