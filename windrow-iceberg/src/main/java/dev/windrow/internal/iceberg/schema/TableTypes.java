package dev.windrow.internal.iceberg.schema;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.parquet.schema.StoredTypes;
import dev.windrow.internal.parquet.write.WriteOptions;
import dev.windrow.internal.parquet.write.WrittenColumns;
import dev.windrow.internal.schema.BadValue;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.types.Types.StructType;

/** Converts between Iceberg's types and ours. */
public final class TableTypes {
    private static final int MICROS = 6;
    private static final int NANOS = 9;

    private TableTypes() {}

    /** The type of {@code Row}s with these columns. */
    public static DataType row(Schema schema) {
        return DataType.row(fields(schema.asStruct()));
    }

    /** Throws a {@link Failure} that names a type which we do not have. */
    public static DataType of(NestedField column) {
        Type type = column.type();
        return switch (type.typeId()) {
            case BOOLEAN -> DataType.of(Kind.BOOLEAN);
            case INTEGER -> DataType.of(Kind.INT);
            case LONG -> DataType.of(Kind.LONG);
            case FLOAT -> DataType.of(Kind.FLOAT);
            case DOUBLE -> DataType.of(Kind.DOUBLE);
            case DATE -> DataType.of(Kind.DATE);
            case TIME -> DataType.time(Kind.TIME, MICROS, null);
            case TIMESTAMP -> DataType.time(isInstant(type) ? Kind.INSTANT : Kind.DATE_TIME, MICROS, null);
            case TIMESTAMP_NANO -> DataType.time(isInstant(type) ? Kind.INSTANT : Kind.DATE_TIME, NANOS, null);
            case STRING -> DataType.of(Kind.STRING);
            case UUID -> DataType.uuidColumn();
            case FIXED, BINARY -> DataType.of(Kind.BYTES);
            case DECIMAL ->
                isOpenDecimal(type)
                        ? DataType.of(Kind.DECIMAL)
                        : DataType.decimal(((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
            case STRUCT -> DataType.row(fields(type));
            case LIST -> DataType.list(fields(type).get(0));
            case MAP -> DataType.of(Kind.MAP).define(fields(type));
            default ->
                throw new Failure(
                        "The column " + column.name() + " has the Iceberg type " + type + ", which Windrow does not"
                                + " support. The other columns can be read with a record that leaves it out, but the table cannot be written.");
        };
    }

    private static List<Field> fields(Type nested) {
        return nested.asNestedType().fields().stream()
                .map(field -> field.isOptional()
                        ? Field.nullable(field.name(), of(field))
                        : Field.required(field.name(), of(field)))
                .toList();
    }

    static boolean isInstant(Type type) {
        return type.equals(Types.TimestampType.withZone()) || type.equals(Types.TimestampNanoType.withZone());
    }

    /** Whether it is the type that a {@code BigDecimal} gets, in which our files note the scale that was written. */
    public static boolean isOpenDecimal(Type type) {
        return type.equals(Types.DecimalType.of(StoredTypes.OPEN_DIGITS, StoredTypes.OPEN_SCALE));
    }

    /** The columns for a new table. What Iceberg has no type for is text, as in our Parquet files. */
    public static Schema schema(DataType row) {
        // This refuses what no Parquet file can hold.
        new WrittenColumns(row, WriteOptions.DEFAULTS);
        if (row.fields().isEmpty()) {
            throw new IllegalArgumentException("A table needs columns. Give a record's class, or a Schema.");
        }
        return new Schema(type(row, new AtomicInteger()).asStructType().fields());
    }

    private static Type type(DataType type, AtomicInteger ids) {
        List<NestedField> parts = new ArrayList<>();
        for (Field field : type.fields()) {
            NestedField part = NestedField.optional(ids.incrementAndGet(), field.name(), type(field.type(), ids));
            parts.add(field.isNullable() ? part : part.asRequired());
        }
        return switch (type.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case BYTE, SHORT, INT -> Types.IntegerType.get();
            case LONG -> Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case BIG_INTEGER -> Types.DecimalType.of(WrittenColumns.MOST_DIGITS, 0);
            case DECIMAL ->
                type.precision() == DataType.OPEN
                        ? Types.DecimalType.of(StoredTypes.OPEN_DIGITS, StoredTypes.OPEN_SCALE)
                        : Types.DecimalType.of(type.precision(), type.scale());
            case BYTES -> Types.BinaryType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case DATE_TIME -> Types.TimestampType.withoutZone();
            case INSTANT -> Types.TimestampType.withZone();
            case UUID -> Types.UUIDType.get();
            case STRUCT -> StructType.of(parts);
            case LIST ->
                parts.get(0).isOptional()
                        ? Types.ListType.ofOptional(
                                parts.get(0).fieldId(), parts.get(0).type())
                        : Types.ListType.ofRequired(
                                parts.get(0).fieldId(), parts.get(0).type());
            case MAP ->
                Types.MapType.ofOptional(
                        parts.get(0).fieldId(),
                        parts.get(1).fieldId(),
                        parts.get(0).type(),
                        parts.get(1).type());
            default -> Types.StringType.get();
        };
    }

    /** Whether values of the one kind compare and hash as those of the other do. */
    public static boolean areAlike(Kind one, Kind other) {
        return one == other || (one.isWhole() && other.isWhole());
    }

    public static List<String> names(StructType struct) {
        return struct.fields().stream().map(NestedField::name).toList();
    }

    /** The top-level column that a user's name stands for. */
    public static NestedField column(Schema schema, String name) {
        List<String> names = names(schema.asStruct());
        int index = ColumnNames.match(List.of(Checks.present(name, "A column's name")), names)[0];
        if (index == ColumnNames.NONE) {
            throw new IllegalArgumentException("The table has no column " + BadValue.show(name) + ". Its columns are "
                    + ColumnNames.list(names) + ".");
        }
        return schema.columns().get(index);
    }
}
