package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.base.Failure;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.parquet.schema.ParquetField;
import dev.windrow.internal.schema.ColumnNames;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * The table's column for one field of a class of rows, found by name, and the same for the fields below it.
 *
 * @param column null if the table has none and the field may be missing
 */
record ColumnBinding(@Nullable NestedField column, List<ColumnBinding> children) implements Serializable {
    /** One for each of the fields of a struct, a list or a map. */
    static List<ColumnBinding> of(DataType wanted, Type.NestedType type, String prefix) {
        int[] found = type.isStructType()
                ? ColumnNames.resolve(wanted, TableTypes.names(type.asStructType()), List.of(), prefix)
                : new int[] {0, 1};
        List<ColumnBinding> bindings = new ArrayList<>();
        for (Field field : wanted.fields()) {
            int index = found[bindings.size()];
            bindings.add(
                    index == ColumnNames.NONE
                            ? new ColumnBinding(null, List.of())
                            : of(field, type.fields().get(index), prefix));
        }
        return bindings;
    }

    private static ColumnBinding of(Field field, NestedField column, String prefix) {
        Type type = column.type();
        Kind kind = type.isStructType()
                ? Kind.STRUCT
                : type.isListType()
                        ? Kind.LIST
                        : type.isMapType() ? Kind.MAP : TableTypes.of(column).kind();
        if (kind != field.kind() && (kind.isNested() || field.kind().isNested())) {
            throw new Failure("The column " + prefix + column.name() + " has the type " + type
                    + ", which cannot be read as " + field.type().name() + ". Declare the component as "
                    + (kind == Kind.STRUCT ? "a record" : kind.valueClass().getSimpleName()) + ".");
        }
        return new ColumnBinding(
                column,
                kind.isNested() ? of(field.type(), type.asNestedType(), prefix + field.name() + ".") : List.of());
    }

    int id() {
        return column == null ? ParquetField.NO_ID : column.fieldId();
    }
}
