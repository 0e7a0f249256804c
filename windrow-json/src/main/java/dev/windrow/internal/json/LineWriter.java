package dev.windrow.internal.json;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.FormatWriter;
import dev.windrow.internal.format.cell.CellText;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.text.Utf8;
import dev.windrow.internal.format.tree.BadValue;
import dev.windrow.internal.format.tree.Records;
import dev.windrow.internal.format.tree.ValueType;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.io.SerializedString;

/** Writes values by their run-time classes, so a component may be declared as {@code Object} or a type variable. */
final class LineWriter<T> implements FormatWriter.RowWriter<T> {
    private record Layout(Records records, List<SerializedString> names) {
        static Layout of(Class<?> type) {
            return new Layout(
                    new Records(type, false),
                    RecordShape.of(type).components().stream()
                            .map(component -> new SerializedString(component.name()))
                            .toList());
        }
    }

    private final Class<T> type;
    private final Layout rowLayout;
    private final Map<Class<?>, Layout> layouts = new HashMap<>();
    private final JsonGenerator out;

    LineWriter(Class<T> type, OutputStream stream) {
        this.type = type;
        this.rowLayout = Layout.of(type);
        this.out = Jackson.newFactory().createGenerator(ObjectWriteContext.empty(), stream);
    }

    @Override
    public void write(T row) throws IOException {
        if (row == null) {
            throw new Failure("A row is null, and each line must be an object. Filter such rows out.");
        }
        try {
            record(row, rowLayout);
            out.writeRaw('\n');
        } catch (BadValue e) {
            throw e.toFailure("write", type);
        } catch (StreamConstraintsException e) {
            throw new Failure(
                    "A row is nested more than " + Jackson.DEEPEST + " deep, which is the limit. Flatten it.");
        } catch (JacksonIOException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    @Override
    public void finish() throws IOException {
        try {
            out.close();
        } catch (JacksonIOException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    private void value(@Nullable Object value) throws BadValue {
        if (value == null) {
            out.writeNull();
        } else if (value instanceof String text) {
            out.writeString(text);
        } else if (value instanceof Long
                || value instanceof Integer
                || value instanceof Short
                || value instanceof Byte) {
            out.writeNumber(((Number) value).longValue());
        } else if (value instanceof Double real) {
            out.writeNumber(real);
        } else if (value instanceof Float real) {
            out.writeNumber(real);
        } else if (value instanceof Boolean truth) {
            out.writeBoolean(truth);
        } else if (value instanceof BigDecimal || value instanceof BigInteger) {
            out.writeNumber(CellText.of(value));
        } else if (value instanceof Record) {
            record(value, layouts.computeIfAbsent(value.getClass(), Layout::of));
        } else if (ValueType.isCell(value)) {
            out.writeString(CellText.of(value));
        } else {
            container(value);
        }
    }

    private void record(Object record, Layout layout) throws BadValue {
        out.writeStartObject();
        for (int i = 0; i < layout.names.size(); i++) {
            out.writeName(layout.names.get(i));
            try {
                value(layout.records.get(record, i));
            } catch (BadValue e) {
                throw e.inField(layout.records.name(i));
            }
        }
        out.writeEndObject();
    }

    private void container(Object value) throws BadValue {
        if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                String key = ValueType.keyText(entry.getKey());
                // Half of a surrogate pair can be escaped, but Jackson would not read it back in a name.
                Utf8.encode(key);
                out.writeName(key);
                try {
                    value(entry.getValue());
                } catch (BadValue e) {
                    throw e.inEntry(key);
                }
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> || value.getClass().isArray()) {
            out.writeStartArray();
            for (Object item : ValueType.itemsOf(value)) {
                value(item);
            }
            out.writeEndArray();
        } else if (CellType.unwrap(value) != value) {
            value(CellType.unwrap(value));
        } else {
            throw new BadValue(
                    "JSON has no form for a " + value.getClass().getName() + ". Convert it to a record or a String.");
        }
    }
}
