package dev.windrow.internal.json;

import dev.windrow.Pair;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.flow.JobScope;
import dev.windrow.internal.flow.TaskScope;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.InputFormat;
import dev.windrow.internal.format.LargeFile;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** All that has been seen at one place in an input's objects, from which follows a type that loses none of it. */
final class JsonColumns implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Nested objects with more names than this are taken for maps, whose names are data. */
    private static final int MOST_NESTED_MEMBERS = 1000;

    private static final int MOST_COLUMNS = 20_000;
    /** Deeper values keep their own types. */
    private static final int MOST_DEPTH = 32;

    // The digits of the decimals that are written by default, and those that tell all doubles apart.
    private static final int WHOLE_DIGITS = 20;
    private static final int FRACTION_DIGITS = 18;
    private static final int DOUBLE_DIGITS = 17;

    private static final Set<String> NAMED = Set.of("NaN", "Infinity", "-Infinity");

    private Kind kind = Kind.NULL;
    private final LinkedHashMap<String, JsonColumns> members = new LinkedHashMap<>();
    private @Nullable JsonColumns items;
    /** Whether a number would not fit a decimal column, and whether one would lose digits as a double. */
    private boolean beyondDecimal;

    private boolean beyondDouble;
    /** Whether a string spells a double that has no digits, which is how those are written. */
    private boolean named;

    /** Takes all the rows of a split, or so many of its first range. Bad ones are left for the reading to report in their place. */
    record Survey(List<Pair<LargeFile, InputFormat.Range>> split, long mostRows) implements JobScope.Call<JsonColumns> {
        @Override
        public JsonColumns run(TaskScope task) {
            JsonColumns all = new JsonColumns();
            for (Pair<LargeFile, InputFormat.Range> part : split) {
                part.first().inspect(task, file -> add(file, part.second(), all));
                if (mostRows < Long.MAX_VALUE) {
                    break;
                }
            }
            return all;
        }

        private JsonColumns add(InputFile file, InputFormat.Range range, JsonColumns all) throws IOException {
            JsonRows.Visitor visitor = in -> {
                if (in.currentToken() != JsonToken.START_OBJECT) {
                    throw JsonValues.mismatch(in.currentToken(), "an object");
                }
                all.add(in, JsonToken.START_OBJECT, 0);
            };
            try (JsonRows rows =
                    JsonRows.open(file, range.start(), range.end(), ((JsonInput) range.format()).lines())) {
                boolean more = true;
                for (long row = 0; more && row < mostRows; row++) {
                    try {
                        more = rows.next(visitor, 0);
                    } catch (BadValue reportedLater) {
                        more = file.divertsBadRows();
                    } catch (Failure e) {
                        throw e.needsPlace() ? e.reading(file.name() + ", " + rows.place(0)) : e;
                    }
                }
            }
            return all;
        }
    }

    private void add(JsonParser in, JsonToken token, int depth) throws BadValue {
        meet(depth > MOST_DEPTH ? Kind.ANY : kindOf(in, token));
        if (kind == Kind.ANY) {
            in.skipChildren();
        } else if (token == JsonToken.START_OBJECT) {
            for (String name = in.nextName(); name != null; name = in.nextName()) {
                member(name, depth).add(in, in.nextToken(), depth + 1);
            }
        } else if (token == JsonToken.START_ARRAY) {
            for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                items().add(in, next, depth + 1);
            }
        }
    }

    private Kind kindOf(JsonParser in, JsonToken token) throws BadValue {
        if (token.isNumeric() && (token == JsonToken.VALUE_NUMBER_FLOAT || in.getStringLength() > DOUBLE_DIGITS - 2)) {
            BigDecimal number = JsonScalars.isNamed(in.getString()) ? null : JsonScalars.exact(in.getString());
            beyondDecimal |= number == null
                    || (number.signum() == 0 && in.getString().startsWith("-"))
                    || number.scale() > FRACTION_DIGITS
                    || number.precision() - number.scale() > WHOLE_DIGITS;
            beyondDouble |= number != null
                    && (number.precision() > DOUBLE_DIGITS - 2 || Math.abs(number.scale()) > Double.MAX_EXPONENT / 4)
                    && !isDouble(number);
        }
        return switch (token) {
            case START_OBJECT -> Kind.STRUCT;
            case START_ARRAY -> Kind.LIST;
            case VALUE_NULL -> Kind.NULL;
            case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
            case VALUE_NUMBER_INT ->
                in.getNumberType() == JsonParser.NumberType.BIG_INTEGER ? Kind.BIG_INTEGER : Kind.LONG;
            case VALUE_NUMBER_FLOAT -> Kind.DECIMAL;
            default -> {
                boolean real = in.getStringLength() <= "-Infinity".length() && NAMED.contains(in.getString());
                named |= real;
                yield real ? Kind.NULL : Kind.STRING;
            }
        };
    }

    /** Whether it is a double, printed to its number of digits. */
    private static boolean isDouble(BigDecimal number) {
        double nearest = number.doubleValue();
        return Double.isFinite(nearest)
                && new BigDecimal(nearest)
                                .round(new MathContext(
                                        number.stripTrailingZeros().precision()))
                                .compareTo(number)
                        == 0;
    }

    private void meet(Kind next) {
        if (kind.isNumber() && next.isNumber()) {
            kind = kind.compareTo(next) < 0 ? next : kind;
        } else if (next != kind && next != Kind.NULL) {
            kind = kind == Kind.NULL ? next : Kind.ANY;
        }
    }

    private JsonColumns member(String name, int depth) {
        JsonColumns member = members.get(name);
        if (member == null) {
            member = new JsonColumns();
            if (members.size() < (depth == 0 ? MOST_COLUMNS : MOST_NESTED_MEMBERS)) {
                members.put(name, member);
            } else if (depth > 0) {
                kind = Kind.ANY;
            } else {
                throw new Failure(
                        "The objects have more than " + MOST_COLUMNS + " different members, which is the limit"
                                + " for a row's columns. Declare those that you need with schema(...) on the format.");
            }
        }
        return member;
    }

    private JsonColumns items() {
        items = items == null ? new JsonColumns() : items;
        return items;
    }

    /** Adds what a later part of the input has. */
    void add(JsonColumns later, int depth) {
        meet(later.kind);
        beyondDecimal |= later.beyondDecimal;
        beyondDouble |= later.beyondDouble;
        named |= later.named;
        later.members.forEach((name, member) -> member(name, depth).add(member, depth + 1));
        if (later.items != null) {
            items().add(later.items, depth + 1);
        }
    }

    DataType row() {
        List<Field> fields = new ArrayList<>();
        members.forEach((name, member) -> fields.add(Field.nullable(name, member.type())));
        return DataType.row(fields);
    }

    /** What is always null is text, as in a CSV file. */
    private DataType type() {
        if (named && kind != Kind.NULL && kind != Kind.STRING) {
            return DataType.of(kind.isNumber() && !beyondDouble ? Kind.DOUBLE : Kind.ANY);
        }
        return switch (kind) {
            case STRUCT ->
                members.isEmpty()
                        ? DataType.map(
                                Field.required("key", DataType.of(Kind.STRING)),
                                Field.nullable("value", DataType.of(Kind.STRING)))
                        : row();
            case LIST -> DataType.list(Field.nullable("element", items().type()));
            case NULL -> DataType.of(Kind.STRING);
            case DECIMAL -> DataType.of(beyondDecimal && !beyondDouble ? Kind.DOUBLE : kind);
            default -> DataType.of(kind);
        };
    }
}
