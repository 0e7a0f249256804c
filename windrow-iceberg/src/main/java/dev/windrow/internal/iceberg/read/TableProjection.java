package dev.windrow.internal.iceberg.read;

import dev.windrow.internal.bind.Binder;
import dev.windrow.internal.bind.BoundFilter;
import dev.windrow.internal.bind.RowType;
import dev.windrow.internal.iceberg.schema.TableTypes;
import dev.windrow.internal.scan.ScanFilter;
import dev.windrow.internal.scan.Skipped;
import dev.windrow.internal.schema.DataType;
import dev.windrow.internal.schema.Field;
import dev.windrow.internal.schema.Kind;
import dev.windrow.schema.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.NameMapping;
import org.jspecify.annotations.Nullable;

/** A class of rows bound to a table's columns. */
public final class TableProjection implements Serializable {
    private static final long serialVersionUID = 1L;

    final Binder binder;

    /** What files are asked for, once their fields have been given these names. Any file may lack any field. */
    final DataType wanted;

    final List<ColumnBinding> columns;
    final @Nullable NameMapping mapping;

    private TableProjection(Binder binder, List<ColumnBinding> columns, @Nullable NameMapping mapping) {
        this.binder = binder;
        this.columns = columns;
        this.mapping = mapping;
        this.wanted = dev.windrow.internal.schema.Types.map(
                binder.schema(),
                (owner, field) -> owner.kind() == Kind.STRUCT
                        ? field.inColumn(field.name()).with(Field.Presence.ALLOWED_MISSING)
                        : field);
    }

    /** Throws a {@link Failure} if the class has a component that the table has no column for. */
    public static TableProjection of(Class<?> type, Schema schema, @Nullable NameMapping mapping) {
        Binder binder =
                type == Row.class ? Binder.of(type).declaring(RowType.of(TableTypes.row(schema))) : Binder.of(type);
        return new TableProjection(binder, ColumnBinding.of(binder.schema(), schema.asStruct(), ""), mapping);
    }

    TableProjection needing(@Nullable List<List<String>> paths) {
        return paths == null ? this : new TableProjection(binder.needing(paths), columns, mapping);
    }

    /** A job's filter in the names of {@link #wanted}. It keeps the nulls that a primitive would refuse. */
    ScanFilter bind(ScanFilter filter) {
        return binder.inColumns(filter).map(test -> {
            DataType type = binder.schema();
            boolean nullable = true;
            for (String name : test.path()) {
                int index = type.fieldNames().indexOf(name);
                if (index < 0) {
                    return ScanFilter.all();
                }
                nullable = type.field(index).isNullable();
                type = type.field(index).type();
            }
            return new ScanFilter.Test(test.path(), test.values(), test.keepsNull() || !nullable);
        });
    }

    /** The place of the top-level field that a bound test is about. */
    int indexOf(ScanFilter.Test test) {
        return wanted.fieldNames().indexOf(test.path().get(0));
    }

    BoundFilter skipping(ScanFilter bound, Skipped counts) {
        return new BoundFilter(
                bound,
                new Binder(binder.rowClass(), wanted, null, binder.naming(), binder.rowType(), null),
                Map.of(),
                counts);
    }
}
