package dev.windrow.internal.scan;

import dev.windrow.internal.scan.ScanFilter.Comparison;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values, other than null, that a test keeps. In doubt, as over a value of another class, it keeps them. */
public sealed interface ValueSet extends Serializable {
    /** A pure test. A value on which it throws is kept. */
    @FunctionalInterface
    interface Check extends Serializable {
        boolean keeps(Object value) throws Exception;
    }

    /** Whether it may have a value between two, both included. Neither is NaN. Text is in the order of code points. */
    boolean mayOverlap(Object least, Object greatest);

    boolean mayContain(Object value);

    /** All its values, if they can be listed. */
    default @Nullable List<Object> members() {
        return null;
    }

    static ValueSet compared(Comparison comparison, Object constant) {
        if (comparison == Comparison.EQUAL) {
            return of(List.of(constant));
        }
        boolean ordered = comparison == Comparison.NOT_EQUAL || !(constant instanceof Enum<?>);
        return ordered && !FilterOrder.isNaN(constant)
                ? new Compared(comparison, FilterOrder.plain(constant))
                : Extreme.EVERYTHING;
    }

    static ValueSet of(Collection<?> constants) {
        List<Object> sorted = new ArrayList<>(constants.size());
        for (Object constant : constants) {
            sorted.add(FilterOrder.plain(constant));
            if (!FilterOrder.areComparable(sorted.get(0), FilterOrder.plain(constant))) {
                return Extreme.EVERYTHING;
            }
        }
        sorted.sort(FilterOrder.INSTANCE);
        boolean plainText = true;
        for (Object constant : sorted) {
            plainText &= ordersAsCodePoints(constant);
        }
        return new Listed(sorted, plainText);
    }

    /**
     * Java orders text by UTF-16 units, and so puts the code points above U+FFFF before U+E000. Text that has neither
     * compares with any other alike in both orders.
     */
    private static boolean ordersAsCodePoints(Object constant) {
        if (constant instanceof String text) {
            for (int i = 0; i < text.length(); i++) {
                if (text.charAt(i) >= Character.MIN_SURROGATE) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * A constant for a plan or a report. A function may have captured a secret, so only truth values, times and numbers
     * are shown. A long number that is sought exactly may be that of a card or an account.
     */
    private static String shown(Object constant, boolean exact) {
        boolean harmless = constant instanceof Number number
                ? !exact || !(Math.abs(number.doubleValue()) >= 1e8)
                : constant instanceof Boolean || constant instanceof Temporal;
        return harmless ? constant.toString() : "?";
    }

    /** No value, or all. */
    enum Extreme implements ValueSet {
        NOTHING,
        EVERYTHING;

        @Override
        public boolean mayOverlap(Object least, Object greatest) {
            return this == EVERYTHING;
        }

        @Override
        public boolean mayContain(Object value) {
            return this == EVERYTHING;
        }

        @Override
        public @Nullable List<Object> members() {
            return this == EVERYTHING ? null : List.of();
        }

        @Override
        public String toString() {
            return this == EVERYTHING ? "has a value" : "has none";
        }
    }

    /** The values that compare so with a constant. */
    record Compared(Comparison comparison, Object constant) implements ValueSet {
        @Override
        public boolean mayOverlap(Object least, Object greatest) {
            return !ordersAsCodePoints(constant) || reaches(least, greatest);
        }

        @Override
        public boolean mayContain(Object value) {
            return FilterOrder.isNaN(value) ? comparison == Comparison.NOT_EQUAL : reaches(value, value);
        }

        private boolean reaches(Object least, Object greatest) {
            if (!FilterOrder.areComparable(constant, least)) {
                return true;
            }
            int low = FilterOrder.INSTANCE.compare(least, constant);
            int high = FilterOrder.INSTANCE.compare(greatest, constant);
            return switch (comparison) {
                case LESS -> low < 0;
                case AT_MOST -> low <= 0;
                case EQUAL -> low <= 0 && high >= 0;
                case NOT_EQUAL -> low != 0 || high != 0;
                case AT_LEAST -> high >= 0;
                case GREATER -> high > 0;
            };
        }

        @Override
        public String toString() {
            return comparison.symbol + " " + shown(constant, comparison == Comparison.NOT_EQUAL);
        }
    }

    /** Some constants, in order. */
    record Listed(List<Object> members, boolean orderedAsCodePoints) implements ValueSet {
        private static final int MOST_SHOWN = 5;

        @Override
        public boolean mayOverlap(Object least, Object greatest) {
            return !orderedAsCodePoints || reaches(least, greatest);
        }

        @Override
        public boolean mayContain(Object value) {
            return reaches(value, value);
        }

        private boolean reaches(Object least, Object greatest) {
            if (members.isEmpty() || !FilterOrder.areComparable(members.get(0), least)) {
                return !members.isEmpty();
            }
            int found = Collections.binarySearch(members, least, FilterOrder.INSTANCE);
            return found >= 0
                    || (~found < members.size() && FilterOrder.INSTANCE.compare(members.get(~found), greatest) <= 0);
        }

        @Override
        public String toString() {
            if (members.size() == 1) {
                return "= " + shown(members.get(0), true);
            } else if (members.size() > MOST_SHOWN) {
                return "in " + members.size() + " values";
            }
            return "in " + members.stream().map(member -> shown(member, true)).toList();
        }
    }

    /** The strings that begin so. */
    record Prefix(String prefix) implements ValueSet {
        @Override
        public boolean mayOverlap(Object least, Object greatest) {
            return !ordersAsCodePoints(prefix)
                    || !(least instanceof String low && greatest instanceof String high)
                    || (high.compareTo(prefix) >= 0 && (low.compareTo(prefix) < 0 || low.startsWith(prefix)));
        }

        @Override
        public boolean mayContain(Object value) {
            return !(value instanceof String text) || text.startsWith(prefix);
        }

        @Override
        public String toString() {
            return "starts with ?";
        }
    }

    /** The values that a function keeps. */
    record Matching(Check check, String description) implements ValueSet {
        @Override
        public boolean mayOverlap(Object least, Object greatest) {
            // Equal numbers of other kinds may still differ, in a zero's sign or in their scale.
            boolean alike = !(least instanceof Number) || least instanceof Integer || least instanceof Long;
            return !alike || !least.equals(greatest) || mayContain(least);
        }

        @Override
        public boolean mayContain(Object value) {
            try {
                // A dictionary or a directory may have a decimal at another scale than its rows do.
                return value instanceof BigDecimal || check.keeps(value);
            } catch (Exception e) {
                return true;
            }
        }

        @Override
        public String toString() {
            return description;
        }
    }
}
