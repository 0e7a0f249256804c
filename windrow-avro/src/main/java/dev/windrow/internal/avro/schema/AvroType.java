package dev.windrow.internal.avro.schema;

import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.WriterCalendar;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** One type of a schema. Types may refer to themselves, so they have identity, and are filled in after they are made. */
public final class AvroType {
    /** The types of the specification. */
    public enum Tag {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING,
        RECORD,
        ENUM,
        ARRAY,
        MAP,
        UNION,
        FIXED;

        public String avroName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Tag kind;
    private final String name;
    private final Map<?, ?> attributes;
    private final String logicalType;
    private final int scale;
    private final int size;
    private final List<String> fieldNames = new ArrayList<>();
    private final List<AvroType> children = new ArrayList<>();

    AvroType(Tag kind, String name, Map<?, ?> attributes) {
        this.kind = kind;
        this.name = name;
        this.attributes = attributes;
        this.logicalType = attributes.get("logicalType") instanceof String logical ? logical : "";
        this.scale = number("scale");
        this.size = number("size");
    }

    public Tag kind() {
        return kind;
    }

    /** That of a record, an enum or a fixed, without its namespace. */
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The logical type, or an empty string. */
    public String logicalType() {
        return logicalType;
    }

    /** A decimal's scale, or -1 if what the schema gives for it is no number. */
    public int scale() {
        return scale;
    }

    public int precision() {
        return number("precision");
    }

    /** The bytes in a fixed. */
    public int size() {
        return size;
    }

    public List<String> symbols() {
        return attributes.get("symbols") instanceof List<?> symbols
                ? symbols.stream().map(String::valueOf).toList()
                : List.of();
    }

    public List<String> fieldNames() {
        return fieldNames;
    }

    /** The fields of a record, the branches of a union, or the one type of an array's items or a map's values. */
    public List<AvroType> children() {
        return children;
    }

    public AvroType element() {
        return children.get(0);
    }

    /** What an int or a long counts. */
    public DataType counted(WriterCalendar calendar) {
        return switch (logicalType()) {
            case "date" -> DataType.of(Kind.DATE);
            case "time-millis", "time-micros", "time-nanos" -> DataType.time(Kind.TIME, digits(), null);
            case "timestamp-millis", "timestamp-micros", "timestamp-nanos" ->
                DataType.time(Kind.INSTANT, digits(), calendar.zone());
            case "local-timestamp-millis", "local-timestamp-micros", "local-timestamp-nanos" ->
                DataType.time(Kind.DATE_TIME, digits(), null);
            default -> DataType.of(kind == Tag.INT ? Kind.INT : Kind.LONG);
        };
    }

    /** Throws if an int or a long is a date or an instant that its writer's calendar gives another meaning. */
    public void checkCalendar(long count, WriterCalendar calendar) throws BadValue {
        if (logicalType().equals("date")) {
            calendar.day(count);
        } else if (logicalType().startsWith("timestamp-")) {
            calendar.second(Math.floorDiv(count, Vector.powerOfTen(digits())));
        }
    }

    private int digits() {
        return logicalType().endsWith("millis") ? 3 : logicalType().endsWith("micros") ? 6 : 9;
    }

    private int number(String attribute) {
        Object value = attributes.get(attribute);
        try {
            // Some writers put a decimal's digits in quotes.
            return value instanceof Integer number
                    ? number
                    : value == null ? 0 : new BigDecimal(value.toString().strip()).intValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            return -1;
        }
    }

    @Override
    public String toString() {
        if (kind == Tag.UNION) {
            return "union " + children;
        }
        return switch (logicalType()) {
            case "" -> name.isEmpty() ? kind.avroName() : kind.avroName() + " " + name;
            case "decimal" -> "decimal(" + precision() + "," + scale() + ")";
            default -> logicalType();
        };
    }
}
