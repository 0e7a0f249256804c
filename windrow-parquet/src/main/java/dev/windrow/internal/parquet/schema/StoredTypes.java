package dev.windrow.internal.parquet.schema;

import dev.windrow.internal.parquet.schema.ParquetField.Physical;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types in which a file's columns are read. */
public final class StoredTypes {
    // The decimal in which values that each have their own scale are written.
    public static final int OPEN_DIGITS = 38;
    public static final int OPEN_SCALE = 18;

    private static final int UNSIGNED_LONG_DIGITS = 20;

    private StoredTypes() {}

    /** The type that holds every value of a node, without the zones of its instants. */
    public static DataType of(SchemaNode node) {
        return switch (node.form()) {
            case SCALAR -> scalar(node.field(), null);
            case STRUCT -> DataType.struct("struct", fields(node));
            case LIST -> DataType.list(Field.nullable("element", of(node.element())));
            case MAP ->
                DataType.map(
                        Field.required("key", of(node.element().children().get(0))),
                        Field.nullable("value", of(node.element().children().get(1))));
        };
    }

    private static List<Field> fields(SchemaNode struct) {
        List<Field> fields = new ArrayList<>();
        for (SchemaNode child : struct.children()) {
            fields.add(Field.nullable(child.name(), of(child)));
        }
        return fields;
    }

    /** Takes the zone in which the writer showed its instants. A column that is not understood has its stored type. */
    public static DataType scalar(ParquetField field, @Nullable ZoneId zone) {
        int precision = field.annotation().precision();
        int scale = field.physical() == Physical.INT96
                ? DataType.OPEN
                : field.annotation().scale();
        DataType type = switch (isUnderstood(field) ? field.kind() : Annotation.Kind.OTHER) {
            case TEXT -> DataType.of(Kind.STRING);
            case NULL -> DataType.of(Kind.NULL);
            case UUID -> DataType.uuidColumn();
            case FLOAT16 -> DataType.of(Kind.FLOAT);
            case SIGNED ->
                precision <= Short.SIZE
                        ? DataType.of(precision <= Byte.SIZE ? Kind.BYTE : Kind.SHORT)
                        : plain(field, zone);
            case UNSIGNED ->
                field.physical() == Physical.INT64
                        ? DataType.decimal(UNSIGNED_LONG_DIGITS, 0)
                        : DataType.of(precision <= Short.SIZE ? Kind.INT : Kind.LONG);
            case DECIMAL -> DataType.decimal(precision, scale);
            case DATE -> DataType.of(Kind.DATE);
            case TIME -> DataType.time(Kind.TIME, scale, null);
            case INSTANT -> DataType.time(Kind.INSTANT, scale, zone);
            case LOCAL_TIMESTAMP -> DataType.time(Kind.DATE_TIME, scale, null);
            case NONE, LIST, MAP, OTHER -> plain(field, zone);
        };
        return type.named(field.typeName());
    }

    private static DataType plain(ParquetField field, @Nullable ZoneId zone) {
        return switch (field.physical()) {
            case BOOLEAN -> DataType.of(Kind.BOOLEAN);
            case INT32 -> DataType.of(Kind.INT);
            case INT64 -> DataType.of(Kind.LONG);
            case INT96 -> DataType.time(Kind.INSTANT, DataType.OPEN, zone);
            case FLOAT -> DataType.of(Kind.FLOAT);
            case DOUBLE -> DataType.of(Kind.DOUBLE);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, GROUP -> DataType.of(Kind.BYTES);
        };
    }

    /** Whether a column's annotation is known, and is one that its stored type can have. */
    public static boolean isUnderstood(ParquetField field) {
        Physical physical = field.physical();
        boolean integer = physical == Physical.INT32 || physical == Physical.INT64;
        boolean array = physical == Physical.BYTE_ARRAY || physical == Physical.FIXED_LEN_BYTE_ARRAY;
        return switch (field.kind()) {
            case NONE, NULL -> true;
            case TEXT -> array;
            case UUID -> field.length() == 2 * Long.BYTES;
            case FLOAT16 -> field.length() == Short.BYTES;
            case SIGNED, UNSIGNED, TIME -> integer;
            case DECIMAL -> integer || array;
            case DATE -> physical == Physical.INT32;
            case INSTANT, LOCAL_TIMESTAMP -> integer || physical == Physical.INT96;
            case LIST, MAP, OTHER -> false;
        };
    }
}
