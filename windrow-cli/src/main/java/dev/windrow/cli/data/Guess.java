package dev.windrow.cli.data;

import dev.windrow.internal.format.spelling.PlainValues;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type that holds all the values at one place in the rows, and loses nothing of how they are written. So 007
 * makes it text. A row's getters say what a cell means, since they know its file's decimal mark and order of dates.
 */
public final class Guess implements Serializable {
    /** Where the values are going. */
    public enum Use {
        /** To a record or a CSV file, in which each decimal has its own scale. */
        TEXT,
        /** To JSON, which can keep every value of other JSON as it is. */
        JSON,
        /** To Parquet or Avro. */
        BINARY,
        /** To a table, which has only the types that other engines agree on. */
        TABLE;

        boolean isText() {
            return this == TEXT || this == JSON;
        }
    }

    private static final long serialVersionUID = 1L;

    /** Spaces, brackets and a final minus count only with a fraction, since phone numbers have them too. */
    private static final Pattern NUMBER =
            Pattern.compile("[-\u2212]?(?!0\\d)\\d[\\d.,\u00a0\u202f]{0,199}(?:[eE][-+]?\\d{1,3})?(?<![.,])"
                    + "|[-\u2212(]?(?!0\\d)\\d[\\d.,' \u00a0\u202f]{0,199}[.,]\\d{1,99}[-)]?");

    private static final Set<String> NAMED = Set.of("NaN", "Infinity", "-Infinity");
    private static final Pattern PADDED = Pattern.compile("-?0\\d+");
    private static final Pattern YEAR = Pattern.compile("(?<!\\d)[1-9]\\d{3}(?!\\d)");
    private static final int LONGEST_TIME = 50;
    private static final int LONG_DIGITS = 18;

    /** Numbers of every kind are noted as {@code DECIMAL}. */
    private final EnumSet<Kind> kinds = EnumSet.noneOf(Kind.class);

    private final LinkedHashMap<String, Guess> fields = new LinkedHashMap<>();
    private final NumberGuess numbers = new NumberGuess();
    private @Nullable Guess element;
    private long values;
    private boolean cells;
    private boolean padded;
    private boolean nanos;
    private boolean unusual;

    private transient @Nullable Schema lastSchema;
    private transient @Nullable List<String> lastNames;
    private transient @Nullable List<Guess> lastFields;

    /** Takes a row, and whether its strings are cells, which may spell numbers and booleans too. */
    @SuppressWarnings("ReferenceEquality")
    Guess add(Row row, boolean ofCells) {
        if (row.schema() != lastSchema || lastNames == null || lastFields == null) {
            lastSchema = row.schema();
            lastNames = lastSchema.names();
            lastFields = fields(lastNames);
        }
        kinds.add(Kind.STRUCT);
        values++;
        List<@Nullable Object> held = row.values();
        for (int i = 0; i < held.size(); i++) {
            if (held.get(i) instanceof String text) {
                lastFields.get(i).addText(text, row, lastNames.get(i), ofCells);
            } else {
                lastFields.get(i).addValue(held.get(i));
            }
        }
        return this;
    }

    /** Takes the value of a {@code name=value} directory, which is no further row. */
    void addDirectory(String name, @Nullable String value) {
        Guess field = fields(List.of(name)).get(0);
        long before = field.values;
        if (value != null) {
            field.addText(value, Row.empty().with(name, value), name, true);
        }
        field.values = before;
    }

    Guess add(Guess other) {
        kinds.addAll(other.kinds);
        numbers.add(other.numbers);
        values += other.values;
        cells |= other.cells;
        padded |= other.padded;
        nanos |= other.nanos;
        unusual |= other.unusual;
        List<Guess> own = fields(other.fields.keySet());
        int index = 0;
        for (Guess field : other.fields.values()) {
            own.get(index++).add(field);
        }
        if (other.element != null) {
            element().add(other.element);
        }
        return this;
    }

    /** The places for one file's names. Files may spell a name differently, as the readers allow. */
    List<Guess> fields(Collection<String> names) {
        List<Guess> found = new ArrayList<>();
        for (String name : StoredColumns.spellings(fields.keySet(), names)) {
            found.add(fields.computeIfAbsent(name, unused -> new Guess()));
        }
        return found;
    }

    private Guess element() {
        element = Objects.requireNonNullElseGet(element, Guess::new);
        return element;
    }

    private void addValue(@Nullable Object value) {
        if (value instanceof Row row) {
            add(row, false);
        } else if (value instanceof String text) {
            addText(text, Row.empty().with("value", text), "value", false);
        } else if (value != null) {
            values++;
            if (value instanceof List<?> items) {
                kinds.add(Kind.LIST);
                items.forEach(element()::addValue);
            } else if (value instanceof Double real && !Double.isFinite(real)) {
                kinds.add(Kind.DECIMAL);
                numbers.addNamed();
            } else if (value instanceof Number) {
                kinds.add(Kind.DECIMAL);
                BigDecimal number = new BigDecimal(value.toString());
                numbers.add(number, value instanceof Double || number.scale() < 0, true);
            } else {
                kinds.add(value instanceof Boolean ? Kind.BOOLEAN : Kind.MAP);
            }
        }
    }

    private void addText(String spaced, Row row, String name, boolean isCell) {
        String text = isCell ? spaced.strip() : spaced;
        if (isCell && text.isEmpty()) {
            return;
        }
        values++;
        cells |= isCell;
        padded |= (text.startsWith("0") || text.startsWith("-0"))
                && PADDED.matcher(text).matches();
        if (!kinds.contains(Kind.STRING)) {
            try {
                kinds.add(text.isEmpty() ? Kind.STRING : kindOf(text, row, name, isCell));
            } catch (IllegalArgumentException noSuchValueOrTwoMeanings) {
                kinds.add(Kind.STRING);
            }
        }
    }

    private Kind kindOf(String text, Row row, String name, boolean isCell) {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        if (isCell && bytes.length <= LONG_DIGITS && PlainValues.isPlain(Kind.LONG, bytes, 0, bytes.length)) {
            numbers.add(BigDecimal.valueOf(Long.parseLong(text)), false, false);
            return Kind.DECIMAL;
        } else if (isCell && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return Kind.BOOLEAN;
        }
        boolean decimal = PlainValues.isPlain(Kind.DECIMAL, bytes, 0, bytes.length);
        boolean iso = bytes.length >= "2024-01-31".length() && bytes[4] == '-' && bytes[7] == '-' && bytes[0] != '0';
        if (isCell && !iso && (decimal || (NUMBER.matcher(text).matches() && !isDateWithPoints(text)))) {
            int exponent = Math.max(text.indexOf('e'), text.indexOf('E'));
            boolean marked = exponent < 0 || !text.matches("-?\\d+[eE]\\d+");
            numbers.add(Objects.requireNonNull(row.getBigDecimal(name)), exponent >= 0, marked);
            unusual |= !decimal;
            return Kind.DECIMAL;
        } else if (isCell && NAMED.contains(text)) {
            numbers.addNamed();
            unusual = true;
            return Kind.DECIMAL;
        }
        if (decimal
                || bytes.length > LONGEST_TIME
                || text.endsWith("]")
                || !(iso || (isCell && YEAR.matcher(text).find()))) {
            return Kind.STRING;
        }
        Kind kind = timeKind(text, row, name);
        unusual |= !PlainValues.isPlain(kind, bytes, 0, bytes.length);
        return kind;
    }

    private static boolean isDateWithPoints(String text) {
        return text.matches("\\d\\d?\\.\\d\\d?\\.\\d{4}|\\d{4}\\.\\d\\d?\\.\\d\\d?");
    }

    private Kind timeKind(String text, Row row, String name) {
        int clock = text.indexOf(':');
        if (clock < 0) {
            row.get(name, LocalDate.class);
            return Kind.DATE;
        }
        boolean zoned = text.indexOf('+', clock) > 0
                || text.indexOf('-', clock) > 0
                || text.endsWith("Z")
                || text.endsWith("UTC");
        if (!zoned) {
            nanos |= Objects.requireNonNull(row.get(name, LocalDateTime.class)).get(ChronoField.NANO_OF_SECOND) % 1000
                    != 0;
            return Kind.DATE_TIME;
        }
        OffsetDateTime time = Objects.requireNonNull(row.get(name, OffsetDateTime.class));
        nanos |= time.getNano() % 1000 != 0;
        return time.getOffset().equals(ZoneOffset.UTC) ? Kind.INSTANT : Kind.OFFSET_DATE_TIME;
    }

    /** How many values there were that are not null. */
    long values() {
        return values;
    }

    /** Whether every column that is not text has only {@linkplain PlainValues plain} spellings. */
    boolean isPlain() {
        return fields.values().stream()
                .allMatch(field -> !field.unusual || field.type(Use.TEXT).kind() == Kind.STRING);
    }

    /** The rows' type. A field is {@code REQUIRED} if all of the rows had a value for it. */
    DataType rowType(Use use) {
        List<Field> typed = new ArrayList<>();
        fields.forEach((name, field) -> typed.add(new Field(
                name,
                field.type(use),
                values > 0 && field.values == values ? Field.Presence.REQUIRED : Field.Presence.NULLABLE)));
        return DataType.row(typed);
    }

    private DataType type(Use use) {
        Set<Kind> seen = EnumSet.copyOf(kinds);
        if (seen.contains(Kind.OFFSET_DATE_TIME)) {
            seen.remove(Kind.INSTANT);
        }
        boolean keepsJson = use == Use.JSON && !cells;
        if (keepsJson && seen.removeIf(Kind::hasDate)) {
            seen.add(Kind.STRING);
        }
        if (seen.size() != 1) {
            return DataType.of(
                    (keepsJson && !seen.isEmpty()) || seen.stream().anyMatch(Kind::isNested) ? Kind.ANY : Kind.STRING);
        }
        Kind kind = seen.iterator().next();
        return switch (kind) {
            case DECIMAL -> numbers.type(use, cells);
            case STRUCT -> rowType(use);
            case LIST -> DataType.list(Field.nullable("element", element().type(use)));
            case MAP -> DataType.of(Kind.ANY);
            case DATE_TIME, INSTANT, OFFSET_DATE_TIME ->
                use == Use.TABLE
                        ? DataType.of(Kind.STRING)
                        : DataType.time(kind, nanos && use == Use.BINARY ? 9 : DataType.OPEN, null);
            default -> DataType.of(kind);
        };
    }

    /** Whether the readers would take some value into a type that was not chosen for it, and change it on the way. */
    public boolean isChangedBy(DataType type) {
        if (type.kind() == Kind.LIST) {
            return element != null && element.isChangedBy(type.element().type());
        }
        for (Field wanted : type.fields()) {
            for (Map.Entry<String, Guess> field : fields.entrySet()) {
                if (ColumnNames.distance(field.getKey(), wanted.name()) < ColumnNames.UNRELATED
                        && field.getValue().isChangedBy(wanted.type())) {
                    return true;
                }
            }
        }
        return (padded && type.kind().isNumber()) || (!numbers.allDoubles() && type.kind() == Kind.DOUBLE);
    }
}
