package dev.windrow.internal.format.cell;

import dev.windrow.internal.base.ClassCopies;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** A template for {@link ClassCopies#define}. Each copy holds one record's composed constructor as a constant. */
final class ConstantBuilder implements RowBuilder {
    private static final MethodHandle CONSTRUCTOR = ClassCopies.data(MethodHandles.lookup(), MethodHandle.class);

    @Override
    public Object build(RowSlots slots) throws Throwable {
        return (Object) CONSTRUCTOR.invokeExact(slots);
    }
}
