package dev.windrow.internal.bind;

import dev.windrow.schema.ColumnOptions;
import dev.windrow.schema.Schema;

/** A format of records, beans or rows, with the options that all such have. */
public interface BoundColumns<T, F> extends BoundFormat<T>, ColumnOptions<F> {
    /** Throws an {@code IllegalArgumentException} if the format cannot hold the binder's rows. */
    F with(Binder binder);

    @Override
    default F schema(Schema schema) {
        return with(binder().declaring(RowType.of(schema)));
    }

    @Override
    default F column(String component, String name) {
        return with(binder().naming(binder().naming().withColumn(component, name)));
    }

    @Override
    default F snakeCase() {
        return with(binder().naming(binder().naming().inSnakeCase()));
    }
}
