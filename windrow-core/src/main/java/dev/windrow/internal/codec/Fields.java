package dev.windrow.internal.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The references in an object that reflection can read, which leaves out those of the JDK's classes. */
public final class Fields {
    private static final ClassValue<List<Field>> REFERENCES = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> references = new ArrayList<>();
            for (Field field : all(type)) {
                if (!field.getType().isPrimitive()
                        && !BuiltInCodecs.isJdk(field.getDeclaringClass())
                        && field.trySetAccessible()) {
                    references.add(field);
                }
            }
            return List.copyOf(references);
        }
    };

    private Fields() {}

    static List<Field> references(Class<?> type) {
        return REFERENCES.get(type);
    }

    /** Every instance field, inherited ones included. */
    public static List<Field> all(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    public static @Nullable Object get(Field accessible, Object holder) {
        try {
            return accessible.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
