package dev.windrow.internal.iceberg.schema;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.batch.Vector;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/** Converts between Java's values and those that Iceberg's metadata holds, in which times are numbers. */
public final class TableValues {

    private TableValues() {}

    public static @Nullable Object toJava(Type type, @Nullable Object stored) {
        if (stored == null) {
            return null;
        }
        return switch (type.typeId()) {
            case LONG -> Long.valueOf(((Number) stored).longValue());
            case DOUBLE -> Double.valueOf(((Number) stored).doubleValue());
            case STRING -> stored.toString();
            case DATE -> LocalDate.ofEpochDay(((Number) stored).longValue());
            case TIME -> DateTimeUtil.timeFromMicros((Long) stored);
            case TIMESTAMP, TIMESTAMP_NANO ->
                Vector.scaled(
                        TableTypes.isInstant(type) ? Kind.INSTANT : Kind.DATE_TIME,
                        (Long) stored,
                        type.typeId() == Type.TypeID.TIMESTAMP ? 6 : 9);
            case FIXED, BINARY -> stored instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : stored;
            default -> stored;
        };
    }

    /** Null unless a column of the type can hold just this value. */
    public static @Nullable Object toStored(Type type, @Nullable Object value) {
        try {
            return value == null ? null : convert(type, value);
        } catch (ArithmeticException | NumberFormatException | ClassCastException e) {
            return null;
        }
    }

    private static Object convert(Type type, Object value) {
        return switch (type.typeId()) {
            case INTEGER -> Integer.valueOf(Math.toIntExact(whole(value)));
            case LONG -> Long.valueOf(whole(value));
            case DECIMAL -> decimal(value).setScale(((Types.DecimalType) type).scale(), RoundingMode.UNNECESSARY);
            case DATE -> Integer.valueOf(Math.toIntExact(((LocalDate) value).toEpochDay()));
            case TIME -> Long.valueOf(micros(Instant.ofEpochSecond(0, ((LocalTime) value).toNanoOfDay())));
            case TIMESTAMP -> Long.valueOf(micros(instant(type, value)));
            case TIMESTAMP_NANO ->
                Long.valueOf(
                        Duration.between(Instant.EPOCH, instant(type, value)).toNanos());
            case FIXED, BINARY -> ByteBuffer.wrap((byte[]) value);
            default -> type.typeId().javaClass().cast(value);
        };
    }

    private static long whole(Object value) {
        return value instanceof Long || value instanceof Integer
                ? ((Number) value).longValue()
                : decimal(value).longValueExact();
    }

    private static BigDecimal decimal(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return new BigDecimal(((Number) value).doubleValue());
        }
        return value instanceof BigDecimal decimal ? decimal : new BigDecimal(((Number) value).toString());
    }

    private static Instant instant(Type type, Object value) {
        return TableTypes.isInstant(type) ? (Instant) value : ((LocalDateTime) value).toInstant(ZoneOffset.UTC);
    }

    private static long micros(Instant instant) {
        if (!instant.truncatedTo(ChronoUnit.MICROS).equals(instant)) {
            throw new ArithmeticException();
        }
        return DateTimeUtil.microsFromInstant(instant);
    }

    /** A vector whose rows all have one value of a column, given as metadata has it. */
    public static Vector constant(NestedField column, @Nullable Object stored, int capacity) {
        if (stored == null) {
            return Vector.flat(DataType.ABSENT, capacity);
        }
        DataType type = TableTypes.of(column);
        if (type.kind().isNested()) {
            throw new Failure(
                    "The column " + column.name() + " has a nested default value, which Windrow does not support.");
        }
        Vector constant = Vector.boxed(type, capacity);
        constant.reset(Vector.Form.DICTIONARY);
        constant.dictionary = Vector.boxed(type, 1);
        constant.dictionary.set(0, toJava(column.type(), stored));
        return constant;
    }
}
