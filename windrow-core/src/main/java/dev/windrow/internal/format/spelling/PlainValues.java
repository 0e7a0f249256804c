package dev.windrow.internal.format.spelling;

import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;

/** Tells the spellings that say no more than their values do. {@code 007}, {@code +49} and {@code yes} say more. */
public final class PlainValues {
    /** A double tells apart all numbers of so many digits. */
    private static final int DOUBLE_DIGITS = 15;

    private static final int DATE_LENGTH = 10;

    private PlainValues() {}

    /** Takes text that is not empty, and that is a value of the kind if it is a date or a time. */
    public static boolean isPlain(Kind kind, byte[] text, int from, int to) {
        return switch (kind) {
            case LONG -> endOfWhole(text, from, to) == to;
            case DECIMAL -> endOfFraction(text, from, to) == to;
            case DOUBLE ->
                endOfFraction(text, from, to) == to
                        && (to - from <= DOUBLE_DIGITS
                                || isDouble(new BigDecimal(
                                        new String(text, from, to - from, StandardCharsets.ISO_8859_1))));
            case BOOLEAN -> to - from >= "true".length();
            case DATE -> to - from == DATE_LENGTH && text[from + 4] == '-';
            case DATE_TIME -> to - from > DATE_LENGTH && text[from + 4] == '-';
            case INSTANT -> to - from > DATE_LENGTH && text[from + 4] == '-' && text[to - 1] == 'Z';
            case OFFSET_DATE_TIME -> to - from > DATE_LENGTH && text[from + 4] == '-' && text[to - 1] != ']';
            default -> true;
        };
    }

    /** Whether it is the nearest double, printed to its own number of digits. */
    public static boolean isDouble(BigDecimal number) {
        if (number.precision() <= DOUBLE_DIGITS && Math.abs(number.scale()) <= DOUBLE_DIGITS) {
            return true;
        }
        double nearest = number.doubleValue();
        return Double.isFinite(nearest)
                && new BigDecimal(nearest)
                                .round(new MathContext(
                                        number.stripTrailingZeros().precision()))
                                .compareTo(number)
                        == 0;
    }

    /** Where the digits end, or -1 if there are none or they begin with a zero that is not needed. */
    private static int endOfWhole(byte[] text, int from, int to) {
        int first = text[from] == '-' ? from + 1 : from;
        int end = endOfDigits(text, first, to);
        return end == first || (text[first] == '0' && end > first + 1) ? -1 : end;
    }

    private static int endOfFraction(byte[] text, int from, int to) {
        int point = endOfWhole(text, from, to);
        return point >= 0 && point + 1 < to && text[point] == '.' ? endOfDigits(text, point + 1, to) : point;
    }

    private static int endOfDigits(byte[] text, int from, int to) {
        int end = from;
        while (end < to && text[end] >= '0' && text[end] <= '9') {
            end++;
        }
        return end;
    }
}
