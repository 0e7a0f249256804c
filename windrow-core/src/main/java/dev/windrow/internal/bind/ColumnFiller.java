package dev.windrow.internal.bind;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts the Java values of one column, at any depth, into a {@linkplain Vector#boxed boxed} vector. */
final class ColumnFiller {
    /** What an entry of a child vector or a small object is counted as. */
    private static final int ENTRY_BYTES = 16;

    /** Puts the fields of records or arrays into their columns. */
    static final class Struct {
        /** More records than this pay for composing a handle. */
        private static final int FEW_RECORDS = 2000;

        private final JavaType source;
        private final ColumnFiller[] columns;
        private final @Nullable RecordShape shape;
        private @Nullable MethodHandle splitter;
        private int records;

        Struct(JavaType source, Batch batch, RowWriter writer) {
            this(source);
            for (int i = 0; i < columns.length; i++) {
                columns[i] = new ColumnFiller(source, i, batch.column(i), writer);
            }
        }

        private Struct(JavaType source) {
            this.source = source;
            this.columns = new ColumnFiller[source.children.size()];
            this.shape = RecordShape.has(source.made) ? RecordShape.of(source.made) : null;
        }

        void put(Object struct, int row) throws BadValue {
            try {
                if (splitter != null) {
                    splitter.invokeExact(columns, struct, row);
                    return;
                }
                if (shape == null) {
                    @Nullable Object[] values = struct instanceof RowImpl held ? held.values : (Object[]) struct;
                    for (int i = 0; i < columns.length; i++) {
                        ColumnFiller.put(columns[i], values[i], row);
                    }
                    return;
                }
                for (int i = 0; i < columns.length; i++) {
                    ColumnFiller.put(columns[i], shape.components().get(i).get(struct), row);
                }
            } catch (BadValue | Error e) {
                throw e;
            } catch (Throwable thrown) {
                throw Failure.of(thrown);
            }
            if (++records == FEW_RECORDS) {
                splitter = ComposedRecord.of(source.made).splitter();
            }
        }
    }

    private final JavaType source;
    private final Kind kind;
    /** Null unless it is a struct's. */
    private final @Nullable String field;

    private final Vector vector;
    private final RowWriter writer;
    private @Nullable Struct parts;

    private ColumnFiller(JavaType parent, int index, Vector vector, RowWriter writer) {
        this.source = parent.children.get(index);
        this.kind = source.type.kind();
        this.field =
                parent.type.kind() == Kind.STRUCT ? parent.type.field(index).name() : null;
        this.vector = vector;
        this.writer = writer;
    }

    static void put(ColumnFiller column, long bits, int row) {
        column.vector.longs[row] = bits;
    }

    static void put(ColumnFiller column, @Nullable String text, int row) {
        if (text == null) {
            column.vector.setNull(row);
        } else {
            column.vector.objects[row] = text;
            column.writer.bytes += text.length();
        }
    }

    @SuppressWarnings("EnumOrdinal") // The type lists the symbols in this order.
    static void put(ColumnFiller column, @Nullable Object held, int row) throws BadValue {
        Object value = column.source.optional == null ? held : Binder.unwrap(held);
        Kind kind = column.kind;
        if (value == null) {
            column.vector.setNull(row);
        } else if (kind.isPrimitive()) {
            column.vector.longs[row] = Kind.toBits(value);
        } else if (kind == Kind.STRING) {
            put(column, (String) value, row);
        } else if (kind == Kind.ENUM) {
            column.vector.longs[row] = value instanceof Enum<?> constant
                    ? constant.ordinal()
                    : column.source.type.indexOfSymbol((String) value);
        } else if (kind.isScalar() && kind != Kind.BYTES) {
            column.vector.objects[row] = value;
        } else {
            column.putMutable(value, row);
        }
    }

    private void putMutable(Object value, int row) throws BadValue {
        try {
            if (kind.isNested()) {
                enter();
                putNested(value, row);
                writer.depth--;
            } else {
                vector.set(row, copy(value));
            }
        } catch (BadValue e) {
            throw field == null ? e : e.inField(field);
        }
    }

    private void enter() {
        if (++writer.depth >= RowWriter.DEEPEST) {
            throw new Failure(
                    "A row is nested more than " + RowWriter.DEEPEST + " deep, which is the limit. Flatten it.");
        }
    }

    private void putNested(Object value, int row) throws BadValue {
        Struct children = children();
        if (kind == Kind.STRUCT) {
            writer.bytes += (long) ENTRY_BYTES * children.columns.length;
            children.put(value, vector.append(row));
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                int index = vector.append(row);
                Object key = key(entry.getKey());
                put(children.columns[0], key, index);
                writer.bytes += ENTRY_BYTES;
                try {
                    put(children.columns[1], entry.getValue(), index);
                } catch (BadValue e) {
                    throw e.inEntry(CellText.of(key));
                }
            }
        } else {
            for (Object item : items(value)) {
                writer.bytes += ENTRY_BYTES;
                try {
                    put(children.columns[0], item, vector.append(row));
                } catch (BadValue e) {
                    throw e.inItem(vector.lengths[row] - 1);
                }
            }
        }
    }

    /** A vector lets go of children that a batch did not use, if its type holds itself. */
    private Struct children() {
        if (parts == null
                || (vector.childCount() == 0
                        && parts.columns.length > 0
                        && parts.columns[0].vector != vector.child(0))) {
            parts = new Struct(source);
            for (int i = 0; i < parts.columns.length; i++) {
                parts.columns[i] = new ColumnFiller(source, i, vector.child(i), writer);
            }
        }
        return parts;
    }

    private static Object key(@Nullable Object key) throws BadValue {
        if (key == null) {
            throw new BadValue("The map has the key null, which files cannot hold. Use strings or numbers.");
        }
        return key;
    }

    static Collection<?> items(Object sequence) {
        if (sequence instanceof Collection<?> items) {
            return items;
        }
        return new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int index) {
                return Array.get(sequence, index);
            }

            @Override
            public int size() {
                return Array.getLength(sequence);
            }
        };
    }

    /** A value as {@link Kind#ANY} has it, by its run-time class, and safe from later changes. */
    private @Nullable Object copy(@Nullable Object held) throws BadValue {
        Object value = Binder.unwrap(held);
        writer.bytes += ENTRY_BYTES + (value instanceof String text ? text.length() : 0);
        if (value instanceof byte[] array) {
            writer.bytes += array.length;
            // A batch that has its fill is written before anything can change.
            return writer.bytes >= writer.mostBytes ? array : array.clone();
        } else if (value == null || Kind.of(value.getClass()) != null) {
            return value;
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        enter();
        Object copy = value instanceof RowImpl row
                ? copyMap(row.members())
                : RecordShape.has(value.getClass())
                        ? copyRecord(value)
                        : value instanceof Map<?, ?> map ? copyMap(map) : copyItems(value);
        writer.depth--;
        return copy;
    }

    private Object copyRecord(Object record) throws BadValue {
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        for (RecordShape.Component component : RecordShape.of(record.getClass()).components()) {
            try {
                members.put(
                        Objects.requireNonNullElse(component.column(), component.name()), copy(component.get(record)));
            } catch (BadValue e) {
                throw e.inField(component.name());
            } catch (Throwable thrown) {
                throw Failure.of(thrown);
            }
        }
        return members;
    }

    private Object copyMap(Map<?, ?> map) throws BadValue {
        Map<Object, @Nullable Object> members = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            Object key = key(entry.getKey());
            if (!(key instanceof Enum<?>) && Kind.of(key.getClass()) == null) {
                throw new BadValue(
                        "The map has the key " + key + ", but keys are written as text. Use strings or numbers.");
            }
            try {
                members.put(key, copy(entry.getValue()));
            } catch (BadValue e) {
                throw e.inEntry(CellText.of(key));
            }
        }
        return members;
    }

    private @Nullable Object copyItems(Object value) throws BadValue {
        if (Binder.unwrap(value) != value) {
            return copy(value);
        } else if (!(value instanceof Collection<?>) && !value.getClass().isArray()) {
            throw new BadValue(
                    "A file has no form for a " + value.getClass().getName() + ". Convert it to a record or a String.");
        }
        List<@Nullable Object> items = new ArrayList<>();
        for (Object item : items(value)) {
            try {
                items.add(copy(item));
            } catch (BadValue e) {
                throw e.inItem(items.size());
            }
        }
        return items;
    }
}
