package dev.windrow.cli.table;

import dev.windrow.internal.table.layout.Column;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Finds the type that holds all the values of a column as they are written. So 007 makes it text. */
final class Guess {
    private static final Pattern NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d{0,99})(?:\\.\\d{1,99})?(?:[eE][-+]?\\d{1,3})?");
    private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final int MOST_DIGITS = 38;

    private enum Seen {
        NUMBER,
        BOOLEAN,
        DATE,
        TEXT
    }

    private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
    private final Map<String, Guess> fields = new LinkedHashMap<>();
    private @Nullable Guess element;
    private boolean allLongs = true;
    private boolean allDoubles = true;
    private int wholeDigits = 1;
    private int scale;

    void addCell(@Nullable String text) {
        if (text == null || text.isEmpty() || seen.contains(Seen.TEXT)) {
            return;
        }
        if (NUMBER.matcher(text).matches()) {
            addNumber(text);
        } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            seen.add(Seen.BOOLEAN);
        } else {
            addText(text);
        }
    }

    /** Takes the value at the parser's token. */
    void addJson(JsonParser in) {
        JsonToken token = in.currentToken();
        if (token == JsonToken.START_OBJECT) {
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                in.nextToken();
                fields.computeIfAbsent(name, unused -> new Guess()).addJson(in);
            }
        } else if (token == JsonToken.START_ARRAY) {
            element = Objects.requireNonNullElseGet(element, Guess::new);
            while (in.nextToken() != JsonToken.END_ARRAY) {
                element.addJson(in);
            }
        } else if (token.isNumeric() && in.isNaN()) {
            addNumber("0.0");
        } else if (token == JsonToken.VALUE_STRING) {
            addText(in.getString());
        } else if (token != JsonToken.VALUE_NULL) {
            addCell(in.getString());
        }
    }

    private void addNumber(String text) {
        BigDecimal number = new BigDecimal(text);
        double near = number.doubleValue();
        seen.add(Seen.NUMBER);
        allLongs &= number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE;
        allDoubles &= Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(number) == 0;
        wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
        scale = Math.max(scale, number.scale());
    }

    private void addText(String text) {
        try {
            seen.add(DAY.matcher(text).matches() && LocalDate.parse(text).getYear() > 0 ? Seen.DATE : Seen.TEXT);
        } catch (DateTimeException e) {
            seen.add(Seen.TEXT);
        }
    }

    /** Values of mixed kinds are text, or else the reader reports the first that does not fit. */
    Column column(String name) {
        if (!fields.isEmpty()) {
            return new Column(
                    name,
                    Column.STRUCT,
                    fields.entrySet().stream()
                            .map(field -> field.getValue().column(field.getKey()))
                            .toList());
        }
        if (element != null) {
            return new Column(name, Column.LIST, List.of(element.column("element")));
        }
        return Column.scalar(
                name,
                switch (seen.size() == 1 ? seen.iterator().next() : Seen.TEXT) {
                    case NUMBER -> numberType();
                    case BOOLEAN -> "boolean";
                    case DATE -> "date";
                    case TEXT -> Column.STRING;
                });
    }

    private String numberType() {
        if (allLongs || allDoubles) {
            return allLongs ? "long" : "double";
        }
        return wholeDigits + scale <= MOST_DIGITS ? "decimal(" + MOST_DIGITS + "," + scale + ")" : Column.STRING;
    }
}
