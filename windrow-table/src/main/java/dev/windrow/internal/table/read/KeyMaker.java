package dev.windrow.internal.table.read;

import dev.windrow.internal.base.Beans;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.table.layout.Cell;
import dev.windrow.internal.table.layout.TableColumn;
import dev.windrow.internal.table.layout.TableLayout;
import dev.windrow.schema.Row;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the key that a user asked for from a row. */
final class KeyMaker {
    /** Each holds all the values of those before it. */
    private static final List<Class<?>> WIDTHS = List.of(Byte.class, Short.class, Integer.class, Long.class);

    private final Cell[] cells;
    private final Class<?> keyClass;
    private final List<String> names;

    /** The class of each part of the key. */
    private final Class<?>[] parts;

    private final @Nullable RecordShape record;

    /** Throws {@link IllegalArgumentException} for a class that cannot hold the key. */
    KeyMaker(Class<?> keyClass, KeyCells key, TableLayout layout) {
        this.cells = key.cells().subList(0, key.keyCount()).toArray(new Cell[0]);
        this.keyClass = keyClass;
        this.names = layout.bucketColumns();
        this.record = RecordShape.has(keyClass) ? RecordShape.of(keyClass) : null;
        this.parts = record != null
                ? record.components().stream()
                        .map(component -> boxed(component.type()))
                        .toArray(Class<?>[]::new)
                : keyClass == List.class || keyClass == Row.class
                        ? Collections.nCopies(cells.length, Object.class).toArray(new Class<?>[0])
                        : new Class<?>[] {boxed(keyClass)};
        boolean fits = parts.length == cells.length;
        for (int i = 0; fits && i < parts.length; i++) {
            fits = holds(parts[i], cells[i].valueClass()) && !isMisplaced(i, layout);
        }
        if (!fits) {
            String wanted = IntStream.range(0, cells.length)
                    .mapToObj(i -> cells[i].valueClass().getSimpleName() + " "
                            + layout.bucketColumns().get(i))
                    .collect(Collectors.joining(", "));
            throw new IllegalArgumentException(
                    keyClass.getSimpleName() + " cannot hold the table's key, which is (" + wanted + "). Use "
                            + (cells.length == 1 ? "that class." : "a record with these components in this order."));
        }
    }

    private static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? Objects.requireNonNull(Kind.of(type)).valueClass() : type;
    }

    private static boolean holds(Class<?> part, Class<?> values) {
        return part.isAssignableFrom(values)
                || (WIDTHS.contains(values) && WIDTHS.indexOf(part) > WIDTHS.indexOf(values));
    }

    /** Whether a component is named after another of the key's columns. */
    private boolean isMisplaced(int part, TableLayout layout) {
        List<TableColumn> columns =
                layout.bucketColumns().stream().map(layout::column).toList();
        int named = record == null
                ? -1
                : TableColumn.indexOf(columns, record.components().get(part).name());
        return named >= 0 && named != part;
    }

    /** Whether the natural order of the keys is the order of the files. That of an enum is not, and a codec has none. */
    boolean keepsOrder(Codecs codecs) {
        return !codecs.isRegistered(keyClass)
                && Arrays.stream(cells).map(Cell::valueClass).noneMatch(codecs::isRegistered)
                && !(record != null && Comparable.class.isAssignableFrom(keyClass))
                && Arrays.stream(cells)
                        .map(Cell::valueClass)
                        .noneMatch(values -> values.isEnum() || values == Character.class || values == UUID.class);
    }

    /** Whether the rows of a key need a key each, since a function could change it. */
    boolean isMutable() {
        return Beans.isBean(keyClass) || Arrays.stream(cells).anyMatch(cell -> cell.valueClass() == byte[].class);
    }

    @Nullable
    Object of(Object row) {
        if (keyClass == Row.class) {
            Row key = Row.empty();
            for (int i = 0; i < cells.length; i++) {
                key = key.with(names.get(i), part(row, i));
            }
            return key;
        } else if (record == null && keyClass != List.class) {
            return part(row, 0);
        }
        @Nullable Object[] values = new Object[cells.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = part(row, i);
        }
        return record == null ? Collections.unmodifiableList(Arrays.asList(values)) : construct(record, values);
    }

    private @Nullable Object part(Object row, int index) {
        Object value = Binder.unwrap(cells[index].held(row));
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        return value == null || parts[index].isInstance(value)
                ? value
                : Objects.requireNonNull(Kind.of(parts[index])).fromBits(((Number) value).longValue());
    }

    private Object construct(RecordShape shape, @Nullable Object[] values) {
        try {
            for (int i = 0; i < values.length; i++) {
                if (values[i] == null && shape.components().get(i).type().isPrimitive()) {
                    throw new Failure("The key's " + shape.components().get(i).name() + " is null. Declare it as "
                            + parts[i].getSimpleName() + " in " + keyClass.getSimpleName() + ".");
                }
            }
            Object key = shape.construct(values);
            for (int i = 0; i < values.length; i++) {
                if (!Objects.deepEquals(shape.components().get(i).get(key), values[i])) {
                    throw new Failure("The constructor of " + keyClass.getSimpleName() + " changed the key "
                            + Arrays.toString(values)
                            + ", which then belongs in another bucket. Use a record that keeps its arguments.");
                }
            }
            return key;
        } catch (Throwable e) {
            throw Failure.of(e);
        }
    }
}
