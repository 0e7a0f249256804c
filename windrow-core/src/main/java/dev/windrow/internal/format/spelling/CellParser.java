package dev.windrow.internal.format.spelling;

import static dev.windrow.internal.schema.BadValue.show;

import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.BadValue.Fault;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns text into a value, in any spelling that has one meaning. This is the thorough way: try {@link UsualValues}
 * first where speed matters. One instance serves one thread.
 */
public final class CellParser {
    private static final int UUID_LENGTH = 36;

    private final Notation notation;

    // Made at first need, since most files never leave the usual spellings and patterns are slow to compile.
    private @Nullable NumberSpellings numbers;
    private @Nullable TimeSpellings times;

    private final boolean markInDoubt;

    public CellParser(Notation notation) {
        this.notation = notation;
        this.markInDoubt = notation.decimalMark() == null && notation.shown() == Notation.Shown.DOUBT;
    }

    /** A parser for text of which nothing has been said but, perhaps, its zone. */
    public static CellParser in(@Nullable ZoneId zone) {
        return new CellParser(zone == null ? Notation.UNSPECIFIED : Notation.UNSPECIFIED.with(zone));
    }

    /**
     * The value, of its kind's {@linkplain Kind#valueClass class}. Spaces count only in text, and blank text is null
     * for every other kind.
     */
    public @Nullable Object parse(DataType type, String text) throws BadValue {
        Kind kind = type.kind();
        if (kind == Kind.STRING) {
            return text;
        }
        String bare = kind == Kind.CHAR && text.length() == 1 ? text : strip(text);
        if (bare.isEmpty()) {
            return kind == Kind.BYTES ? new byte[0] : null;
        }
        return switch (kind) {
            case BYTE, SHORT, INT, LONG, BIG_INTEGER, FLOAT, DOUBLE, DECIMAL -> number(kind, bare);
            case DATE, TIME, DATE_TIME, INSTANT, OFFSET_DATE_TIME, ZONED_DATE_TIME -> times().parse(kind, bare);
            case BOOLEAN -> truth(bare);
            case ENUM -> symbol(type, bare);
            default -> other(type, bare);
        };
    }

    /** Whether a fractional number in the usual spelling must be left to {@link #parse}, as 1.234 may have to be. */
    public boolean doubts(byte[] text, int from, int to) {
        return markInDoubt && to - from > 4 && text[to - 4] == '.';
    }

    private Object number(Kind kind, String text) throws BadValue {
        if (numbers == null) {
            numbers = new NumberSpellings(notation);
        }
        return numbers.parse(kind, text);
    }

    /** A date or time from a count of the notation's {@link Notation#epochUnit}, which was spelled as {@code text}. */
    public Object sinceEpoch(Kind kind, BigDecimal count, String text) throws BadValue {
        return times().sinceEpoch(kind, count, text);
    }

    private TimeSpellings times() {
        if (times == null) {
            times = new TimeSpellings(notation);
        }
        return times;
    }

    private static Boolean truth(String text) throws BadValue {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default ->
                throw new BadValue(
                        show(text) + " is not true or false, yes or no, 1 or 0. Correct it, or read it as a String.",
                        Fault.NOT_A_VALUE);
        };
    }

    private static String symbol(DataType type, String text) throws BadValue {
        if (type.indexOfSymbol(text) >= 0) {
            return text;
        }
        String wanted = text.replace(' ', '_').replace('-', '_');
        String found = null;
        int matches = 0;
        for (String name : type.symbols()) {
            if (name.equalsIgnoreCase(wanted) || name.replace("_", "").equalsIgnoreCase(wanted)) {
                found = name;
                matches++;
            }
        }
        if (found == null || matches > 1) {
            throw new BadValue(
                    show(text) + " is not one of " + type.symbols() + ". Correct it, or add it to the enum "
                            + type.name() + ".",
                    Fault.NOT_A_VALUE);
        }
        return found;
    }

    private static Object other(DataType type, String text) throws BadValue {
        Object value;
        try {
            value = switch (type.kind()) {
                case CHAR -> text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
                case YEAR_MONTH -> YearMonth.parse(text);
                case DURATION -> Duration.parse(text);
                // The JDK would pad a UUID that has lost digits.
                case UUID -> text.length() == UUID_LENGTH ? UUID.fromString(text) : null;
                default -> Base64.getDecoder().decode(text);
            };
        } catch (DateTimeException | IllegalArgumentException e) {
            value = null;
        }
        if (value == null) {
            String expected = switch (type.kind()) {
                case CHAR -> "one character";
                case YEAR_MONTH -> "a month such as 2024-01";
                case DURATION -> "a duration such as PT1H30M";
                case UUID -> "a UUID";
                default -> "Base64";
            };
            throw new BadValue(
                    show(text) + " is not " + expected + ". Correct it, or read it as a String.", Fault.NOT_A_VALUE);
        }
        return value;
    }

    /** Strips no-break spaces too, which {@link String#strip} keeps. */
    private static String strip(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}
