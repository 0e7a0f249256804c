package dev.windrow.internal.format.cell;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.RecordShape.Component;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where each component of a record comes from in one file: a column, or else a {@code name=value} directory. Names
 * match whatever their case, spaces and punctuation. Between several that match, an exact name decides.
 */
public final class ColumnBinding {
    /** The column of a component that has none. */
    public static final int NONE = -1;

    private static final int MOST_LISTED = 50;

    private final int[] columns;
    private final @Nullable Object[] constants;

    private ColumnBinding(int[] columns, @Nullable Object[] constants) {
        this.columns = columns;
        this.constants = constants;
    }

    /** Throws a {@link Failure} if a component has no source or two, or a directory's value does not suit it. */
    public static ColumnBinding of(
            RecordShape shape, List<String> columnNames, Map<String, @Nullable String> directoryValues) {
        int[] columns = match(shape, columnNames);
        List<String> directories = new ArrayList<>(directoryValues.keySet());
        int[] fromDirectory = match(shape, directories);
        @Nullable Object[] constants = new Object[columns.length];
        List<String> missing = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            Component component = shape.components().get(i);
            if (columns[i] == NONE && fromDirectory[i] == NONE) {
                missing.add(component.name());
            } else if (columns[i] == NONE) {
                String name = directories.get(fromDirectory[i]);
                constants[i] = constant(component, name, directoryValues.get(name));
            }
        }
        if (!missing.isEmpty()) {
            throw new Failure(missing(shape, missing, columnNames));
        }
        return new ColumnBinding(columns, constants);
    }

    /**
     * For each component, the index of the name that matches it, or {@link #NONE}.
     *
     * @throws Failure if two names match one component equally well
     */
    public static int[] match(RecordShape shape, List<String> names) {
        List<Component> components = shape.components();
        int[] indexes = new int[components.size()];
        Arrays.fill(indexes, NONE);
        if (names.isEmpty()) {
            return indexes;
        }
        List<String> folded = new ArrayList<>(names.size());
        for (String name : names) {
            folded.add(RecordShape.matchingName(name));
        }
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = only(components.get(i).name(), names, components.get(i), names);
            if (indexes[i] != NONE) {
                // A column that has one component's exact name is not another's.
                folded.set(indexes[i], " ");
            }
        }
        for (int i = 0; i < indexes.length; i++) {
            if (indexes[i] == NONE) {
                Component component = components.get(i);
                indexes[i] = only(RecordShape.matchingName(component.name()), folded, component, names);
            }
            if (indexes[i] != NONE) {
                folded.set(indexes[i], " ");
            }
        }
        return indexes;
    }

    /** The index of a component's column, or {@link #NONE} if it is a {@link #constant}. */
    public int column(int component) {
        return columns[component];
    }

    /** What a component without a column holds in every row of the file, boxed or wrapped as its type needs. */
    public @Nullable Object constant(int component) {
        return constants[component];
    }

    /** The message for components that have no column. */
    public static String missing(RecordShape shape, List<String> components, List<String> columnNames) {
        return "There is no column for " + String.join(", ", components) + " of the record "
                + shape.type().getSimpleName() + ". The columns are " + list(columnNames)
                + ". Rename or remove the component.";
    }

    /** Names as a message lists them. */
    public static String list(List<String> names) {
        List<String> shown = new ArrayList<>();
        for (String name : names.subList(0, Math.min(names.size(), MOST_LISTED))) {
            shown.add(BadCell.show(name));
        }
        String more = names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "";
        return String.join(", ", shown) + more;
    }

    private static int only(String wanted, List<String> candidates, Component component, List<String> names) {
        int first = candidates.indexOf(wanted);
        int last = candidates.lastIndexOf(wanted);
        if (first != last) {
            throw new Failure("The columns " + list(List.of(names.get(first), names.get(last)))
                    + " both match the component " + component.name() + ". Rename one of them.");
        }
        return first;
    }

    private static @Nullable Object constant(Component component, String name, @Nullable String text) {
        Optional<CellType> type = CellType.of(component.genericType());
        if (type.isEmpty() || type.get().kind() == CellKind.BYTES) {
            throw new Failure("The directory " + name + "= cannot fill a "
                    + component.genericType().getTypeName() + ". Declare " + component.name() + " as a String.");
        }
        try {
            return type.get().wrap(text == null ? null : new CellParser(Notation.UNSPECIFIED).parse(type.get(), text));
        } catch (BadCell e) {
            throw new Failure("The directory " + name + "= does not suit the component " + component.name() + ": "
                    + e.getMessage());
        }
    }
}
