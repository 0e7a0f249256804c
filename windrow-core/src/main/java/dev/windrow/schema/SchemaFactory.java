package dev.windrow.schema;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.bind.RowImpl;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.bind.SchemaField;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The only class of this package that knows the internals. */
final class SchemaFactory {
    private SchemaFactory() {}

    static Schema schema(Class<?> type) {
        return RowType.of(type);
    }

    static Schema schema(List<Schema.Field> fields) {
        List<Field> own = new ArrayList<>();
        for (Schema.Field field : fields) {
            own.add(SchemaField.of(field));
        }
        return own.isEmpty() ? RowType.EMPTY : RowType.of(DataType.row(own));
    }

    static Schema.Field field(String name, Class<?> type) {
        return SchemaField.of(name, type);
    }

    static Schema.Field struct(String name, Schema schema) {
        return nullable(name, RowType.of(schema).type());
    }

    static Schema.Field decimal(String name, int precision, int scale) {
        if (precision < 1 || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("decimal(" + precision + "," + scale
                    + ") needs at least one digit, and a scale from 0 to the precision.");
        }
        return nullable(name, DataType.decimal(precision, scale));
    }

    static Schema.Field list(String name, Schema.Field element) {
        return nullable(name, DataType.list(SchemaField.of(element).named("element")));
    }

    static Schema.Field map(String name, Schema.Field key, Schema.Field value) {
        Field keys = Field.required("key", SchemaField.of(key).type());
        if (!keys.kind().isScalar()) {
            throw new IllegalArgumentException(name + " is a map whose keys have no form as text. Use a list of rows.");
        }
        return nullable(name, DataType.map(keys, SchemaField.of(value).named("value")));
    }

    private static Schema.Field nullable(String name, DataType type) {
        return new SchemaField(Field.nullable(Checks.present(name, "The name"), type));
    }

    static Row row(Schema schema, @Nullable Object[] values) {
        return RowImpl.of(RowType.of(schema), values);
    }

    static Row row(Object recordOrBean) {
        return RowImpl.from(recordOrBean);
    }
}
