package dev.windrow.internal.avro.column;

import dev.windrow.internal.avro.container.AvroHeader;
import dev.windrow.internal.avro.container.BlockDecoder;
import dev.windrow.internal.avro.container.RowCoding;
import dev.windrow.internal.avro.schema.AvroType;
import dev.windrow.internal.avro.schema.SchemaParser;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Batch;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.format.text.Utf8;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.io.BinaryEncoder;

/** Rows as a column for each field. It encodes them in the schema of {@link SchemaPrinter}, and {@link DatumDecoder} decodes them. */
public record ColumnCoding(AvroDecimals decimals) implements RowCoding {
    private static final int LONG_TEXT = 1 << 16;

    private record ColumnRows(DatumDecoder root, Batch batch) implements Rows {
        @Override
        public void decode(BlockDecoder in, int row) throws IOException {
            root.decodeRow(in, batch, row);
        }
    }

    @Override
    public String schema(DataType row) {
        return SchemaPrinter.of(row, decimals);
    }

    @Override
    public DataType columns(AvroHeader header) {
        AvroType written = SchemaParser.parse(header.schema());
        DataType own = new AvroProjection(header.metadata(), Set.of()).own(written, new HashMap<>());
        // Opening the file says what is wrong with rows that are no records.
        return own.kind() == Kind.STRUCT ? own : DataType.row(List.of());
    }

    @Override
    public Map<String, String> metadata() {
        return decimals.metadata();
    }

    @Override
    public Rows open(AvroType written, AvroHeader header, DataType wanted, Set<String> directories) {
        AvroProjection projection = new AvroProjection(header.metadata(), directories);
        DataType stored = projection.stored(List.of(written), wanted, "");
        if (stored.kind() != wanted.kind()) {
            throw new Failure(
                    "The file's rows are " + written + ", and not records. Write them as the field of a record.");
        }
        return new ColumnRows(projection.decoder(written, stored, wanted, ""), Batch.flat(stored));
    }

    @Override
    public void encode(Batch batch, int row, BinaryEncoder out) throws IOException, BadValue {
        List<Field> fields = batch.type().fields();
        for (int i = 0; i < fields.size(); i++) {
            encodeField(fields.get(i), batch.column(i), row, out);
        }
    }

    private void encodeField(Field field, Vector values, int row, BinaryEncoder out) throws IOException, BadValue {
        try {
            encode(field, values, row, out);
        } catch (BadValue e) {
            throw e.inField(field.name());
        }
    }

    private void encode(Field field, Vector values, int row, BinaryEncoder out) throws IOException, BadValue {
        boolean absent = values.isNull(row);
        if (field.isNullable()) {
            out.writeIndex(absent ? 0 : 1);
        } else if (absent) {
            throw BadValue.noValue(field.kind());
        }
        if (absent) {
            return;
        }
        switch (field.kind()) {
            case BOOLEAN -> out.writeBoolean(values.longs[row] != 0);
            case BYTE, SHORT, INT, LONG, ENUM -> out.writeLong(values.longs[row]);
            case FLOAT -> out.writeFloat(Float.intBitsToFloat((int) values.longs[row]));
            case DOUBLE -> out.writeDouble(Double.longBitsToDouble(values.longs[row]));
            case STRING -> {
                if (values.form() == Vector.Form.BYTES) {
                    out.writeBytes(values.bytes, values.starts[row], values.lengths[row]);
                } else {
                    encodeText((String) object(values, row), out);
                }
            }
            case BYTES -> out.writeBytes((byte[]) object(values, row));
            case BIG_INTEGER -> AvroDecimals.encodeWhole((BigInteger) object(values, row), out);
            case DECIMAL -> decimals.of(field.type()).encode((BigDecimal) object(values, row), out);
            case DATE -> out.writeInt(days(values, row));
            case TIME, DATE_TIME, INSTANT -> {
                int digits = digits(field.type());
                long ticks = values.atScale(row, digits);
                out.writeLong(ticks == Long.MIN_VALUE ? ticks((Temporal) object(values, row), digits) : ticks);
            }
            case STRUCT -> encodeStruct(values, values.starts[row], out);
            case LIST, MAP -> encodeItems(values, values.starts[row], values.lengths[row], out);
            default -> out.writeBytes(Utf8.encode(text(values, row)));
        }
    }

    private static void encodeText(String text, BinaryEncoder out) throws IOException {
        if (text.length() < LONG_TEXT) {
            out.writeBytes(Utf8.encode(text));
        } else {
            out.writeLong(Utf8.length(text));
            Utf8.encodeInPieces(text, out::writeFixed);
        }
    }

    private void encodeStruct(Vector struct, int entry, BinaryEncoder out) throws IOException, BadValue {
        List<Field> fields = struct.type().fields();
        for (int i = 0; i < fields.size(); i++) {
            encodeField(fields.get(i), struct.child(i), entry, out);
        }
    }

    private void encodeItems(Vector container, int start, int count, BinaryEncoder out) throws IOException, BadValue {
        int last = container.type().fields().size() - 1;
        Field element = container.type().element();
        out.setItemCount(count);
        for (int i = 0; i < count; i++) {
            String key = last == 0 ? null : text(container.child(0), start + i);
            try {
                if (key != null) {
                    out.writeBytes(Utf8.encode(key));
                }
                encode(element, container.child(last), start + i, out);
            } catch (BadValue e) {
                throw key == null ? e.inItem(i) : e.inEntry(key);
            }
        }
        out.writeArrayEnd();
    }

    private static Object object(Vector values, int row) throws BadValue {
        return Objects.requireNonNull(values.get(row));
    }

    private static String text(Vector values, int row) throws BadValue {
        return CellText.of(object(values, row));
    }

    private static int days(Vector values, int row) throws BadValue {
        long days =
                values.form() == Vector.Form.LONGS ? values.longs[row] : ((LocalDate) object(values, row)).toEpochDay();
        if (days != (int) days) {
            throw outOfRange(object(values, row));
        }
        return (int) days;
    }

    /** The digits after the second that are written. Avro has no time of day in nanoseconds. */
    static int digits(DataType time) {
        return time.scale() == 3 || (time.scale() == 9 && time.kind() != Kind.TIME) ? time.scale() : 6;
    }

    /** Counts a time of day from midnight, and a local time or an instant from 1970. */
    private static long ticks(Temporal value, int digits) throws BadValue {
        long nanosInATick = Vector.powerOfTen(9 - digits);
        int nanos = value.get(ChronoField.NANO_OF_SECOND);
        long seconds = value instanceof LocalDateTime local
                ? local.toEpochSecond(ZoneOffset.UTC)
                : value.getLong(value instanceof LocalTime ? ChronoField.SECOND_OF_DAY : ChronoField.INSTANT_SECONDS);
        if (nanos % nanosInATick != 0) {
            String unit = digits == 3 ? "milli" : "micro";
            throw new BadValue(value + " is finer than the " + unit
                    + "seconds that are written. Cut it with truncatedTo(ChronoUnit." + unit.toUpperCase(Locale.ROOT)
                    + "S).");
        }
        try {
            return Math.addExact(Math.multiplyExact(seconds, Vector.powerOfTen(digits)), nanos / nanosInATick);
        } catch (ArithmeticException e) {
            throw outOfRange(value);
        }
    }

    private static BadValue outOfRange(Object value) {
        return new BadValue(value + " is beyond the range of Avro's type for it. Write it as a String.");
    }
}
