package dev.windrow.internal.json;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.format.spelling.DirectoryCells;
import dev.windrow.internal.format.spelling.Notation;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Makes the readers for one range of a file, which fill {@linkplain Vector#flat flat} vectors. */
final class JsonValues {
    /** Reads the values of one field, on one thread. */
    abstract static class FieldReader {
        final Field field;

        FieldReader(Field field) {
            this.field = field;
        }

        /** Reads from the current token, which is not a null, to the value's last. */
        abstract void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue;

        final void read(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
            if (token == JsonToken.VALUE_NULL) {
                set(out, row, null);
            } else {
                readPresent(in, token, out, row);
            }
        }

        /** The same from bytes. It need not say where a value is bad. */
        abstract void scanPresent(JsonBytes in, Vector out, int row) throws BadValue;

        final void scan(JsonBytes in, Vector out, int row) throws BadValue {
            if (in.takeNull()) {
                set(out, row, null);
            } else {
                scanPresent(in, out, row);
            }
        }

        final void set(Vector out, int row, @Nullable Object value) throws BadValue {
            if (value == null && !field.isNullable()) {
                throw BadValue.noValue(field.kind());
            }
            out.set(row, value);
        }
    }

    private final Field row;
    private final InputFile file;
    private final boolean fromTop;
    private final FileSurvey survey;
    private final FirstNames firstNames;
    private final Notation notation;
    private final boolean guessed;
    private final CellParser cells;
    private final IdentityHashMap<Field, JsonObjects> structs = new IdentityHashMap<>();

    /** Takes the range's first byte. */
    JsonValues(DataType row, InputFile file, long start, FileSurvey survey, FirstNames first, JsonFormat format) {
        this.row = Field.required("", row);
        this.file = file;
        this.fromTop = start == 0;
        this.survey = survey;
        this.firstNames = first;
        this.notation = format.notation();
        this.guessed = format.guessed();
        this.cells = new CellParser(notation);
    }

    JsonObjects row() {
        return struct(row, file.directoryValues());
    }

    private JsonObjects struct(Field place, Map<String, @Nullable String> directoryValues) {
        JsonObjects reader = structs.get(place);
        if (reader == null) {
            reader = new JsonObjects(
                    place,
                    choice(place, directoryValues.keySet()),
                    guessed,
                    new DirectoryCells(place.type(), directoryValues, notation.timeZone()));
            structs.put(place, reader);
            reader.bind(this);
        }
        return reader;
    }

    private Members.Choice choice(Field place, Set<String> directories) {
        int index = FileSurvey.places(row, new IdentityHashMap<>()).getOrDefault(place, 0);
        BitSet asked = new BitSet();
        return (field, name) -> {
            String wanted = place.type().field(field).name();
            if (ColumnNames.directoryBeats(wanted, name, directories) || (guessed && !name.equals(wanted))) {
                return false;
            }
            // No survey could prefer another name to an exact one that the file mentions first.
            boolean first = fromTop && !asked.get(field);
            asked.set(field);
            boolean fills = (first && name.equals(wanted)) || survey.fills(file, row, place, field, name);
            if (fills) {
                firstNames.check(index, wanted, name);
            }
            return fills;
        };
    }

    FieldReader of(Field field) {
        return switch (field.kind()) {
            case STRUCT -> struct(field, Map.of());
            case LIST -> new ListReader(field, of(field.type().element()));
            case MAP -> new MapReader(field, of(field.type().element()), cells);
            case ANY -> new AnyReader(field);
            default ->
                new JsonScalars(
                        field,
                        cells,
                        () -> new CellParser(survey.notation(file, row, field.kind(), notation)),
                        notation,
                        guessed);
        };
    }

    static BadValue mismatch(JsonToken token, String declared) {
        String found = switch (token) {
            case START_OBJECT -> "an object, which fits a record or a Map";
            case START_ARRAY -> "an array, which fits a List";
            case VALUE_STRING -> "a string";
            case VALUE_TRUE, VALUE_FALSE -> "a boolean";
            case VALUE_NULL -> "null";
            default -> "a number";
        };
        return new BadValue(
                "Expected " + declared + " but found " + found + ". Correct it, or declare a type that fits.");
    }

    private static final class ListReader extends FieldReader {
        private final FieldReader items;

        ListReader(Field field, FieldReader items) {
            super(field);
            this.items = items;
        }

        @Override
        void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
            if (token != JsonToken.START_ARRAY) {
                throw mismatch(token, "an array");
            }
            out.lengths[row] = 0;
            try {
                for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                    items.read(in, next, out.child(0), out.append(row));
                }
            } catch (BadValue e) {
                throw e.inItem(out.lengths[row] - 1);
            }
        }

        @Override
        void scanPresent(JsonBytes in, Vector out, int row) throws BadValue {
            out.lengths[row] = 0;
            for (boolean more = in.open('['); more; more = in.more(']')) {
                items.scan(in, out.child(0), out.append(row));
            }
        }
    }

    private static final class MapReader extends FieldReader {
        private final FieldReader values;
        private final CellParser keys;

        MapReader(Field field, FieldReader values, CellParser keys) {
            super(field);
            this.values = values;
            this.keys = keys;
        }

        @Override
        void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
            if (token != JsonToken.START_OBJECT) {
                throw mismatch(token, "an object");
            }
            out.lengths[row] = 0;
            for (String key = in.nextName(); key != null; key = in.nextName()) {
                try {
                    int entry = out.append(row);
                    values.read(in, in.nextToken(), out.child(1), entry);
                    out.child(0).set(entry, keys.parse(field.type().field(0).type(), key));
                } catch (BadValue e) {
                    throw e.inEntry(key);
                }
            }
        }

        @Override
        void scanPresent(JsonBytes in, Vector out, int row) throws BadValue {
            out.lengths[row] = 0;
            for (boolean more = in.open('{'); more; more = in.more('}')) {
                int entry = out.append(row);
                out.child(0).set(entry, keys.parse(field.type().field(0).type(), in.name()));
                values.scan(in, out.child(1), entry);
            }
        }
    }

    private static final class AnyReader extends FieldReader {
        AnyReader(Field field) {
            super(field);
        }

        @Override
        void readPresent(JsonParser in, JsonToken token, Vector out, int row) throws BadValue {
            out.set(row, value(in, token));
        }

        private static @Nullable Object value(JsonParser in, JsonToken token) throws BadValue {
            return switch (token) {
                case START_ARRAY -> list(in);
                case START_OBJECT -> map(in);
                case VALUE_NULL -> null;
                default -> scalar(token, in.getString());
            };
        }

        private static Object scalar(JsonToken token, String text) throws BadValue {
            if (token == JsonToken.VALUE_NUMBER_INT) {
                BigInteger whole = text.length() <= Vector.LONG_DIGITS ? null : new BigInteger(text);
                return whole == null || whole.bitLength() < Long.SIZE ? (Object) Long.parseLong(text) : whole;
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
                return JsonScalars.isNamed(text) ? (Object) JsonScalars.named(text) : JsonScalars.exact(text);
            }
            return token.isBoolean() ? token == JsonToken.VALUE_TRUE : text;
        }

        @Override
        void scanPresent(JsonBytes in, Vector out, int row) throws BadValue {
            out.set(row, value(in));
        }

        private static @Nullable Object value(JsonBytes in) throws BadValue {
            if (in.peek() == '[') {
                List<@Nullable Object> items = new ArrayList<>();
                for (boolean more = in.open('['); more; more = in.more(']')) {
                    items.add(value(in));
                }
                return items;
            } else if (in.peek() != '{') {
                return in.takeNull() ? null : scalar(in.scalar(), in.token());
            }
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (boolean more = in.open('{'); more; more = in.more('}')) {
                String key = in.name();
                if (members.containsKey(key)) {
                    throw JsonBytes.DECLINED;
                }
                members.put(key, value(in));
            }
            return members;
        }

        private static Object list(JsonParser in) throws BadValue {
            List<@Nullable Object> items = new ArrayList<>();
            try {
                for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                    items.add(value(in, next));
                }
            } catch (BadValue e) {
                throw e.inItem(items.size());
            }
            return items;
        }

        private static Object map(JsonParser in) throws BadValue {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            for (String key = in.nextName(); key != null; key = in.nextName()) {
                try {
                    if (members.containsKey(key)) {
                        throw new BadValue("The key repeats another. Give each entry a key of its own.");
                    }
                    members.put(key, value(in, in.nextToken()));
                } catch (BadValue e) {
                    throw e.inEntry(key);
                }
            }
            return members;
        }
    }
}
