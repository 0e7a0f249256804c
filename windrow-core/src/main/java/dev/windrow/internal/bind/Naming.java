package dev.windrow.internal.bind;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What the user has said of a class's columns. It turns the class's type into the one that formats see.
 *
 * @param columns exact names, by the paths of their components
 * @param optional the paths of the components whose columns a file may lack
 */
public record Naming(Map<String, String> columns, boolean snakeCase, List<String> optional) implements Serializable {
    static final Naming NONE = new Naming(Map.of(), false, List.of());

    Naming withColumn(String component, String name) {
        Map<String, String> more = new LinkedHashMap<>(columns);
        more.put(Checks.present(component, "The component"), Checks.present(name, "The name"));
        return new Naming(more, snakeCase, optional);
    }

    boolean mentions(String name) {
        return hasColumn(List.copyOf(columns.keySet()), name) || hasColumn(List.copyOf(columns.values()), name);
    }

    Naming inSnakeCase() {
        return new Naming(columns, true, optional);
    }

    Naming allowingMissing(String[] components) {
        List<String> more = new ArrayList<>(optional);
        for (String path : Checks.present(components, "components")) {
            more.add(Checks.present(path, "component"));
        }
        return new Naming(columns, snakeCase, more);
    }

    /** Throws an {@code IllegalArgumentException} for an unknown component, or for two of one column. */
    DataType apply(DataType type) {
        DataType named = type;
        for (String path : optional) {
            named = named.allowMissing(path);
        }
        for (Map.Entry<String, String> column : columns.entrySet()) {
            named = named.changing("column", column.getKey(), field -> field.inColumn(column.getValue()));
        }
        if (snakeCase) {
            named = Types.map(named, (owner, field) -> field.isExact() ? field : field.spelled(snake(field.name())));
        }
        return columns.isEmpty() && !snakeCase ? named : Types.map(named, Naming::distinct);
    }

    /** The columns of open rows in a file, each with the component that is named for it. */
    DataType complete(DataType file, Collection<String> directories) {
        List<Field> fields = new ArrayList<>(file.fields());
        List<String> names = file.fieldNames();
        for (String directory : directories) {
            if (!hasColumn(names, directory)) {
                fields.add(Field.nullable(directory, DataType.of(Kind.STRING)));
                names.add(directory);
            }
        }
        for (String component : optional) {
            String name = columns.getOrDefault(component, component);
            if (!hasColumn(names, name)) {
                fields.add(new Field(name, DataType.of(Kind.NULL), Field.Presence.ALLOWED_MISSING));
                names.add(name);
            }
        }
        for (Map.Entry<String, String> column :
                file.fields().isEmpty() ? Set.<Map.Entry<String, String>>of() : columns.entrySet()) {
            int index = names.indexOf(column.getValue());
            if (index < 0) {
                throw new Failure("There is no column " + BadValue.show(column.getValue()) + " for " + column.getKey()
                        + ". The columns are " + ColumnNames.list(names) + ". Correct the name, or call allowMissing(\""
                        + column.getKey() + "\").");
            }
            fields.set(index, fields.get(index).named(column.getKey()).inColumn(column.getValue()));
        }
        return file.undefined().define(fields);
    }

    /** {@code shop_name} is the column {@code shopName}, but {@code id} is not {@code _id}. */
    public static boolean hasColumn(List<String> names, String name) {
        for (String other : names) {
            int distance = ColumnNames.distance(other, name);
            if (distance <= 1 || (distance == 2 && other.startsWith("_") == name.startsWith("_"))) {
                return true;
            }
        }
        return false;
    }

    /** A struct under the names of its components. */
    static DataType components(DataType struct) {
        List<Field> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            fields.add(field.named(field.component()));
        }
        return struct.undefined().define(fields);
    }

    private static Field distinct(DataType owner, Field field) {
        for (Field other : owner.fields()) {
            if (other.name().equals(field.name()) && !other.component().equals(field.component())) {
                throw new IllegalArgumentException("Both " + field.component() + " and " + other.component()
                        + " would have the column " + BadValue.show(field.name())
                        + ". Give one another with column(component, name).");
            }
        }
        return field;
    }

    /** A word begins at a capital after a small letter or a digit, and at the last capital of {@code URLPath}. */
    private static String snake(String name) {
        String words = name.replaceAll("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", " ")
                .replaceAll("[^\\p{L}\\p{M}\\p{N}_]+", " ")
                .strip();
        return words.isEmpty() ? name : words.replaceAll("_? _?", "_").toLowerCase(Locale.ROOT);
    }
}
