package dev.windrow.internal.codec.record;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.ByteReader;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCoder;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * The operations on one record class, composed from its getters, its constructor and the methods of {@link Component}.
 * The JIT trusts the fields of a record, so all of this is constant to a {@link HotRecordCodec}.
 *
 * @param write {@code (record, out, coder) -> void}
 * @param read {@code (in, coder, absent) -> record}
 * @param writeKey {@code (record, out, coder, ordered) -> void}
 * @param isImmutable {@code (coder, record) -> boolean}
 */
record RecordHandles(MethodHandle write, MethodHandle read, MethodHandle writeKey, MethodHandle isImmutable) {

    private static final MethodType WRITE =
            MethodType.methodType(void.class, Object.class, ByteWriter.class, ClassCoder.class);
    private static final MethodType WRITE_KEY = WRITE.appendParameterTypes(boolean.class);

    static RecordHandles compose(RecordShape shape, Component[] components) {
        List<MethodHandle> writes = new ArrayList<>();
        List<MethodHandle> keys = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            writes.add(onField(method("write", components[i]), 0, shape, i));
            keys.add(onField(method("key", components[i]), 0, shape, i));
        }
        return new RecordHandles(
                inTurn(writes, WRITE), reader(shape, components), inTurn(keys, WRITE_KEY), immutability(shape));
    }

    /** Reads the components in order, constructs the record and checks what it stored. */
    private static MethodHandle reader(RecordShape shape, Component[] components) {
        MethodHandle constructor = shape.constructor();
        constructor = constructor.asType(constructor.type().erase());
        // (record, components..., in, coder, absent) -> void
        MethodType checkType = constructor
                .type()
                .changeReturnType(void.class)
                .insertParameterTypes(0, Object.class)
                .appendParameterTypes(ByteReader.class, ClassCoder.class, long.class);
        List<MethodHandle> checks = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            MethodHandle check = onField(method("check", components[i]), 1, shape, i);
            check = MethodHandles.explicitCastArguments(
                    check, check.type().changeParameterType(0, checkType.parameterType(i + 1)));
            checks.add(MethodHandles.permuteArguments(check, checkType, i + 1, 0, components.length + 2));
        }
        MethodHandle result = MethodHandles.permuteArguments(
                MethodHandles.identity(Object.class), checkType.changeReturnType(Object.class), 0);
        MethodHandle reader = MethodHandles.foldArguments(
                MethodHandles.foldArguments(result, inTurn(checks, checkType)), constructor);
        // The outermost fold runs first, so the first component is folded last.
        for (int i = components.length - 1; i >= 0; i--) {
            MethodHandle read = method("read", components[i]);
            read = MethodHandles.explicitCastArguments(
                    read, read.type().changeReturnType(checkType.parameterType(i + 1)));
            reader = MethodHandles.foldArguments(reader, i, read);
        }
        return reader;
    }

    private static MethodHandle immutability(RecordShape shape) {
        MethodHandle test = handle(ClassCoder.class, "isPartImmutable");
        MethodHandle no = MethodHandles.empty(test.type());
        if (!shape.type().isRecord()) {
            return no;
        }
        MethodHandle all = MethodHandles.dropArguments(
                MethodHandles.constant(boolean.class, true), 0, ClassCoder.class, Object.class);
        for (int i = 0; i < shape.components().size(); i++) {
            Class<?> type = shape.components().get(i).type();
            if (!type.isPrimitive() && type != String.class) {
                all = MethodHandles.guardWithTest(onField(test, 1, shape, i), all, no);
            }
        }
        return all;
    }

    /** Makes one parameter take the record, and pass on a component of it. */
    private static MethodHandle onField(MethodHandle target, int parameter, RecordShape shape, int component) {
        MethodHandle getter = shape.components().get(component).getter();
        getter = getter.asType(getter.type().changeParameterType(0, Object.class));
        MethodType converted = getter.type().changeReturnType(target.type().parameterType(parameter));
        return MethodHandles.filterArguments(target, parameter, MethodHandles.explicitCastArguments(getter, converted));
    }

    /** Joins by halves, since the JIT inlines only so deep. */
    private static MethodHandle inTurn(List<MethodHandle> steps, MethodType type) {
        if (steps.size() <= 1) {
            return steps.isEmpty() ? MethodHandles.empty(type) : steps.get(0);
        }
        int half = steps.size() / 2;
        return MethodHandles.foldArguments(
                inTurn(steps.subList(half, steps.size()), type), inTurn(steps.subList(0, half), type));
    }

    /** The component's method for its kind. Only values tell floats from doubles, and checks take strings as objects. */
    private static MethodHandle method(String verb, Component component) {
        String noun = switch (component.kind()) {
            case WHOLE -> "Whole";
            case FLOAT -> verb.equals("write") || verb.equals("read") ? "Float" : "Double";
            case DOUBLE -> "Double";
            case STRING -> verb.equals("check") ? "Object" : "String";
            case DECLARED, TAGGED -> "Object";
        };
        return handle(Component.class, verb.concat(noun)).bindTo(component);
    }

    private static MethodHandle handle(Class<?> owner, String name) {
        try {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.getName().equals(name)) {
                    return MethodHandles.lookup().unreflect(method);
                }
            }
            throw new NoSuchMethodException(name);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
