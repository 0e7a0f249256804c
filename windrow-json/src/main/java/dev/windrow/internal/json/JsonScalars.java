package dev.windrow.internal.json;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.bind.Conversions;
import dev.windrow.internal.codec.RepeatedStrings;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.ExactNumbers;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.format.spelling.PlainValues;
import dev.windrow.internal.format.spelling.TimeSpellings;
import dev.windrow.internal.format.spelling.UsualValues;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.io.NumberInput;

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

    private final boolean guessed;
    private final boolean usual;
    private final UsualValues.Store store;
    private final boolean counted;
    private final RepeatedStrings strings = new RepeatedStrings();
    private @Nullable CellParser surveyed;

    JsonScalars(Field field, CellParser cells, Supplier<CellParser> survey, Notation notation, boolean guessed) {
        super(field);
        this.guessed = guessed;
        this.type = field.type();
        this.kind = type.kind();
        this.store = UsualValues.store(type);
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
        if (guessed && !token.isStructStart()) {
            // A string may be huge, and any will do for text.
            byte[] text = kind == Kind.STRING ? new byte[0] : in.getString().getBytes(StandardCharsets.UTF_8);
            requirePlain(token, text, 0, text.length);
        }
        if (!token.isNumeric() || !readUsualNumber(in, token, out, row)) {
            set(out, row, fitted(value(in, token)));
        }
    }

    @Override
    void scanPresent(JsonBytes in, Vector out, int row) throws BadValue {
        JsonToken token = in.scalar();
        if (guessed) {
            requirePlain(token, in.tokenBytes(), in.from, in.to);
        }
        if (kind == Kind.STRING) {
            out.setText(row, in.tokenBytes(), in.from, in.to - in.from);
            return;
        }
        boolean suits =
                token == JsonToken.VALUE_STRING ? usual && in.to > in.from : kind.isNumber() || kind == Kind.BOOLEAN;
        if (!suits || !store.set(in.tokenBytes(), in.from, in.to, out, row)) {
            set(out, row, fitted(value(token, in.token())));
        }
    }

    /** The vector has the declared type, so nothing after this holds a decimal to its digits. */
    private @Nullable Object fitted(@Nullable Object value) throws BadValue {
        return type.precision() == DataType.OPEN ? value : Conversions.rescaled(value, type);
    }

    /** Refuses a value from which another type would have been guessed, or which this one would change. */
    private void requirePlain(JsonToken token, byte[] text, int from, int to) throws BadValue {
        boolean suits = kind.isNumber()
                ? token.isNumeric() && !(kind == Kind.DECIMAL && isNegativeZero(text, from, to))
                : kind == Kind.BOOLEAN ? token.isBoolean() : token == JsonToken.VALUE_STRING;
        if (!suits || (kind != Kind.STRING && (from == to || !PlainValues.isPlain(kind, text, from, to)))) {
            throw new BadValue("It is not written as the values above it are.");
        }
    }

    private static boolean isNegativeZero(byte[] text, int from, int to) {
        boolean zero = text[from] == '-';
        for (int i = from + 1; zero && i < to; i++) {
            zero = text[i] == '0' || text[i] == '.';
        }
        return zero;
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
        if (in instanceof LongLineParser && kind == Kind.STRING) {
            return in.getString();
        }
        char[] text = in.getStringCharacters();
        int from = in.getStringOffset();
        int to = from + in.getStringLength();
        if (kind == Kind.STRING) {
            return strings.get(text, from, to);
        }
        Object value =
                token == JsonToken.VALUE_STRING && usual && to > from ? UsualValues.parse(kind, text, from, to) : null;
        return value != null ? value : value(token, new String(text, from, to - from));
    }

    /** The thorough way, for any kind but a string. */
    private @Nullable Object value(JsonToken token, String text) throws BadValue {
        if (token.isNumeric() && kind.isNumber()) {
            return number(text);
        } else if (token.isNumeric() && kind.hasDate()) {
            return sinceEpoch(exact(text), text);
        } else if (token != JsonToken.VALUE_STRING && kind != Kind.BOOLEAN) {
            throw mismatch(token);
        }
        try {
            return parse(text);
        } catch (BadValue e) {
            throw e.withAdvice(e.fault().option());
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
            throw e.withAdvice(e.fault().option());
        }
    }

    private @Nullable Object parse(String text) throws BadValue {
        if (counted && TimeSpellings.isCount(kind, text)) {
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

    private Object number(String text) throws BadValue {
        if (kind == Kind.DOUBLE || kind == Kind.FLOAT) {
            if (isNamed(text)) {
                return kind == Kind.DOUBLE ? (Object) named(text) : (Object) (float) named(text);
            }
            Number nearest = kind == Kind.DOUBLE
                    ? (Number) NumberInput.parseDouble(text, true)
                    : (Number) NumberInput.parseFloat(text, true);
            double size = Math.abs(nearest.doubleValue());
            // Zero is also what a number too small for the type turns into.
            if (size == 0 ? exact(text).signum() == 0 : size < (kind == Kind.DOUBLE ? EXACT_DOUBLES : EXACT_FLOATS)) {
                return nearest;
            }
        }
        return ExactNumbers.convert(exact(text), kind);
    }

    /** Whether a number is NaN or an infinity by name. */
    static boolean isNamed(String number) {
        return !Character.isDigit(number.charAt(number.length() - 1));
    }

    static double named(String number) {
        return number.equals("NaN")
                ? Double.NaN
                : number.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    static BigDecimal exact(String number) throws BadValue {
        if (isNamed(number)) {
            throw new BadValue(number + " fits only a double or a float. Declare one of those.");
        }
        try {
            BigDecimal value = new BigDecimal(number);
            if (Math.abs((long) value.scale()) <= LARGEST_EXPONENT) {
                return value;
            }
        } catch (NumberFormatException e) {
            // Its exponent overflows.
        }
        throw new BadValue(BadValue.show(number) + " is not a number with an exponent of at most " + LARGEST_EXPONENT
                + ". Correct it, or declare a String.");
    }
}
