package dev.windrow.internal.base;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** The components and constructor of a record class, private and local ones included. */
public record RecordShape(Class<?> type, List<Component> components, MethodHandle constructor) {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return reflect(type);
        }
    };

    /** One component. Its getter, of type {@code (record) -> type}, reads the field that the constructor set. */
    public record Component(String name, Class<?> type, Type genericType, MethodHandle getter) {}

    public static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    /** The form in which columns and components are compared: letters and digits alone, in lower case. */
    public static String matchingName(String name) {
        StringBuilder folded = new StringBuilder(name.length());
        name.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(Character::toLowerCase)
                .forEach(folded::appendCodePoint);
        return folded.toString();
    }

    private static RecordShape reflect(Class<?> type) {
        if (!type.isRecord()) {
            throw new IllegalArgumentException(
                    type.getName() + " is not a record. Declare a record with one component for each column.");
        }
        RecordShape.class.getModule().addReads(type.getModule());
        try {
            List<Component> components = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                java.lang.reflect.Field field = type.getDeclaredField(component.getName());
                Method accessor = component.getAccessor();
                MethodHandle getter;
                if (field.trySetAccessible()) {
                    getter = MethodHandles.lookup().unreflectGetter(field);
                } else {
                    accessor.setAccessible(true);
                    getter = MethodHandles.lookup().unreflect(accessor);
                }
                components.add(
                        new Component(component.getName(), component.getType(), component.getGenericType(), getter));
            }
            Constructor<?> constructor = type.getDeclaredConstructor(
                    components.stream().map(Component::type).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return new RecordShape(
                    type, List.copyOf(components), MethodHandles.lookup().unreflectConstructor(constructor));
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new Failure(
                    "The record " + type.getName() + " is closed to Windrow. Add \"opens " + type.getPackageName()
                            + ";\" to its module-info.java.",
                    e);
        }
    }
}
