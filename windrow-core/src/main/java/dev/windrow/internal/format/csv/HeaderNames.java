package dev.windrow.internal.format.csv;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gives a name of its own to each cell of a header, the blank and the repeated ones too. */
final class HeaderNames {
    private HeaderNames() {}

    /** The cells of a header, or their {@linkplain #of names} if a component asks for one that was made up. */
    static List<String> wantedBy(List<String> cells, List<String> components) {
        List<String> names = of(cells);
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).equals(cells.get(i).strip()) && components.contains(names.get(i))) {
                return names;
            }
        }
        return cells;
    }

    /** A name for each cell of a header: {@code column3} for a blank one, and {@code name_2} for one that repeats. */
    static List<String> of(List<String> cells) {
        Set<String> given = new HashSet<>();
        for (String cell : cells) {
            given.add(cell.strip());
        }
        Set<String> names = new LinkedHashSet<>();
        for (String cell : cells) {
            String stem = cell.isBlank() ? "column" + (names.size() + 1) : cell.strip();
            String name = stem;
            for (int number = 2;
                    names.contains(name) || (!name.equals(cell.strip()) && given.contains(name));
                    number++) {
                name = stem + "_" + number;
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}
