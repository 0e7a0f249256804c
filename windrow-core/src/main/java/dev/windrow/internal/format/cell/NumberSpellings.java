package dev.windrow.internal.format.cell;

import static dev.windrow.internal.format.cell.BadCell.show;

import dev.windrow.internal.format.cell.BadCell.Fault;
import dev.windrow.internal.format.cell.Notation.DecimalMark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them: with grouped digits, a decimal comma, an exponent or an accountant's minus. */
final class NumberSpellings {
    /** The most characters, and the largest exponent, of an exact number. Arithmetic on more would stall. */
    static final int MOST_DIGITS = 10_000;

    /** Spreadsheets show numbers of this many digits with an exponent, and save what they show. */
    private static final int SPREADSHEET_DIGITS = 12;

    private static final String SPACERS = " '\u2019\u00a0\u2009\u202f";
    private static final Pattern UNSIGNED = Pattern.compile("([0-9.," + SPACERS + "]++)([eE][+-]?[0-9]{1,9})?");

    private final @Nullable DecimalMark mark;
    private @Nullable String withDecimalComma;

    NumberSpellings(@Nullable DecimalMark mark) {
        this.mark = mark;
    }

    /** The first number that was taken to have a decimal comma without the user's saying so. */
    @Nullable
    String withDecimalComma() {
        return withDecimalComma;
    }

    Object parse(CellKind kind, String text) throws BadCell {
        if (text.length() > MOST_DIGITS) {
            throw tooLarge(text, "any number, which has at most " + MOST_DIGITS + " digits");
        }
        if (kind == CellKind.DOUBLE || kind == CellKind.FLOAT) {
            return real(kind, text);
        }
        BigDecimal value = new BigDecimal(plain(text, kind.isFractional()));
        if (Math.abs(value.scale()) > MOST_DIGITS) {
            throw tooLarge(text, "an exact number, whose exponent is at most " + MOST_DIGITS);
        }
        return kind == CellKind.DECIMAL ? value : whole(kind, value, text);
    }

    private Object real(CellKind kind, String text) throws BadCell {
        String plain = switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "-nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> plain(text, true);
        };
        Number value = kind == CellKind.FLOAT ? (Number) Float.valueOf(plain) : (Number) Double.valueOf(plain);
        if (Double.isInfinite(value.doubleValue()) && !plain.endsWith("Infinity")) {
            throw tooLarge(text, "a " + kind.name().toLowerCase(Locale.ROOT));
        }
        return value;
    }

    private static Object whole(CellKind kind, BigDecimal value, String text) throws BadCell {
        if (value.scale() < 0 && value.precision() > 1 && value.precision() - value.scale() >= SPREADSHEET_DIGITS) {
            throw new BadCell(
                    show(text) + " is a whole number that has lost its last digits, as happens in a"
                            + " spreadsheet. Export it in full, or declare the component as a double.",
                    Fault.DOES_NOT_FIT);
        }
        BigInteger whole = value.toBigInteger();
        if (new BigDecimal(whole).compareTo(value) != 0) {
            throw new BadCell(
                    show(text) + " is not a whole number. Declare the component as a double or a BigDecimal.",
                    Fault.DOES_NOT_FIT);
        }
        try {
            return switch (kind) {
                case BYTE -> Byte.valueOf(whole.byteValueExact());
                case SHORT -> Short.valueOf(whole.shortValueExact());
                case INT -> Integer.valueOf(whole.intValueExact());
                case LONG -> Long.valueOf(whole.longValueExact());
                default -> whole;
            };
        } catch (ArithmeticException e) {
            throw tooLarge(text, "the type " + kind.name().toLowerCase(Locale.ROOT));
        }
    }

    /** Respells a number as Java reads it. */
    private String plain(String text, boolean fractional) throws BadCell {
        String unsigned = text.replace('\u2212', '-');
        boolean negative = true;
        if (unsigned.startsWith("(") && unsigned.endsWith(")")) {
            unsigned = unsigned.substring(1, unsigned.length() - 1);
        } else if (unsigned.endsWith("-")) {
            unsigned = unsigned.substring(0, unsigned.length() - 1);
        } else {
            negative = unsigned.startsWith("-");
            unsigned = negative || unsigned.startsWith("+") ? unsigned.substring(1) : unsigned;
        }
        Matcher parts = UNSIGNED.matcher(unsigned);
        if (!parts.matches()) {
            throw notANumber(text);
        }
        String exponent = parts.group(2) == null ? "" : parts.group(2);
        return respell(negative ? "-" : "", parts.group(1), exponent, text, fractional || !exponent.isEmpty());
    }

    /** Reads the digits with each decimal mark that is possible, and insists on one meaning. */
    private String respell(String sign, String written, String exponent, String text, boolean fractional)
            throws BadCell {
        String byPoint = mark == DecimalMark.COMMA ? null : ungroup(written, '.');
        String byComma = mark == DecimalMark.POINT ? null : ungroup(written, ',');
        if (byPoint == null) {
            if (byComma == null) {
                throw notANumber(text);
            }
            if (mark == null && withDecimalComma == null) {
                withDecimalComma = text;
            }
            return sign + byComma + exponent;
        }
        // Programs write fractions such as 1.234, so that is no riddle where a fraction is expected.
        if (byComma == null || byPoint.equals(byComma) || (fractional && written.indexOf(',') < 0)) {
            return sign + byPoint + exponent;
        }
        throw new BadCell(
                show(text) + " could be " + sign + byPoint + exponent + " or " + sign + byComma + exponent
                        + ". Write it without grouping its digits.",
                Fault.DECIMAL_MARK);
    }

    /** The digits with a point for the mark and without grouping, or null if that is not how they are written. */
    private static @Nullable String ungroup(String written, char decimalMark) {
        int at = written.indexOf(decimalMark);
        String whole = at < 0 ? written : written.substring(0, at);
        String fraction = at < 0 ? "" : written.substring(at + 1);
        if (digitsEnd(fraction, 0) < fraction.length() || (whole.isEmpty() && fraction.isEmpty())) {
            return null;
        }
        int end = digitsEnd(whole, 0);
        if (end < whole.length()) {
            char spacer = whole.charAt(end);
            if (end == 0 || end > 3 || whole.charAt(0) == '0' || !grouped(whole, end, spacer)) {
                return null;
            }
            whole = whole.replace(String.valueOf(spacer), "");
        }
        return at < 0 ? whole : whole + "." + fraction;
    }

    /** Groups have three digits, or in India two before the last. */
    private static boolean grouped(String whole, int from, char spacer) {
        for (int at = from; at < whole.length(); ) {
            int end = digitsEnd(whole, at + 1);
            int size = end - at - 1;
            if (whole.charAt(at) != spacer || (size != 3 && (size != 2 || spacer != ',' || end == whole.length()))) {
                return false;
            }
            at = end;
        }
        return true;
    }

    private static int digitsEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }

    private BadCell notANumber(String text) {
        String style = mark == null ? "" : " with a decimal " + mark.name().toLowerCase(Locale.ROOT);
        return new BadCell(
                show(text) + " is not a number" + style + ". Correct it, or read it as a String.", Fault.NOT_A_VALUE);
    }

    private static BadCell tooLarge(String text, String type) {
        return new BadCell(
                show(text) + " is out of range for " + type + ". Declare a wider type, or a String.",
                Fault.DOES_NOT_FIT);
    }
}
