package dev.windrow.internal.format.cell;

import dev.windrow.internal.base.RecordShape;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The builder for small inputs. Composing method handles would take longer than reading them. */
final class ReflectiveBuilder implements RowBuilder {
    private static final ClassValue<RowBuilder> BUILDERS = new ClassValue<>() {
        @Override
        protected RowBuilder computeValue(Class<?> type) {
            return new ReflectiveBuilder(type);
        }
    };

    private final Class<?>[] types;
    private final Constructor<?> constructor;

    private ReflectiveBuilder(Class<?> type) {
        List<RecordShape.Component> components = RecordShape.of(type).components();
        types = new Class<?>[components.size()];
        for (int i = 0; i < types.length; i++) {
            types[i] = components.get(i).type();
        }
        try {
            constructor = type.getDeclaredConstructor(types);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException("A record has its canonical constructor", e);
        }
        constructor.setAccessible(true);
    }

    static RowBuilder of(Class<?> type) {
        return BUILDERS.get(type);
    }

    @Override
    public Object build(RowSlots slots) throws Throwable {
        @Nullable Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i].isPrimitive() ? boxed(types[i], slots, i) : slots.reference(i);
        }
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    private static Object boxed(Class<?> type, RowSlots slots, int component) {
        long whole = slots.whole(component);
        return switch (type.getName()) {
            case "double" -> Double.valueOf(slots.real(component));
            case "float" -> Float.valueOf((float) slots.real(component));
            case "boolean" -> Boolean.valueOf(whole != 0);
            case "char" -> Character.valueOf((char) whole);
            case "byte" -> Byte.valueOf((byte) whole);
            case "short" -> Short.valueOf((short) whole);
            case "int" -> Integer.valueOf((int) whole);
            default -> Long.valueOf(whole);
        };
    }
}
