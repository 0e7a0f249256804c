package dev.windrow.internal.output;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.format.spelling.CellParser;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.storage.Locations;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a record's component agrees with the {@code name=value} directory of its name. Otherwise readers would
 * differ: Spark takes the directory's value, and Windrow the file's. It serves one thread.
 */
final class ColumnCheck {
    private static final int MOST_REMEMBERED = 1024;

    private final String name;
    private final @Nullable String pathValue;

    /** What the rows call the column, which the format may rename, or null if the files have none. */
    private final @Nullable String component;

    /** Components' values that were found to agree, each with the partition value that it agreed with. */
    private final Map<Object, Object> agreed = new HashMap<>();

    private @Nullable Class<?> rowClass;
    private @Nullable MethodHandle getter;
    private @Nullable DataType type;
    private @Nullable Schema schema;
    private @Nullable String column;

    ColumnCheck(String name, @Nullable String pathValue, Binder binder) {
        this.name = name;
        List<Field> named = DirectoryColumns.named(binder, name);
        this.component = !binder.hasComponents() || named.size() > 1
                ? name
                : named.isEmpty() ? null : named.get(0).component();
        this.pathValue = pathValue;
    }

    static ColumnCheck[] ofPath(Map<String, @Nullable String> values, Binder binder) {
        List<ColumnCheck> checks = new ArrayList<>();
        for (Map.Entry<String, @Nullable String> value : values.entrySet()) {
            checks.add(new ColumnCheck(value.getKey(), value.getValue(), binder));
        }
        return checks.toArray(new ColumnCheck[0]);
    }

    /** Checks a row against the directory in the output's path. */
    void check(@Nullable Object row) {
        check(row, pathValue);
    }

    /** Checks a row against its partition value. */
    void check(@Nullable Object row, @Nullable Object value) {
        if (row == null || component == null) {
            return;
        }
        if (row instanceof Row columns) {
            check(columns, value);
            return;
        } else if (row.getClass() != rowClass) {
            bind(row.getClass());
        }
        if (getter == null) {
            return;
        }
        Object own;
        try {
            own = (Object) getter.invokeExact(row);
        } catch (Throwable e) {
            throw Failure.of(e);
        }
        compare(own, value);
    }

    @SuppressWarnings("ReferenceEquality")
    private void check(Row row, @Nullable Object value) {
        if (row.schema() != schema) {
            schema = row.schema();
            DataType struct = RowType.of(schema).type();
            int index = ColumnNames.match(List.of(Objects.requireNonNull(component)), struct.fieldNames())[0];
            column = index == ColumnNames.NONE ? null : struct.field(index).name();
            type = index == ColumnNames.NONE ? null : struct.field(index).type();
        }
        if (column != null) {
            compare(row.get(column), value);
        }
    }

    private void compare(@Nullable Object own, @Nullable Object value) {
        if (Objects.equals(own, value) || (own != null && value != null && value.equals(agreed.get(own)))) {
            return;
        }
        String text = PartitionColumn.text(name, value);
        Object held = Binder.unwrap(own);
        // A directory cannot spell the empty string, so null stands for it.
        if (!(text == null ? held == null || held.equals("") : held != null && spells(text, held))) {
            throw new Failure("A row whose " + name + " is " + (held == null ? "null" : BadValue.show(held.toString()))
                    + " cannot go into the directory " + name + "=" + (text == null ? Locations.HIVE_NULL : text)
                    + ", since readers would differ on its value. Filter such rows out, change the component to match,"
                    + " or give the directory another name.");
        }
        if (own != null && value != null) {
            if (agreed.size() == MOST_REMEMBERED) {
                agreed.clear();
            }
            agreed.put(own, value);
        }
    }

    /** Any spelling that a reader takes for the value will do, such as {@code 03} for 3. */
    private boolean spells(String text, Object held) {
        if (type == null || held instanceof byte[]) {
            return false;
        }
        try {
            Object read = CellParser.in(null).parse(type, text);
            return (read instanceof BigDecimal decimal && held instanceof BigDecimal other)
                    ? decimal.compareTo(other) == 0
                    : (held instanceof Enum<?> constant ? constant.name() : held).equals(read);
        } catch (BadValue e) {
            return text.equals(held.toString());
        }
    }

    private void bind(Class<?> next) {
        rowClass = next;
        getter = null;
        if (!RecordShape.has(next)) {
            return;
        }
        String sought = Objects.requireNonNull(component);
        for (RecordShape.Component own : RecordShape.of(next).components()) {
            if (own.name().equals(sought)
                    || (getter == null
                            && ColumnNames.matchingName(own.name()).equals(ColumnNames.matchingName(sought)))) {
                getter = own.getter().asType(MethodType.methodType(Object.class, Object.class));
                type = Binder.scalarType(own.genericType());
            }
        }
    }
}
