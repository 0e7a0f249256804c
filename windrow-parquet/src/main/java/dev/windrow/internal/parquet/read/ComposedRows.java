package dev.windrow.internal.parquet.read;

import static java.lang.invoke.MethodType.methodType;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.parquet.mapping.Primitives;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** Composes a handle that takes a record's arguments straight from a batch, and keeps the copies that hold it. */
final class ComposedRows {
    /** A handle has at most 254 slots for arguments, a long takes two, and the batch and the row take one each. */
    static final int MOST_MEMBERS = 125;

    private static final ClassValue<ComposedRows> BY_RECORD = new ClassValue<>() {
        @Override
        protected ComposedRows computeValue(Class<?> type) {
            return new ComposedRows(compose(RecordShape.of(type)));
        }
    };

    private final MethodHandle constructor;
    private final Map<Class<?>, Class<?>> copies = Collections.synchronizedMap(new WeakHashMap<>());

    private ComposedRows(MethodHandle constructor) {
        this.constructor = constructor;
    }

    /** Takes the class of what the rows will be given to, for which there is a copy of its own. */
    static BatchRows of(Class<?> type, Class<?> consumer) {
        ComposedRows rows = BY_RECORD.get(type);
        Class<?> copy = rows.copies.computeIfAbsent(
                consumer, unused -> ClassCopies.define(MethodHandles.lookup(), ConstantRows.class, rows.constructor));
        try {
            return (BatchRows) copy.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot construct " + copy.getName(), e);
        }
    }

    /** The result has the type {@code (Object[] arrays, int row) -> Object}. */
    private static MethodHandle compose(RecordShape shape) {
        List<RecordShape.Component> components = shape.components();
        MethodHandle handle = MethodHandles.dropArguments(
                shape.constructor().asType(shape.constructor().type().erase()),
                components.size(),
                Object[].class,
                int.class);
        for (int i = components.size() - 1; i >= 0; i--) {
            handle = MethodHandles.foldArguments(
                    handle, i, argument(i, components.get(i).type()));
        }
        return handle;
    }

    private static MethodHandle argument(int member, Class<?> type) {
        Class<?> arrayType = type.isPrimitive() ? long[].class : Object[].class;
        MethodHandle array = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, member)
                .asType(methodType(arrayType, Object[].class));
        MethodHandle element = MethodHandles.filterArguments(MethodHandles.arrayElementGetter(arrayType), 0, array);
        return type.isPrimitive() ? MethodHandles.filterReturnValue(element, Primitives.fromBitsHandle(type)) : element;
    }
}
