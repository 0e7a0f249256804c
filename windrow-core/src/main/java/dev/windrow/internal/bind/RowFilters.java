package dev.windrow.internal.bind;

import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.ValueSet;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Filters on {@code Row}s, whose paths are the names that getters ask for. A getter throws where its column is missing or
 * does not convert. So tests of a column hold only in a file of whose every value the getters can be sure.
 */
public final class RowFilters {
    /** No value passes. It marks the rows on which a getter of this class throws. */
    private record Unreadable(Class<?> type) implements ValueSet.Check {
        @Override
        public boolean keeps(Object value) {
            return false;
        }
    }

    private RowFilters() {}

    public static ScanFilter unreadable(List<String> path, Class<?> type) {
        return ScanFilter.matching(path, new Unreadable(type), "cannot be read", false);
    }

    /** The classes that each top-level name is asked for as. */
    private static Map<String, Set<Class<?>>> getters(ScanFilter filter) {
        Map<String, Set<Class<?>>> getters = new LinkedHashMap<>();
        for (ScanFilter.Test test : filter.tests()) {
            Class<?> type = getter(test);
            if (type != null && test.path().size() == 1) {
                getters.computeIfAbsent(test.path().get(0), unused -> new HashSet<>())
                        .add(type);
            }
        }
        return getters;
    }

    private static @Nullable Class<?> getter(ScanFilter.Test test) {
        return test.values() instanceof ValueSet.Matching matching && matching.check() instanceof Unreadable unreadable
                ? unreadable.type
                : null;
    }

    /** The tests that hold for rows of a type, on the columns of its schema. */
    static ScanFilter inColumns(ScanFilter filter, RowType rows, DataType schema) {
        Map<String, Set<Class<?>>> getters = getters(filter);
        return filter.map(test -> {
            int index = test.path().size() == 1 ? rows.findQuietly(test.path().get(0)) : ColumnNames.NONE;
            Set<Class<?>> types = getters.get(test.path().get(0));
            if (index == ColumnNames.NONE || types == null) {
                return ScanFilter.all();
            }
            Field column = schema.field(index);
            for (Class<?> type : types) {
                boolean asItIs = type == Void.class || type == Object.class;
                if (!column.kind().isScalar()
                        || !(asItIs || Conversions.isNeedless(column.type(), TypeResolver.ofValue(type).type))) {
                    return ScanFilter.all();
                }
            }
            return getter(test) != null
                    ? ScanFilter.or()
                    : new ScanFilter.Test(List.of(column.name()), test.values(), test.keepsNull());
        });
    }

    /** The names that a filter asks for as one class, as the fields that a directory's text would have to fill. */
    public static Binder forDirectories(ScanFilter filter, Binder open) {
        List<Field> fields = new ArrayList<>();
        getters(filter).forEach((name, types) -> {
            types.remove(Void.class);
            Class<?> type = types.isEmpty() || types.contains(Object.class)
                    ? String.class
                    : types.iterator().next();
            DataType wanted = TypeResolver.ofValue(type).type;
            // A file's own decimal mark would count for its directories too.
            if (types.size() <= 1
                    && wanted.kind().isScalar()
                    && !wanted.kind().isFractional()
                    && !open.naming().mentions(name)) {
                fields.add(new Field(name, wanted, Field.Presence.ALLOWED_MISSING));
            }
        });
        return new Binder(Object[].class, DataType.row(fields), open.zone(), Naming.NONE, null, null);
    }
}
