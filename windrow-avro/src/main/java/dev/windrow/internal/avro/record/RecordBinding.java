package dev.windrow.internal.avro.record;

import dev.windrow.internal.avro.Binding;
import dev.windrow.internal.avro.schema.JsonTrees;
import dev.windrow.internal.avro.schema.Schema;
import dev.windrow.internal.avro.wire.Header;
import dev.windrow.internal.format.InputFile;
import dev.windrow.internal.format.tree.BadValue;
import dev.windrow.internal.format.tree.ValueType;

/** Rows as a Java record, whose decimals are written with this precision and scale. */
public record RecordBinding(Class<?> type, int precision, int scale) implements Binding {
    /** Takes the precision and scale that Spark gives a {@code BigDecimal}. */
    public static RecordBinding of(Class<?> type) {
        ValueType.ofRecord(type);
        return new RecordBinding(type, 38, 18);
    }

    @Override
    public String schema() {
        return JsonTrees.print(new SchemaBuilder(precision, scale).required(ValueType.ofRecord(type)));
    }

    @Override
    public RowDecoder decoder(Schema schema, Header header, InputFile file, boolean hot) {
        try {
            ValueReader reader = new ValueReaders(header.julian(), hot)
                    .row(schema, ValueType.ofRecord(type), file.directoryValues());
            return in -> {
                Object row = reader.read(in);
                if (row == null) {
                    throw new BadValue("The row is null. Remove it.");
                }
                return row;
            };
        } catch (BadValue e) {
            throw e.toFailure("read", type);
        }
    }

    @Override
    public RowEncoder encoder() {
        ValueWriter writer = new ValueWriters(precision, scale).required(ValueType.ofRecord(type));
        return (row, out) -> {
            try {
                writer.write(row, out, 0);
            } catch (BadValue e) {
                throw e.toFailure("write", type);
            }
        };
    }
}
