package dev.windrow.cli.data;

import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Column;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Prints the Java source of a record for a type of rows. The records of nested types are its members. */
final class RecordSource {
    /** A constructor has 255 slots, of which a long or a double takes two, and a method handle for it needs some. */
    private static final int MOST_SLOTS = 250;

    private static final String INDENT = "    ";

    private final Set<String> imports = new TreeSet<>();
    private final Set<String> typeNames = new HashSet<>();
    private final Map<DataType, String> records = new HashMap<>();
    private final List<String> members = new ArrayList<>();

    private RecordSource() {
        for (Kind kind : Kind.values()) {
            typeNames.add(kind.valueClass().getSimpleName().toLowerCase(Locale.ROOT));
        }
        // A job that uses the record is likely to use these too.
        typeNames.addAll(List.of(
                "column",
                "optional",
                "record",
                "row",
                "schema",
                "context",
                "pipe",
                "table",
                "csv",
                "parquet",
                "avro",
                "text",
                "output",
                "system",
                "path",
                "files",
                "source",
                "format",
                "pair"));
    }

    /** Takes the word that the record is named after. */
    static String of(String word, Input input, Input.Survey survey) {
        RecordSource source = new RecordSource();
        String name = source.name(word, survey.type());
        String header = source.declaration(name, survey.type(), "");
        StringBuilder text = new StringBuilder();
        source.imports.forEach(each -> text.append("import ").append(each).append(";\n"));
        text.append(source.imports.isEmpty() ? "" : "\n");
        text.append("// ")
                .append(survey.basis())
                .append("\n// ")
                .append(input.expression(name))
                .append('\n');
        text.append(header)
                .append(source.members.isEmpty() ? " {}\n" : " {\n" + String.join("\n", source.members) + "}\n");
        return text.toString();
    }

    private String name(String word, DataType struct) {
        String name = JavaNames.type(word);
        name = JavaNames.unique(typeNames.contains(name.toLowerCase(Locale.ROOT)) ? name + "Row" : name, typeNames);
        records.put(struct, name);
        return name;
    }

    private String declaration(String name, DataType struct, String indent) {
        int width = struct.fields().size();
        List<Field> fields = struct.fields().subList(0, Math.min(width, MOST_SLOTS));
        Map<String, Integer> alike = new HashMap<>();
        struct.fields().forEach(field -> alike.merge(ColumnNames.matchingName(field.name()), 1, Integer::sum));
        Set<String> taken = new HashSet<>();
        List<String> components = new ArrayList<>();
        for (Field field : fields) {
            String component = JavaNames.unique(JavaNames.component(field.name()), taken);
            // A name such as id_2 may be that of a repeated column, which is only found by exactly that.
            boolean matches = ColumnNames.distance(component, field.name()) <= 2
                    && !field.name().matches("(?s).*_\\d+")
                    && alike.getOrDefault(ColumnNames.matchingName(component), 0) == 1;
            String annotation =
                    matches ? "" : "@" + imported(Column.class) + "(" + JavaNames.literal(field.name()) + ") ";
            components.add(
                    indent + INDENT + INDENT + annotation + type(field, 2 * width <= MOST_SLOTS) + " " + component);
        }
        String note = width <= MOST_SLOTS
                ? ""
                : indent + "// These are the first " + MOST_SLOTS + " of " + width
                        + " columns, as Java allows no more. To have them all, read Row.class.\n";
        return note + indent + "record " + name + "(" + (components.isEmpty() ? "" : "\n")
                + String.join(",\n", components) + ")";
    }

    private String type(Field field, boolean mayBePrimitive) {
        if (field.mayBeMissing()) {
            return imported(Optional.class) + "<" + boxed(field.name(), field.type()) + ">";
        } else if (mayBePrimitive && !field.isNullable() && field.kind().isPrimitive()) {
            return MethodType.methodType(field.kind().valueClass())
                    .unwrap()
                    .returnType()
                    .getName();
        }
        return boxed(field.name(), field.type());
    }

    private String boxed(String word, DataType type) {
        return switch (type.kind()) {
            case STRUCT -> records.containsKey(type) ? records.get(type) : member(word, type);
            case LIST -> imported(List.class) + "<" + boxed(word, type.element().type()) + ">";
            case MAP ->
                imported(Map.class) + "<" + boxed(word, type.field(0).type()) + ", "
                        + boxed(word, type.element().type()) + ">";
            default -> imported(type.kind().valueClass());
        };
    }

    private String member(String word, DataType struct) {
        String name = name(word, struct);
        members.add(declaration(name, struct, INDENT) + " {}\n");
        return name;
    }

    private String imported(Class<?> type) {
        if (!type.getPackageName().equals("java.lang")) {
            imports.add(type.getName());
        }
        return type.getSimpleName();
    }
}
