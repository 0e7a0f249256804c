package dev.windrow.internal.parquet.read;

import dev.windrow.internal.base.Outlined;
import dev.windrow.internal.parquet.mapping.Shape;
import dev.windrow.internal.parquet.metadata.RowGroup;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A member that is one column outside any list, so that its entries are rows. */
record FlatReader(ColumnReader column, Shape.@Nullable Maybe maybe) implements MemberReader {
    @Override
    public void open(RowGroup group) {
        column.open(group);
    }

    @Override
    public int available() throws IOException {
        return column.available();
    }

    @Override
    public Vector read(int rows) {
        Vector vector = Outlined.get(() -> column.read(rows));
        for (int i = 0; maybe != null && i < rows; i++) {
            vector.objects[i] = maybe.wrap(vector.objects[i]);
        }
        return vector;
    }
}
