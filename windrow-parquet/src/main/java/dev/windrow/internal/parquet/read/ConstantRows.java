package dev.windrow.internal.parquet.read;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.format.RowOutput;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A template for {@link ClassCopies#define}. Each copy holds one record's composed constructor as a constant. */
final class ConstantRows extends BatchRows {
    private static final MethodHandle CONSTRUCTOR = ClassCopies.data(MethodHandles.lookup(), MethodHandle.class);

    @Override
    Object build(Object[] arrays, int row) throws Throwable {
        return (Object) CONSTRUCTOR.invokeExact(arrays, row);
    }

    @Override
    void push(Object[] arrays, int start, int end, RowOutput<Object> out) throws Throwable {
        int row = start;
        try {
            for (; row < end; row++) {
                out.accept((Object) CONSTRUCTOR.invokeExact(arrays, row));
            }
        } finally {
            failedRow = row;
        }
    }
}
