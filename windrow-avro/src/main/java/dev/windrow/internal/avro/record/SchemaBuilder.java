package dev.windrow.internal.avro.record;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.tree.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the JSON tree of the schema in which {@link ValueWriters} writes a type. */
final class SchemaBuilder {
    static final int WHOLE_DIGITS = 38;

    private final int precision;
    private final int scale;
    private final Set<String> taken = new HashSet<>();

    /** By an enum's class or a record's list of components, which all uses of the record share. */
    private final IdentityHashMap<Object, String> names = new IdentityHashMap<>();

    SchemaBuilder(int precision, int scale) {
        this.precision = precision;
        this.scale = scale;
    }

    Object required(ValueType type) {
        return switch (type.form()) {
            case CELL -> cell(type.cell());
            case SEQUENCE -> object("type", "array", "items", nullable(type.element()));
            case MAP -> object("type", "map", "values", nullable(type.element()));
            case RECORD -> record(type);
            case ANY ->
                throw new IllegalArgumentException(
                        "An Avro schema needs the type of every value, but one is declared as"
                                + " Object or a type variable. Declare a record whose components have definite types.");
        };
    }

    private Object nullable(ValueType type) {
        return type.primitive() ? required(type) : List.of("null", required(type));
    }

    private Object record(ValueType type) {
        String known = names.get(type.children());
        if (known != null) {
            return known;
        }
        String name = define(type.children(), type.valueClass());
        List<Object> fields = new ArrayList<>();
        for (RecordShape.Component component : RecordShape.of(type.valueClass()).components()) {
            ValueType child = type.children().get(fields.size());
            Map<String, @Nullable Object> field = object("name", checked(component.name()), "type", nullable(child));
            if (!child.primitive()) {
                field.put("default", null);
            }
            fields.add(field);
        }
        return object("type", "record", "name", name, "fields", fields);
    }

    private Object cell(CellType type) {
        return switch (type.kind()) {
            case STRING, CHAR, OFFSET_DATE_TIME, ZONED_DATE_TIME, YEAR_MONTH, DURATION -> "string";
            case BOOLEAN -> "boolean";
            case BYTE, SHORT, INT -> "int";
            case LONG -> "long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case BYTES -> "bytes";
            case BIG_INTEGER -> decimal(WHOLE_DIGITS, 0);
            case DECIMAL -> decimal(precision, scale);
            case DATE -> logical("int", "date");
            case TIME -> logical("long", "time-micros");
            case DATE_TIME -> logical("long", "local-timestamp-micros");
            case INSTANT -> logical("long", "timestamp-micros");
            case UUID -> logical("string", "uuid");
            case ENUM -> symbols(type);
        };
    }

    private Object symbols(CellType type) {
        String known = names.get(type.valueClass());
        if (known != null) {
            return known;
        }
        List<String> symbols =
                type.constants().keySet().stream().map(SchemaBuilder::checked).toList();
        return object("type", "enum", "name", define(type.valueClass(), type.valueClass()), "symbols", symbols);
    }

    private String define(Object key, Class<?> type) {
        String simple = type.getSimpleName().replaceAll("\\W", "_");
        String name = simple;
        for (int number = 2; !taken.add(name); number++) {
            name = simple + number;
        }
        names.put(key, name);
        return name;
    }

    private static String checked(String name) {
        if (!name.codePoints().allMatch(point -> point == '_' || Character.isLetterOrDigit(point))) {
            throw new IllegalArgumentException(
                    "Avro's names hold only letters, digits and underscores. Rename " + name + ".");
        }
        return name;
    }

    private static Object decimal(int digits, int fractionDigits) {
        return object("type", "bytes", "logicalType", "decimal", "precision", digits, "scale", fractionDigits);
    }

    private static Object logical(String type, String logicalType) {
        return object("type", type, "logicalType", logicalType);
    }

    private static Map<String, @Nullable Object> object(Object... namesAndValues) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            members.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return members;
    }
}
