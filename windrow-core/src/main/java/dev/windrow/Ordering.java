package dev.windrow;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An order to sort by. It is data rather than code, so that the engine can sort on bytes.
 *
 * <p>The natural order is null first, numbers by value with NaN last, strings by code point, enums by ordinal, records
 * and lists field by field, and the variants of a type by name. {@link #compare} follows it too.
 * Make one with the static methods, and do not implement this.
 */
public interface Ordering<T extends @Nullable Object> extends Comparator<T>, Serializable {
    /** The natural order of the values themselves. */
    static <T extends @Nullable Object> Ordering<T> natural() {
        return CoreFactory.naturalOrder();
    }

    /** The natural order of a key. */
    static <T extends @Nullable Object> Ordering<T> by(Fn<? super T, ?> keyFn) {
        return CoreFactory.orderBy(keyFn);
    }

    /** The reverse of the natural order of a key, so null comes last. */
    static <T extends @Nullable Object> Ordering<T> byDescending(Fn<? super T, ?> keyFn) {
        return Ordering.<T>by(keyFn).reversed();
    }

    /** The order of a comparator lambda. It sorts objects rather than bytes, and so is slower than {@link #by}. */
    static <T extends @Nullable Object> Ordering<T> of(Comparison<? super T> comparison) {
        return CoreFactory.orderOf(comparison);
    }

    /** The order of an existing comparator, such as {@link String#CASE_INSENSITIVE_ORDER}. */
    static <T extends @Nullable Object> Ordering<T> of(Comparator<? super T> comparator) {
        return CoreFactory.orderOf(comparator);
    }

    /** This order, with ties broken by the natural order of a key. */
    default Ordering<T> thenBy(Fn<? super T, ?> keyFn) {
        return CoreFactory.chain(this, Ordering.<T>by(keyFn));
    }

    /** This order, with ties broken by the reverse of the natural order of a key. */
    default Ordering<T> thenByDescending(Fn<? super T, ?> keyFn) {
        return CoreFactory.chain(this, Ordering.<T>byDescending(keyFn));
    }

    /** The opposite order. Values that tie still keep their input order in a sort. */
    @Override
    Ordering<T> reversed();

    /** A comparator that may throw, and that can travel to a cluster. */
    @FunctionalInterface
    interface Comparison<T extends @Nullable Object> extends Comparator<T>, Serializable {
        /** Negative if {@code left} comes first, zero for a tie, and else positive. */
        int apply(T left, T right) throws Exception;

        @Override
        @SuppressWarnings("FunctionalInterfaceMethodChanged") // The subtype lets one lambda fit both forms of "of".
        default int compare(T left, T right) {
            try {
                return apply(left, right);
            } catch (Exception e) {
                throw CoreFactory.unchecked(e);
            }
        }
    }
}
