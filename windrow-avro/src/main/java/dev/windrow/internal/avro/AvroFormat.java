package dev.windrow.internal.avro;

import dev.windrow.avro.Avro;
import dev.windrow.internal.avro.column.AvroDecimals;
import dev.windrow.internal.avro.column.ColumnCoding;
import dev.windrow.internal.avro.container.BlockCodec;
import dev.windrow.internal.avro.container.ContainerFormat;
import dev.windrow.internal.avro.container.RowCoding;
import dev.windrow.internal.avro.generated.GeneratedCoding;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundColumns;
import dev.windrow.internal.format.FileFormat;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.time.ZoneId;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The options of {@link Avro}, and the format and binder that they give. */
public final class AvroFormat<T> extends Avro<T> implements BoundColumns<T, Avro<T>> {
    private static final long serialVersionUID = 1L;
    private static final int MOST_DIGITS = 1000;

    private final Binder binder;
    private final RowCoding coding;
    private final BlockCodec codec;

    private AvroFormat(Binder binder, RowCoding coding, BlockCodec codec) {
        this.binder = binder;
        this.coding = coding;
        this.codec = codec;
    }

    public static <T> Avro<T> of(Class<T> type) {
        return !GeneratedCoding.isGenerated(type) && (type == Row.class || RecordShape.has(type))
                ? new AvroFormat<>(Binder.of(type), new ColumnCoding(AvroDecimals.UNDECLARED), BlockCodec.SNAPPY)
                : new AvroFormat<>(Binder.ofColumn(Kind.ANY), new GeneratedCoding(type), BlockCodec.SNAPPY);
    }

    @Override
    public Avro<T> with(Binder changed) {
        return new AvroFormat<>(changed, coding, codec);
    }

    @Override
    public Avro<T> codec(String name) {
        BlockCodec named = BlockCodec.named(name);
        if (named == null) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not one of Avro's codecs, which are " + BlockCodec.NAMES + ".");
        }
        return new AvroFormat<>(binder, coding, named);
    }

    @Override
    public Avro<T> decimals(int precision, int scale) {
        if (precision < 1 || precision > MOST_DIGITS || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("decimal(" + precision + "," + scale + ") needs a precision from 1 to "
                    + MOST_DIGITS + " and a scale from 0 to the precision.");
        }
        refuseGenerated("the digits of its decimals");
        return new AvroFormat<>(binder, new ColumnCoding(new AvroDecimals(precision, scale, false)), codec);
    }

    @Override
    public Avro<T> allowMissing(String... components) {
        refuseGenerated("the defaults of missing fields");
        return new AvroFormat<>(binder.allowMissing(components), coding, codec);
    }

    @Override
    public Avro<T> timeZone(ZoneId zone) {
        refuseGenerated("the types of its times");
        return new AvroFormat<>(binder.withZone(zone), coding, codec);
    }

    private void refuseGenerated(String setting) {
        if (coding instanceof GeneratedCoding) {
            throw new IllegalArgumentException("A generated class has " + setting + " in its schema.");
        }
    }

    @Override
    public FileFormat format() {
        return new ContainerFormat(
                coding,
                codec,
                new UUID(
                        ThreadLocalRandom.current().nextLong(),
                        ThreadLocalRandom.current().nextLong()));
    }

    @Override
    public Binder binder() {
        return binder;
    }

    @Override
    public String toString() {
        Class<?> type = coding instanceof GeneratedCoding generated ? generated.type() : binder.rowClass();
        return "Avro of " + type.getSimpleName();
    }
}
