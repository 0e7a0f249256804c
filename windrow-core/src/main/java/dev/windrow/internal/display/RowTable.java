package dev.windrow.internal.display;

import dev.windrow.Pair;
import dev.windrow.internal.base.Display;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.schema.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lays rows out as a table of text. Records of one class get a column for each component, and so do those in pairs. */
public final class RowTable {
    private record Column(String name, List<@Nullable Object> values) {}

    private RowTable() {}

    /** Shows at most {@code count} rows, and says so if there are more. */
    public static String of(List<?> rows, int count) {
        if (rows.isEmpty()) {
            return "(no rows)\n";
        }
        List<Column> columns = new ArrayList<>();
        split("", new ArrayList<>(rows), true, columns);
        int shown = Math.min(count, rows.size());
        List<List<String>> cells =
                columns.stream().map(column -> cells(column, shown)).toList();
        StringBuilder table = new StringBuilder();
        for (int line = 0; line < shown + 2; line++) {
            int index = line;
            table.append(cells.stream()
                            .map(column -> column.get(index))
                            .collect(Collectors.joining("  "))
                            .stripTrailing())
                    .append('\n');
        }
        return table + (rows.size() > shown ? "(more rows follow)\n" : "");
    }

    private static void split(String name, List<@Nullable Object> values, boolean mayOpen, List<Column> columns) {
        Class<?> type = values.get(0) == null
                ? Void.class
                : Objects.requireNonNull(values.get(0)).getClass();
        if (mayOpen && values.stream().allMatch(Row.class::isInstance) && splitRows(name, values, columns)) {
            return;
        } else if (!mayOpen
                || !RecordShape.has(type)
                || RecordShape.declared(type).isEmpty()
                || !values.stream().allMatch(type::isInstance)) {
            columns.add(new Column(name.isEmpty() ? "value" : name, values));
            return;
        }
        for (RecordShape.Component component : RecordShape.of(type).components()) {
            List<@Nullable Object> parts = new ArrayList<>();
            values.forEach(value -> parts.add(get(component, value)));
            split(
                    name.isEmpty() ? component.name() : name + "." + component.name(),
                    parts,
                    type == Pair.class,
                    columns);
        }
    }

    /** Rows may differ in their columns, and are blank in those that they lack. False if they have none. */
    private static boolean splitRows(String prefix, List<@Nullable Object> rows, List<Column> columns) {
        Map<String, List<@Nullable Object>> all = new LinkedHashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = (Row) Objects.requireNonNull(rows.get(i));
            for (String name : row.schema().names()) {
                all.computeIfAbsent(name, unused -> new ArrayList<>(Collections.nCopies(rows.size(), "")))
                        .set(i, row.get(name));
            }
        }
        all.forEach((name, values) ->
                columns.add(new Column(Display.brief(prefix.isEmpty() ? name : prefix + "." + name), values)));
        return !all.isEmpty();
    }

    private static @Nullable Object get(RecordShape.Component component, @Nullable Object record) {
        try {
            return component.get(Objects.requireNonNull(record));
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }

    /** The heading, a rule and the values, all of one width. Numbers go to the right. */
    private static List<String> cells(Column column, int shown) {
        List<String> cells = new ArrayList<>(List.of(column.name()));
        column.values().subList(0, shown).forEach(value -> cells.add(Display.brief(value)));
        int width = cells.stream().mapToInt(RowTable::width).max().orElse(0);
        boolean numbers = column.values().stream().allMatch(value -> value == null || value instanceof Number);
        cells.replaceAll(
                cell -> numbers ? " ".repeat(width - width(cell)) + cell : cell + " ".repeat(width - width(cell)));
        cells.add(1, "-".repeat(width));
        return cells;
    }

    private static int width(String text) {
        return text.codePoints().map(RowTable::width).sum();
    }

    /** A terminal gives marks no cell, and East Asian scripts and emoji two. */
    static int width(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = Character.isIdeographic(character)
                || (character >= 0x3000 && character <= 0x33FF)
                || (character >= 0xAC00 && character <= 0xD7A3)
                || (character >= 0xFF01 && character <= 0xFF60)
                || (character >= 0x1F300 && character <= 0x1FAFF);
        return wide ? 2 : 1;
    }
}
