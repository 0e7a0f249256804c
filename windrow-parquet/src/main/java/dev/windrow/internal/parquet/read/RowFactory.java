package dev.windrow.internal.parquet.read;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.RowBuilder;
import dev.windrow.internal.format.cell.RowSlots;
import dev.windrow.internal.parquet.mapping.Shape;
import org.jspecify.annotations.Nullable;

/** Builds a record, or an {@code Object[]}, from boxed values. One instance serves one thread. */
final class RowFactory {
    private final @Nullable RowBuilder builder;
    private final RowSlots slots;
    private final boolean[] primitive;

    RowFactory(Shape.Row row, boolean hot) {
        builder = row.type().isRecord() ? RowBuilder.of(RecordShape.of(row.type()), hot) : null;
        primitive = new boolean[row.members().size()];
        slots = new RowSlots(primitive.length);
        for (int i = 0; i < primitive.length; i++) {
            primitive[i] = row.members().get(i).shape().type().isPrimitive();
        }
    }

    /** Takes over the array. Throws whatever the constructor does. */
    Object build(@Nullable Object[] values) throws Throwable {
        if (builder == null) {
            return values;
        }
        for (int i = 0; i < values.length; i++) {
            slots.set(i, primitive[i], values[i]);
        }
        return builder.build(slots);
    }
}
