package dev.windrow.internal.parquet.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A value in a row: the schema with every layout of lists and maps reduced to one, and with the levels worked out.
 *
 * <p>Each entry of a column has a definition level, which counts the optional and repeated fields on its path that are
 * present, and a repetition level, which tells the list in which it starts a new element, 0 being a new row.
 *
 * @param path the names from the root as a user would give them, such as {@code address.lines}
 * @param definition the level from which this value is not null. A list or map has elements from the next
 * @param repetition the level of an entry that adds to this list or map, or to the closest one around this value
 * @param column the position of this value's first column among all of the file's
 * @param children a struct's fields, a list's element, or a map's entry, which is a struct of key and value
 */
public record Node(
        Form form, Field field, String path, int definition, int repetition, int column, List<Node> children) {
    public enum Form {
        SCALAR,
        STRUCT,
        LIST,
        MAP
    }

    public static Node of(Field schema) {
        return struct(schema, "", 0, 0, 0);
    }

    public String name() {
        return field.name();
    }

    /** The element of a list or the entry of a map. */
    public Node element() {
        return children.get(0);
    }

    /** The position of the column after this value's last. */
    public int endColumn() {
        if (children.isEmpty()) {
            return form == Form.SCALAR ? column + 1 : column;
        }
        return children.get(children.size() - 1).endColumn();
    }

    public String typeName() {
        return form == Form.SCALAR ? field.typeName() : form.name().toLowerCase(Locale.ROOT);
    }

    /** Takes the levels of the field's parent. */
    private static Node of(Field field, String path, int definition, int repetition, int column) {
        return switch (field.repetition()) {
            case REQUIRED -> present(field, path, definition, repetition, column);
            case OPTIONAL -> present(field, path, definition + 1, repetition, column);
            case REPEATED -> {
                Node element = present(field, path, definition + 1, repetition + 1, column);
                yield new Node(Form.LIST, field, path, definition, repetition + 1, column, List.of(element));
            }
        };
    }

    /** Takes the levels at which the field has one value. */
    private static Node present(Field field, String path, int definition, int repetition, int column) {
        if (field.physical() != Physical.GROUP) {
            return new Node(Form.SCALAR, field, path, definition, repetition, column, List.of());
        }
        if (field.children().size() == 1 && field.children().get(0).repetition() == Repetition.REPEATED) {
            Field repeated = field.children().get(0);
            if (field.kind() == Annotation.Kind.MAP && repeated.children().size() == 2) {
                Node entry = struct(repeated, path, definition + 1, repetition + 1, column);
                return new Node(Form.MAP, field, path, definition, repetition + 1, column, List.of(entry));
            }
            if (field.kind() == Annotation.Kind.LIST || field.kind() == Annotation.Kind.MAP) {
                Node element = isElement(repeated, field)
                        ? present(repeated, path, definition + 1, repetition + 1, column)
                        : of(repeated.children().get(0), path, definition + 1, repetition + 1, column);
                return new Node(Form.LIST, field, path, definition, repetition + 1, column, List.of(element));
            }
        }
        return struct(field, path, definition, repetition, column);
    }

    /** Whether a list has one of the older layouts, in which the repeated field is no wrapper but the element. */
    private static boolean isElement(Field repeated, Field list) {
        return repeated.children().size() != 1
                || repeated.children().get(0).repetition() == Repetition.REPEATED
                || repeated.name().equals("array")
                || repeated.name().equals(list.name().concat("_tuple"));
    }

    private static Node struct(Field field, String path, int definition, int repetition, int column) {
        List<Node> children = new ArrayList<>();
        int next = column;
        for (Field child : field.children()) {
            String childPath = path.isEmpty() ? child.name() : path + "." + child.name();
            Node node = of(child, childPath, definition, repetition, next);
            children.add(node);
            next = node.endColumn();
        }
        return new Node(Form.STRUCT, field, path, definition, repetition, column, List.copyOf(children));
    }
}
