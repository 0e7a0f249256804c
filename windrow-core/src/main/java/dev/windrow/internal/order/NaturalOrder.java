package dev.windrow.internal.order;

import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.Coder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The natural order on objects, for one thread. The coder's bytes define it; the common classes skip them. */
public final class NaturalOrder {
    private final Coder coder;
    private @Nullable ByteWriter scratch;

    public NaturalOrder(Coder coder) {
        this.coder = coder;
    }

    public int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Long a && right instanceof Long b) {
            return Long.compare(a, b);
        }
        if (left instanceof Integer a && right instanceof Integer b) {
            return Integer.compare(a, b);
        }
        if (left instanceof Double a && right instanceof Double b) {
            return compareDoubles(a, b);
        }
        if (left instanceof String a && right instanceof String b) {
            return compareCodePoints(a, b);
        }
        return compareOthers(left, right);
    }

    private int compareOthers(@Nullable Object left, @Nullable Object right) {
        if (left instanceof LocalDate a && right instanceof LocalDate b) {
            return a.compareTo(b);
        }
        if (left instanceof LocalDateTime a && right instanceof LocalDateTime b) {
            return a.compareTo(b);
        }
        if (left instanceof Instant a && right instanceof Instant b) {
            return a.compareTo(b);
        }
        if (left instanceof BigDecimal a && right instanceof BigDecimal b) {
            return a.compareTo(b);
        }
        if (scratch == null) {
            scratch = new ByteWriter(64);
        }
        scratch.position(0);
        coder.writeOrder(left, scratch);
        int middle = scratch.position();
        coder.writeOrder(right, scratch);
        return Arrays.compareUnsigned(scratch.array(), 0, middle, scratch.array(), middle, scratch.position());
    }

    static int compareDoubles(double left, double right) {
        // Adding zero turns -0.0 into 0.0.
        return Double.compare(left + 0.0, right + 0.0);
    }

    private static int compareCodePoints(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            char a = left.charAt(i);
            char b = right.charAt(i);
            if (a != b) {
                return Math.max(a, b) < Character.MIN_SURROGATE ? a - b : compareAround(left, right, i);
            }
        }
        return left.length() - right.length();
    }

    /** The first characters to differ may each be the first or the second half of a pair, or stand alone. */
    private static int compareAround(String left, String right, int index) {
        int before = index == 0 ? 0 : left.codePointAt(index - 1) - right.codePointAt(index - 1);
        return before != 0 ? before : left.codePointAt(index) - right.codePointAt(index);
    }
}
