package dev.windrow.internal.base;

import dev.windrow.schema.Column;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The components and constructor of a record or a {@linkplain Beans bean}, private and local ones included. This is the
 * only code that reflects on them. Reflection is quick to start, and handles, which are made on request, are quick to run.
 */
public final class RecordShape {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return new RecordShape(type, type.isRecord());
        }
    };

    /** One component. It goes by its field if it is asked to and its module is open, and else by its methods. */
    public static final class Component {
        private final Field field;
        private final Method accessor;
        private final @Nullable Method setter;
        private final boolean byField;
        private @Nullable MethodHandle getter;

        private Component(Field field, Method accessor, @Nullable Method setter, boolean byField) {
            this.field = field;
            this.accessor = accessor;
            this.setter = setter;
            this.byField = byField && field.trySetAccessible();
        }

        public Class<?> owner() {
            return field.getDeclaringClass();
        }

        public String name() {
            return field.getName();
        }

        public Class<?> type() {
            return field.getType();
        }

        public Type genericType() {
            return field.getGenericType();
        }

        /** The name that {@link Column} gives it. */
        public @Nullable String column() {
            for (AccessibleObject member :
                    setter == null ? List.of(field, accessor) : List.of(field, accessor, setter)) {
                Column column = member.getAnnotation(Column.class);
                if (column != null) {
                    return column.value();
                }
            }
            return null;
        }

        /** Throws whatever the accessor does. */
        public @Nullable Object get(Object record) throws Throwable {
            try {
                return byField ? field.get(record) : accessor.invoke(record);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        }

        /** A handle of the type {@code (record) -> type}. */
        public MethodHandle getter() {
            try {
                MethodHandle known = getter;
                if (known == null) {
                    known = byField
                            ? MethodHandles.lookup().unreflectGetter(field)
                            : MethodHandles.lookup().unreflect(accessor);
                    getter = known;
                }
                return known;
            } catch (IllegalAccessException e) {
                throw closed(owner(), e);
            }
        }

        private boolean open() {
            return byField || (accessor.trySetAccessible() && (setter == null || setter.trySetAccessible()));
        }
    }

    /** A method handle has room for 255 slots, and those that are composed from a constructor need a few. */
    private static final int MOST_SLOTS = 245;

    private final Class<?> type;
    private final List<Component> components;
    private final Constructor<?> constructor;
    private final boolean open;
    private @Nullable RecordShape stored;

    private RecordShape(Class<?> type, boolean byFields) {
        if (!has(type)) {
            throw new IllegalArgumentException(type.getName() + " is not a record, and is no bean since "
                    + Beans.flaw(type) + ". Declare a record with one component for each column, or use Row.class.");
        }
        this.type = type;
        RecordShape.class.getModule().addReads(type.getModule());
        List<Component> made = new ArrayList<>();
        List<Class<?>> parameters = new ArrayList<>();
        try {
            if (type.isRecord()) {
                for (RecordComponent declared : type.getRecordComponents()) {
                    made.add(new Component(
                            type.getDeclaredField(declared.getName()), declared.getAccessor(), null, true));
                    parameters.add(declared.getType());
                }
            } else {
                for (Beans.Property property : Beans.properties(type)) {
                    made.add(new Component(property.field(), property.getter(), property.setter(), byFields));
                }
            }
            constructor = type.getDeclaredConstructor(parameters.toArray(new Class<?>[0]));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Not a well-formed record: " + type.getName(), e);
        }
        components = List.copyOf(made);
        boolean readable = constructor.trySetAccessible();
        for (Component component : made) {
            readable &= component.open();
        }
        open = readable;
        stored = byFields ? this : null;
    }

    /** Whether a class is a record or a bean. */
    public static boolean has(Class<?> type) {
        return type.isRecord() || Beans.isBean(type);
    }

    /** Throws a {@link Failure} if the record's module does not let it be read and constructed. */
    public static RecordShape of(Class<?> type) {
        RecordShape shape = SHAPES.get(type);
        if (!shape.open) {
            throw closed(type, null);
        }
        return shape;
    }

    /** The same shape past a bean's getters and setters, so that a copy has just what the original had. */
    public RecordShape stored() {
        RecordShape known = stored;
        if (known == null) {
            known = new RecordShape(type, true);
            stored = known;
        }
        return known;
    }

    /** Whether its module lets the record be read and constructed. */
    public static boolean isOpen(Class<?> type) {
        return SHAPES.get(type).open;
    }

    /** The components of any record or bean, for their names and types alone. */
    public static List<Component> declared(Class<?> type) {
        return SHAPES.get(type).components;
    }

    private static Failure closed(Class<?> type, @Nullable Exception cause) {
        return new Failure(
                "The " + (type.isRecord() ? "record " : "class ") + type.getName()
                        + " is closed to Windrow. Add \"opens " + type.getPackageName()
                        + ";\" to its module-info.java.",
                cause);
    }

    public Class<?> type() {
        return type;
    }

    public List<Component> components() {
        return components;
    }

    /** Throws whatever the constructor or a setter does. */
    public Object construct(@Nullable Object[] values) throws Throwable {
        try {
            if (type.isRecord()) {
                return constructor.newInstance(values);
            }
            Object bean = constructor.newInstance();
            for (int i = 0; i < values.length; i++) {
                Component component = components.get(i);
                if (component.byField) {
                    component.field.set(bean, values[i]);
                } else {
                    Objects.requireNonNull(component.setter).invoke(bean, values[i]);
                }
            }
            return bean;
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }

    /** Whether it is narrow enough for handles to be composed from its {@link #constructor}. */
    public boolean isComposable() {
        int slots = 0;
        for (Component component : components) {
            slots += component.type() == long.class || component.type() == double.class ? 2 : 1;
        }
        return slots <= MOST_SLOTS;
    }

    /** A handle from the components to a new record or bean. */
    public MethodHandle constructor() {
        try {
            MethodHandle create =
                    MethodHandles.lookup().unreflectConstructor(constructor).asFixedArity();
            if (type.isRecord()) {
                return create;
            }
            MethodType all = MethodType.methodType(void.class, type);
            for (Component component : components) {
                all = all.appendParameterTypes(component.type());
            }
            MethodHandle bean =
                    MethodHandles.permuteArguments(MethodHandles.identity(type), all.changeReturnType(type), 0);
            return MethodHandles.foldArguments(
                    MethodHandles.foldArguments(bean, setters(all, 0, components.size())), create);
        } catch (IllegalAccessException e) {
            throw closed(type, e);
        }
    }

    /** Joins by halves, since the JIT inlines only so deep. */
    private MethodHandle setters(MethodType all, int from, int to) throws IllegalAccessException {
        if (to - from > 1) {
            int half = (from + to) / 2;
            return MethodHandles.foldArguments(setters(all, half, to), setters(all, from, half));
        }
        Component component = components.get(from);
        MethodHandle setter = component.byField
                ? MethodHandles.lookup().unreflectSetter(component.field)
                : MethodHandles.lookup()
                        .unreflect(Objects.requireNonNull(component.setter))
                        .asFixedArity();
        return MethodHandles.permuteArguments(
                setter.asType(MethodType.methodType(void.class, type, component.type())), all, 0, from + 1);
    }
}
