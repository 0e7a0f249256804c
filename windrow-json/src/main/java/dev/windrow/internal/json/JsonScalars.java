package dev.windrow.internal.json;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.codec.RepeatedStrings;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.ExactNumbers;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.internal.format.spelling.UsualValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Reads a string, number or boolean. A JSON number has one spelling, and a string may have any that a CSV cell may. */
final class JsonScalars extends JsonValues.FieldReader {
    // Every whole number below these is exactly a float, or a double.
    private static final double EXACT_FLOATS = 0x1p24;
    private static final double EXACT_DOUBLES = 0x1p53;

    private static final int LARGEST_EXPONENT = 10_000;

    private final DataType type;
    private final Kind kind;
    private final CellParser cells;
    private final Supplier<CellParser> survey;

    /** Whether the user has settled what the survey would. */
    private final boolean said;

    private final boolean usual;
    private final boolean counted;
    private final RepeatedStrings strings = new RepeatedStrings();
    private @Nullable CellParser surveyed;

    JsonScalars(Field field, CellParser cells, Supplier<CellParser> survey, Notation notation) {
        super(field);
        this.type = field.type();
        this.kind = type.kind();
        this.cells = cells;
        this.survey = survey;
        this.said = kind.isNumber()
                ? notation.decimalMark() != null
                : notation.dateOrder() != null || notation.datePattern() != null;
        this.counted = kind.hasDate() && notation.epochUnit() != null;
        this.usual = notation.agreesWithUsual(kind) && !kind.isFractional();
    }

    @Override
    void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
        if (!token.isNumeric() || !readUsualNumber(in, token, out, row)) {
            set(out, row, value(in, token));
        }
    }

    /** Reads a number that fits its primitive beyond doubt. */
    private boolean readUsualNumber(JsonParser in, JsonToken token, Vector out, int row) {
        if (kind == Kind.DOUBLE) {
            double nearest = in.getDoubleValue();
            out.longs[row] = Double.doubleToRawLongBits(nearest);
            return nearest != 0 && Math.abs(nearest) < EXACT_DOUBLES;
        } else if (token != JsonToken.VALUE_NUMBER_INT
                || (kind != Kind.INT && kind != Kind.LONG)
                || in.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return false;
        }
        long whole = in.getLongValue();
        out.longs[row] = whole;
        return kind == Kind.LONG || whole == (int) whole;
    }

    private @Nullable Object value(JsonParser in, JsonToken token) throws BadValue {
        if (token.isStructStart()) {
            throw mismatch(token);
        }
        if (token.isNumeric() && kind.isNumber()) {
            return number(in);
        }
        if (token.isNumeric() && kind.hasDate()) {
            return sinceEpoch(exact(in), in.getString());
        }
        if (token != JsonToken.VALUE_STRING && kind != Kind.STRING && kind != Kind.BOOLEAN) {
            throw mismatch(token);
        }
        if (in instanceof LongLineParser && kind == Kind.STRING) {
            return in.getString();
        }
        char[] text = in.getStringCharacters();
        int from = in.getStringOffset();
        int to = from + in.getStringLength();
        if (kind == Kind.STRING) {
            return strings.get(text, from, to);
        }
        Object value = usual && to > from ? UsualValues.parse(kind, text, from, to) : null;
        try {
            return value != null ? value : parse(new String(text, from, to - from));
        } catch (BadValue e) {
            throw e.withAdvice(option(e));
        }
    }

    private Object sinceEpoch(BigDecimal count, String text) throws BadValue {
        if (!counted) {
            throw new BadValue(text + " is a number, which does not say its unit. If it counts from 1970, call"
                    + " epochSeconds() or epochMillis() on the format. Or else declare a long.");
        }
        try {
            return cells.sinceEpoch(kind, count, text);
        } catch (BadValue e) {
            throw e.withAdvice(option(e));
        }
    }

    private @Nullable Object parse(String text) throws BadValue {
        // For a date, eight digits in a string are its year, month and day.
        if (counted && (kind != Kind.DATE || text.length() != 8) && TimeSpellings.isCount(text)) {
            return cells.sinceEpoch(kind, new BigDecimal(text), text);
        }
        if (surveyed == null && !said && StringSurvey.matters(kind, text)) {
            surveyed = survey.get();
        }
        return (surveyed == null ? cells : surveyed).parse(type, text);
    }

    private BadValue mismatch(JsonToken token) {
        boolean primitive = kind.isPrimitive() && !field.isNullable();
        return JsonValues.mismatch(
                token,
                primitive || kind == Kind.ENUM ? type.name() : kind.valueClass().getSimpleName());
    }

    private static String option(BadValue bad) {
        String option = switch (bad.fault()) {
            case DECIMAL_MARK -> "decimalPoint() or decimalComma()";
            case DATE_ORDER -> "dayFirst() or monthFirst()";
            case DATE_PATTERN -> "datePattern(...)";
            case TIME_ZONE -> "timeZone(...)";
            case NO_VALUE, NOT_A_VALUE, DOES_NOT_FIT -> "";
        };
        return option.isEmpty() ? "" : " Or call " + option + " on the format.";
    }

    private Object number(JsonParser in) throws BadValue {
        if (kind == Kind.DOUBLE || kind == Kind.FLOAT) {
            Number nearest = kind == Kind.DOUBLE ? (Number) in.getDoubleValue() : (Number) in.getFloatValue();
            double size = Math.abs(nearest.doubleValue());
            // Zero is also what a number too small for the type turns into.
            if ((size != 0 && size < (kind == Kind.DOUBLE ? EXACT_DOUBLES : EXACT_FLOATS))
                    || isNamed(in)
                    || (size == 0 && exact(in).signum() == 0)) {
                return nearest;
            }
        }
        return ExactNumbers.convert(exact(in), kind);
    }

    /** Whether a number is NaN or an infinity by name. */
    static boolean isNamed(JsonParser in) {
        return !Character.isDigit(in.getStringCharacters()[in.getStringOffset() + in.getStringLength() - 1]);
    }

    static BigDecimal exact(JsonParser in) throws BadValue {
        if (isNamed(in)) {
            throw new BadValue(in.getString() + " fits only a double or a float. Declare one of those.");
        }
        try {
            BigDecimal value = new BigDecimal(in.getStringCharacters(), in.getStringOffset(), in.getStringLength());
            if (Math.abs((long) value.scale()) <= LARGEST_EXPONENT) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Its exponent overflows.
        }
        throw new BadValue(BadValue.show(in.getString()) + " is not a number with an exponent of at most "
                + LARGEST_EXPONENT + ". Correct it, or declare a String.");
    }
}
