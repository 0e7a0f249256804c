package dev.windrow.internal.format.csv;

import static java.lang.invoke.MethodType.methodType;

import dev.windrow.internal.base.ClassCopies;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.RecordShape.Component;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;

/** Composes, once for each record class, a handle that passes each component to the cell writer without boxing. */
final class ComposedCells {
    private static final ClassValue<RecordCells> COMPOSED = new ClassValue<>() {
        @Override
        protected RecordCells computeValue(Class<?> type) {
            MethodHandle write = inOrder(RecordShape.of(type).components());
            return ClassCopies.construct(RecordCells.class, ClassCopies.define(ConstantCells.class, write));
        }
    };

    private ComposedCells() {}

    static RecordCells of(Class<?> type) {
        return COMPOSED.get(type);
    }

    /** Halving keeps the handle shallow enough for the compiler to inline all of it. */
    private static MethodHandle inOrder(List<Component> components) {
        if (components.size() == 1) {
            return one(components.get(0));
        }
        int half = components.size() / 2;
        return MethodHandles.foldArguments(
                inOrder(components.subList(half, components.size())), inOrder(components.subList(0, half)));
    }

    private static MethodHandle one(Component component) {
        Class<?> type = component.type();
        if (type == long.class || type == int.class || type == short.class || type == byte.class) {
            return one(component, "whole", long.class);
        }
        return type == double.class ? one(component, "real", double.class) : one(component, "value", Object.class);
    }

    private static MethodHandle one(Component component, String method, Class<?> parameter) {
        try {
            MethodHandle write =
                    MethodHandles.lookup().findVirtual(CellWriter.class, method, methodType(void.class, parameter));
            return MethodHandles.filterArguments(
                    write, 1, component.getter().asType(methodType(parameter, Object.class)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("CellWriter lacks " + method, e);
        }
    }
}
