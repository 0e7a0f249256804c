package dev.windrow.internal.bind;

import dev.windrow.internal.base.Checks;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Kind;
import dev.windrow.internal.schema.Types;
import dev.windrow.schema.Row;
import dev.windrow.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The public face of a field. */
public final class SchemaField extends Schema.Field {
    private final dev.windrow.internal.schema.Field field;

    public SchemaField(dev.windrow.internal.schema.Field field) {
        this.field = field;
    }

    public static Schema.Field of(String name, Class<?> type) {
        return new SchemaField(
                TypeResolver.ofValue(Checks.present(type, "The class")).asField(Checks.present(name, "The name")));
    }

    public static dev.windrow.internal.schema.Field of(Schema.Field face) {
        return ((SchemaField) Checks.present(face, "The field")).field;
    }

    static List<Schema.Field> in(DataType type) {
        return type.fields().stream().<Schema.Field>map(SchemaField::new).toList();
    }

    @Override
    public String name() {
        return field.name();
    }

    @Override
    public Class<?> type() {
        Kind kind = field.kind();
        return kind == Kind.STRUCT ? Row.class : kind == Kind.NULL ? Void.class : kind.valueClass();
    }

    @Override
    public boolean nullable() {
        return field.isNullable();
    }

    @Override
    public int precision() {
        return field.type().precision();
    }

    @Override
    public int scale() {
        return field.type().scale();
    }

    @Override
    public List<Schema.Field> fields() {
        return in(field.type());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SchemaField && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        String text = Types.text(DataType.row(List.of(field)));
        return text.substring(1, text.length() - 1);
    }
}
