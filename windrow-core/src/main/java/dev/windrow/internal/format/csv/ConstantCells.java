package dev.windrow.internal.format.csv;

import dev.windrow.internal.base.ClassCopies;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A template for {@link ClassCopies#define}. Each copy holds one record's composed getters as a constant. */
final class ConstantCells implements RecordCells {
    private static final MethodHandle WRITE = ClassCopies.data(MethodHandles.lookup(), MethodHandle.class);

    @Override
    public void write(CellWriter cells, Object record) throws Throwable {
        WRITE.invokeExact(cells, record);
    }
}
