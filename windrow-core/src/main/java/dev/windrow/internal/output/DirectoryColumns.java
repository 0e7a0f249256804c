package dev.windrow.internal.output;

import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.storage.OutputRecord;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The columns of an output's files that are named like its {@code name=value} directories. */
final class DirectoryColumns {
    private static final Set<Kind> KEPT_EXACTLY =
            EnumSet.of(Kind.STRING, Kind.ENUM, Kind.BOOLEAN, Kind.DATE, Kind.YEAR_MONTH, Kind.UUID);

    private final Map<String, Field> fields = new TreeMap<>();

    DirectoryColumns(Binder binder, Collection<String> names) {
        for (String name : names) {
            List<Field> named = named(binder, name);
            if (binder.hasComponents() && named.size() == 1) {
                fields.put(name, named.get(0));
            }
        }
    }

    static List<Field> named(Binder binder, String name) {
        return binder.schema().fields().stream()
                .filter(field -> ColumnNames.matchingName(field.name()).equals(ColumnNames.matchingName(name)))
                .toList();
    }

    /** By the names of the directories. */
    Map<String, Kind> kinds() {
        Map<String, Kind> kinds = new TreeMap<>();
        fields.forEach((name, field) -> kinds.put(name, field.kind()));
        return kinds;
    }

    /**
     * The kinds of those that files keep exactly, which the commit vouches for. A {@link ColumnCheck} sees to it.
     *
     * @param above the values of the directories at and above the record
     */
    Map<String, String> agreeing(Map<String, @Nullable String> above) {
        Map<String, String> kinds = new TreeMap<>();
        fields.forEach((name, field) -> {
            String value = above.get(name);
            boolean exact = field.kind().isWhole() || KEPT_EXACTLY.contains(field.kind());
            if (exact && (value != null || !above.containsKey(name))) {
                kinds.put(
                        value == null ? field.name() : OutputRecord.pinned(field.name(), name, value),
                        field.kind().name());
            }
        });
        return kinds;
    }
}
