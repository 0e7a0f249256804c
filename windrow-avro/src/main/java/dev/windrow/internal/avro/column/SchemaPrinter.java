package dev.windrow.internal.avro.column;

import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** The JSON of the schema in which a type is written. Avro's names hold nothing that JSON would escape. */
final class SchemaPrinter {
    private final AvroDecimals decimals;
    private final Set<String> taken = new HashSet<>();

    /** By a struct, or an enum's name and symbols. */
    private final Map<Object, String> names = new HashMap<>();

    private SchemaPrinter(AvroDecimals decimals) {
        this.decimals = decimals;
    }

    static String of(DataType row, AvroDecimals decimals) {
        return new SchemaPrinter(decimals).required(row).replace('\'', '"');
    }

    private String required(DataType type) {
        return switch (type.kind()) {
            case STRING, CHAR, OFFSET_DATE_TIME, ZONED_DATE_TIME, YEAR_MONTH, DURATION -> "'string'";
            case BOOLEAN -> "'boolean'";
            case BYTE, SHORT, INT -> "'int'";
            case LONG -> "'long'";
            case FLOAT -> "'float'";
            case DOUBLE -> "'double'";
            case BYTES -> "'bytes'";
            case BIG_INTEGER -> decimal(AvroDecimals.WHOLE_DIGITS, 0);
            case DECIMAL ->
                decimal(decimals.of(type).precision(), decimals.of(type).scale());
            case DATE -> logical("int", "date");
            case TIME -> logical(ColumnCoding.digits(type) == 3 ? "int" : "long", "time-" + unit(type));
            case DATE_TIME -> logical("long", "local-timestamp-" + unit(type));
            case INSTANT -> logical("long", "timestamp-" + unit(type));
            case UUID -> logical("string", "uuid");
            case ENUM -> symbols(type);
            case STRUCT -> record(type);
            case LIST -> "{'type':'array','items':" + of(type.element()) + "}";
            case MAP -> "{'type':'map','values':" + of(type.element()) + "}";
            case NULL, ANY ->
                throw new IllegalArgumentException(
                        "An Avro schema needs the type of every value, but one is declared as"
                                + " Object or a type variable. Declare a record whose components have definite types.");
        };
    }

    private String of(Field field) {
        return field.isNullable() ? "['null'," + required(field.type()) + "]" : required(field.type());
    }

    private String record(DataType type) {
        String known = names.get(type);
        if (known != null) {
            return known;
        }
        StringJoiner fields =
                new StringJoiner(",", "{'type':'record','name':" + define(type, type) + ",'fields':[", "]}");
        for (Field field : type.fields()) {
            fields.add("{'name':" + quoted(field.name()) + ",'type':" + of(field)
                    + (field.isNullable() ? ",'default':null}" : "}"));
        }
        return fields.toString();
    }

    private String symbols(DataType type) {
        Object key = List.of(type.name(), type.symbols());
        String known = names.get(key);
        if (known != null) {
            return known;
        }
        List<String> symbols = new ArrayList<>();
        for (String symbol : type.symbols()) {
            symbols.add(quoted(symbol));
        }
        return "{'type':'enum','name':" + define(key, type) + ",'symbols':[" + String.join(",", symbols) + "]}";
    }

    private String define(Object key, DataType type) {
        String simple = type.name().replaceAll("\\W", "_");
        String name = simple;
        for (int number = 2; !taken.add(name); number++) {
            name = simple + number;
        }
        names.put(key, quoted(name));
        return quoted(name);
    }

    private static String quoted(String name) {
        if (name.isEmpty()
                || Character.isDigit(name.charAt(0))
                || !name.codePoints().allMatch(point -> point == '_' || Character.isLetterOrDigit(point))) {
            throw new IllegalArgumentException("Avro's names hold only letters, digits and underscores. Rename " + name
                    + ", or call snakeCase() or column(component, name) on the format.");
        }
        return "'" + name + "'";
    }

    private static String unit(DataType time) {
        int digits = ColumnCoding.digits(time);
        return digits == 3 ? "millis" : digits == 6 ? "micros" : "nanos";
    }

    private static String decimal(int precision, int scale) {
        return "{'type':'bytes','logicalType':'decimal','precision':" + precision + ",'scale':" + scale + "}";
    }

    private static String logical(String type, String logicalType) {
        return "{'type':'" + type + "','logicalType':'" + logicalType + "'}";
    }
}
