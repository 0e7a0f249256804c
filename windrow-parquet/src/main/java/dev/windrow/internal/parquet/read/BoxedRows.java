package dev.windrow.internal.parquet.read;

import dev.windrow.internal.format.RowOutput;
import dev.windrow.internal.parquet.mapping.Primitives;
import dev.windrow.internal.parquet.mapping.Shape;
import org.jspecify.annotations.Nullable;

/** The rows of a small input, for which composing a constructor would take longer than the reading, or of no class. */
final class BoxedRows extends BatchRows {
    private final RowFactory factory;
    private final Class<?>[] types;

    BoxedRows(Shape.Row shape) {
        factory = new RowFactory(shape, false);
        types = new Class<?>[shape.members().size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = Primitives.boxed(shape.members().get(i).shape().type());
        }
    }

    @Override
    Object build(Object[] arrays, int row) throws Throwable {
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = arrays[i] instanceof long[] bits
                    ? Primitives.fromBits(bits[row], types[i])
                    : ((Object[]) arrays[i])[row];
        }
        return factory.build(values);
    }

    @Override
    void push(Object[] arrays, int start, int end, RowOutput<Object> out) throws Throwable {
        for (failedRow = start; failedRow < end; failedRow++) {
            out.accept(build(arrays, failedRow));
        }
    }
}
