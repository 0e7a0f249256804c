package dev.windrow.internal.format.spelling;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file's {@code name=value} directories give the fields that have no column. */
public final class DirectoryCells {
    private final DataType row;
    private final Map<String, @Nullable String> values;
    private final List<String> names;
    private final int[] directories;
    private final @Nullable ZoneId zone;

    /** The zone is for directories that name a time. */
    public DirectoryCells(DataType row, Map<String, @Nullable String> values, @Nullable ZoneId zone) {
        this.row = row;
        this.values = values;
        this.names = new ArrayList<>(values.keySet());
        this.directories = ColumnNames.match(row, names);
        this.zone = zone;
    }

    public boolean fills(int field) {
        return directories[field] != ColumnNames.NONE;
    }

    /** The value of a field that a directory {@link #fills}. Throws a {@link Failure} if it does not suit. */
    public @Nullable Object get(int index) {
        Field field = row.field(index);
        String name = names.get(directories[index]);
        String text = values.get(name);
        if (!field.kind().isScalar() || field.kind() == Kind.BYTES) {
            throw new Failure("The directory " + name + "= cannot fill a "
                    + field.kind().valueClass().getSimpleName() + ". Declare " + field.name() + " as a String.");
        }
        try {
            Object value = text == null ? null : CellParser.in(zone).parse(field.type(), text);
            if (value == null && !field.isNullable()) {
                throw BadValue.noValue(field.kind());
            }
            return value;
        } catch (BadValue e) {
            throw new Failure(
                    "The directory " + name + "= does not suit the component " + field.name() + ": " + e.reason());
        }
    }
}
