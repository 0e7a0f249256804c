package dev.windrow.internal.parquet.read;

import dev.windrow.internal.parquet.mapping.Primitives;
import dev.windrow.internal.parquet.metadata.RowGroup;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A member that is the same in every row, because it comes from the name of a directory. */
final class ConstantReader implements MemberReader {
    private final Vector vector;
    private final int batchSize;

    ConstantReader(@Nullable Object value, boolean primitive, int batchSize) {
        this.batchSize = batchSize;
        vector = new Vector(new long[primitive ? batchSize : 0], primitive);
        vector.reset(batchSize);
        if (primitive && value != null) {
            Arrays.fill(vector.bits, Primitives.toBits(value));
        } else {
            Arrays.fill(vector.objects, value);
        }
    }

    @Override
    public void open(RowGroup group) {}

    @Override
    public int available() {
        return batchSize;
    }

    @Override
    public Vector read(int rows) {
        return vector;
    }
}
