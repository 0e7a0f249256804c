package dev.windrow.internal.format.cell;

import static java.lang.invoke.MethodType.methodType;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.base.RecordShape;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;

/** Composes, once for each record class, a handle that takes the constructor's arguments from their slots. */
final class ComposedBuilders {
    private static final ClassValue<RowBuilder> BUILDERS = new ClassValue<>() {
        @Override
        protected RowBuilder computeValue(Class<?> type) {
            return ClassCopies.construct(
                    RowBuilder.class, ClassCopies.define(ConstantBuilder.class, compose(RecordShape.of(type))));
        }
    };

    private ComposedBuilders() {}

    static RowBuilder of(Class<?> type) {
        return BUILDERS.get(type);
    }

    private static MethodHandle compose(RecordShape shape) {
        MethodHandle[] arguments = new MethodHandle[shape.components().size()];
        for (int i = 0; i < arguments.length; i++) {
            Class<?> type = shape.components().get(i).type();
            arguments[i] = MethodHandles.explicitCastArguments(
                    MethodHandles.insertArguments(slotGetter(type), 1, i), methodType(type, RowSlots.class));
        }
        MethodHandle filtered = MethodHandles.filterArguments(shape.constructor(), 0, arguments);
        return MethodHandles.permuteArguments(
                        filtered, methodType(shape.type(), RowSlots.class), new int[arguments.length])
                .asType(methodType(Object.class, RowSlots.class));
    }

    private static MethodHandle slotGetter(Class<?> type) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            if (!type.isPrimitive()) {
                return lookup.findVirtual(RowSlots.class, "reference", methodType(Object.class, int.class));
            }
            return type == double.class || type == float.class
                    ? lookup.findVirtual(RowSlots.class, "real", methodType(double.class, int.class))
                    : lookup.findVirtual(RowSlots.class, "whole", methodType(long.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("RowSlots lacks a getter", e);
        }
    }
}
