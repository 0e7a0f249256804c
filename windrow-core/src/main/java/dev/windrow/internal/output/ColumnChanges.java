package dev.windrow.internal.output;

import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares the columns of an old part with those of a new one. The only change that every reader survives is a further
 * column that files may lack.
 *
 * @param binder of the new rows
 * @param ignored columns that a file may hold or leave to its directory
 */
record ColumnChanges(Binder binder, List<String> ignored) {
    /** A type may hold itself. */
    private static final int DEEPEST = 8;

    /** What keeps files with these columns from being read together, or null. */
    @Nullable
    String between(DataType old, DataType fresh) {
        for (Field field : old.fields()) {
            Field now = find(fresh, field.name());
            if (now == null && !isIgnored(field)) {
                return "the new rows lack its column " + BadValue.show(field.name());
            } else if (now != null && !same(field.type(), now.type(), 0)) {
                return changedType(field, now);
            }
        }
        for (Field field : fresh.fields()) {
            Field declared = declared(field.name());
            if (find(old, field.name()) == null
                    && !isIgnored(field)
                    && !binder.isOpen()
                    && (declared == null || !declared.mayBeMissing())) {
                return lacking(field);
            }
        }
        return null;
    }

    /** The same for columns that were inferred from some rows. Those may leave out a null, and call one text. */
    @Nullable
    String betweenInferred(DataType old, DataType fresh) {
        for (Field field : old.fields()) {
            Field now = find(fresh, field.name());
            Field declared = declared(field.name());
            if (now == null && declared == null && !isIgnored(field) && !binder.isOpen()) {
                return "the new rows lack its column " + BadValue.show(field.name());
            }
            boolean known = now != null
                    && (now.kind() != Kind.STRING
                            || (declared != null && declared.kind().isText()));
            if (now != null && known && field.kind() != Kind.STRING && !alike(field.kind(), now.kind())) {
                return changedType(field, now);
            }
        }
        for (Field field : fresh.fields()) {
            Field declared = declared(field.name());
            if (find(old, field.name()) == null && !isIgnored(field) && declared != null && !declared.isNullable()) {
                return lacking(field);
            }
        }
        return null;
    }

    private static String lacking(Field field) {
        return "it lacks the column " + BadValue.show(field.name()) + ", which can be added only as an Optional";
    }

    private static String changedType(Field old, Field fresh) {
        return "its column " + BadValue.show(old.name()) + " has another type"
                + (old.kind().isNested() && old.kind() == fresh.kind()
                        ? " inside"
                        : ", " + old.type() + " and not " + fresh.type());
    }

    private static boolean alike(Kind one, Kind other) {
        return one == other
                || one == Kind.ANY
                || other == Kind.ANY
                || (one.isNumber() && other.isNumber())
                || (one.isNested() && other.isNested());
    }

    private static boolean same(DataType one, DataType other, int depth) {
        boolean same = (one.kind() == other.kind() || (isText(one) && isText(other)))
                && one.fields().size() == other.fields().size()
                && (one.kind() != Kind.DECIMAL
                        || (one.precision() == other.precision() && one.scale() == other.scale()));
        for (int i = 0; same && depth < DEEPEST && i < one.fields().size(); i++) {
            Field counterpart =
                    one.kind() == Kind.STRUCT ? find(other, one.field(i).name()) : other.field(i);
            same = counterpart != null && same(one.field(i).type(), counterpart.type(), depth + 1);
        }
        return same;
    }

    private static boolean isText(DataType type) {
        return type.kind() == Kind.STRING || type.kind() == Kind.ENUM;
    }

    private boolean isIgnored(Field field) {
        return ignored.stream().anyMatch(field.name()::equalsIgnoreCase);
    }

    private @Nullable Field declared(String column) {
        int index = ColumnNames.match(List.of(column), binder.schema().fieldNames())[0];
        return index == ColumnNames.NONE ? null : binder.schema().field(index);
    }

    /** Spark and DuckDB ignore case, and nothing else. */
    private static @Nullable Field find(DataType struct, String name) {
        int exact = struct.fieldNames().indexOf(name);
        return exact >= 0
                ? struct.field(exact)
                : struct.fields().stream()
                        .filter(field -> field.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
    }
}
