package dev.windrow.internal.codec.record;

import static java.lang.invoke.MethodType.methodType;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.ClassCoder;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a record's {@link RecordCode} as bytecode, which calls the methods of each {@link Component} in turn. Composing
 * the same from method handles has a new JVM generate over a hundred classes.
 *
 * <p>The record's class may be private, so the code reaches it through handles. These and the components are static
 * final fields, and so constants to the JIT.
 */
final class RecordAssembler {
    private static final String NAME = "dev/windrow/internal/codec/record/AssembledRecord";

    /** What the stack holds besides the constructor's arguments. */
    private static final int SPARE_SLOTS = 8;

    private final ClassWriter out = new ClassWriter(0);
    private final RecordShape shape;
    private final Component[] components;
    private final int slots;

    /** The values of the fields: the components, their getters, and the constructor. */
    private final List<Object> constants = new ArrayList<>();

    private RecordAssembler(RecordShape shape, Component[] components) {
        this.shape = shape;
        this.components = components;
        this.slots = 2 * components.length + SPARE_SLOTS;
        constants.addAll(List.of(components));
        for (RecordShape.Component component : shape.components()) {
            MethodHandle getter = component.getter();
            constants.add(getter.asType(getter.type().erase()));
        }
        MethodHandle constructor = shape.constructor();
        constants.add(constructor.asType(constructor.type().erase()));
    }

    static RecordCode assemble(RecordShape shape, Component[] components) {
        RecordAssembler assembler = new RecordAssembler(shape, components);
        try {
            Class<?> assembled = MethodHandles.lookup()
                    .defineHiddenClassWithClassData(assembler.classFile(), assembler.constants.toArray(), true)
                    .lookupClass();
            return Specializer.construct(RecordCode.class, assembled);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private byte[] classFile() {
        String object = Type.getInternalName(Object.class);
        String[] interfaces = {Type.getInternalName(RecordCode.class)};
        out.visit(Opcodes.V17, Opcodes.ACC_FINAL | Opcodes.ACC_SUPER, NAME, null, object, interfaces);
        MethodVisitor code = out.visitMethod(0, "<init>", "()V", null, null);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, object, "<init>", "()V", false);
        end(code, Opcodes.RETURN);
        addConstants();
        addWriter("write", "write");
        addWriter("writeKey", "key");
        addReader();
        addImmutability();
        return out.toByteArray();
    }

    private void addConstants() {
        MethodVisitor code = out.visitMethod(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
        invoke(code, Opcodes.INVOKESTATIC, MethodHandles.class, "lookup", methodType(MethodHandles.Lookup.class));
        code.visitLdcInsn(Type.getType(Object[].class));
        MethodType constant = methodType(Object.class, MethodHandles.Lookup.class, Class.class);
        invoke(code, Opcodes.INVOKESTATIC, Specializer.class, "constant", constant);
        code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(Object[].class));
        for (int i = 0; i < constants.size(); i++) {
            out.visitField(
                    Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "c" + i, typeOf(i).getDescriptor(), null, null);
            code.visitInsn(Opcodes.DUP);
            code.visitIntInsn(Opcodes.SIPUSH, i);
            code.visitInsn(Opcodes.AALOAD);
            code.visitTypeInsn(Opcodes.CHECKCAST, typeOf(i).getInternalName());
            code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "c" + i, typeOf(i).getDescriptor());
        }
        end(code, Opcodes.RETURN);
    }

    /** The locals are 1: the record, 2: the writer, 3: the coder, 4: whether a key is ordered. */
    private void addWriter(String name, String verb) {
        MethodVisitor code = begin(name);
        for (int i = 0; i < components.length; i++) {
            Method step = step(verb, i);
            pushConstant(code, i);
            pushField(code, i);
            convert(code, erased(i), step.getParameterTypes()[0]);
            code.visitVarInsn(Opcodes.ALOAD, 2);
            code.visitVarInsn(Opcodes.ALOAD, 3);
            if (verb.equals("key")) {
                code.visitVarInsn(Opcodes.ILOAD, 4);
            }
            invoke(code, step);
        }
        end(code, Opcodes.RETURN);
    }

    /**
     * The locals are 1: the reader and then the record, 2: the coder, 3 and 4: the mask, and the components. That keeps
     * the widest record's code within the 8,000 bytes that the JIT compiles.
     */
    private void addReader() {
        MethodVisitor code = begin("read");
        int[] locals = new int[components.length];
        for (int i = 0, next = 5; i < components.length; i++) {
            Method step = step("read", i);
            pushConstant(code, i);
            code.visitVarInsn(Opcodes.ALOAD, 1);
            code.visitVarInsn(Opcodes.ALOAD, 2);
            code.visitVarInsn(Opcodes.LLOAD, 3);
            invoke(code, step);
            if (step.getReturnType() == long.class && erased(i) != long.class) {
                code.visitInsn(Opcodes.L2I);
            }
            Type type = Type.getType(erased(i));
            code.visitVarInsn(type.getOpcode(Opcodes.ISTORE), next);
            locals[i] = next;
            next += type.getSize();
        }
        pushConstant(code, constants.size() - 1);
        for (int i = 0; i < components.length; i++) {
            code.visitVarInsn(Type.getType(erased(i)).getOpcode(Opcodes.ILOAD), locals[i]);
        }
        invokeHandle(code, constants.size() - 1);
        code.visitVarInsn(Opcodes.ASTORE, 1);
        for (int i = 0; i < components.length; i++) {
            Method step = step("check", i);
            pushConstant(code, i);
            code.visitVarInsn(Type.getType(erased(i)).getOpcode(Opcodes.ILOAD), locals[i]);
            convert(code, erased(i), step.getParameterTypes()[0]);
            pushField(code, i);
            convert(code, erased(i), step.getParameterTypes()[1]);
            code.visitVarInsn(Opcodes.ALOAD, 2);
            invoke(code, step);
        }
        code.visitVarInsn(Opcodes.ALOAD, 1);
        end(code, Opcodes.ARETURN);
    }

    /** The locals are 1: the record, 2: the coder. A bean is never immutable. */
    private void addImmutability() {
        MethodVisitor code = begin("isImmutable");
        Label mutable = new Label();
        if (shape.type().isRecord()) {
            for (int i = 0; i < components.length; i++) {
                if (erased(i) == Object.class && components[i].type() != String.class) {
                    code.visitVarInsn(Opcodes.ALOAD, 2);
                    pushField(code, i);
                    invoke(code, method(ClassCoder.class, "isPartImmutable"));
                    code.visitJumpInsn(Opcodes.IFEQ, mutable);
                }
            }
            code.visitInsn(Opcodes.ICONST_1);
            code.visitInsn(Opcodes.IRETURN);
            code.visitLabel(mutable);
            code.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        }
        code.visitInsn(Opcodes.ICONST_0);
        end(code, Opcodes.IRETURN);
    }

    private MethodVisitor begin(String name) {
        String descriptor = Type.getMethodDescriptor(method(RecordCode.class, name));
        return out.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
    }

    private void end(MethodVisitor code, int returns) {
        code.visitInsn(returns);
        code.visitMaxs(slots, slots);
    }

    private Type typeOf(int constant) {
        return Type.getType(constant < components.length ? Component.class : MethodHandle.class);
    }

    private Class<?> erased(int component) {
        Class<?> type = components[component].type();
        return type.isPrimitive() ? type : Object.class;
    }

    private void pushConstant(MethodVisitor code, int constant) {
        code.visitFieldInsn(
                Opcodes.GETSTATIC, NAME, "c" + constant, typeOf(constant).getDescriptor());
    }

    /** Pushes a component of the record in local 1. */
    private void pushField(MethodVisitor code, int component) {
        pushConstant(code, components.length + component);
        code.visitVarInsn(Opcodes.ALOAD, 1);
        invokeHandle(code, components.length + component);
    }

    /** To the parameter of a {@link #step}, which is the same type, a wider one or {@code String}. */
    private static void convert(MethodVisitor code, Class<?> from, Class<?> to) {
        if (to == String.class) {
            code.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(to));
        } else if (from != to) {
            code.visitInsn(to == long.class ? Opcodes.I2L : Opcodes.F2D);
        }
    }

    private void invokeHandle(MethodVisitor code, int constant) {
        MethodType type = ((MethodHandle) constants.get(constant)).type();
        invoke(code, Opcodes.INVOKEVIRTUAL, MethodHandle.class, "invokeExact", type);
    }

    private static void invoke(MethodVisitor code, Method method) {
        MethodType type = methodType(method.getReturnType(), method.getParameterTypes());
        invoke(code, Opcodes.INVOKEVIRTUAL, method.getDeclaringClass(), method.getName(), type);
    }

    private static void invoke(MethodVisitor code, int opcode, Class<?> owner, String name, MethodType type) {
        code.visitMethodInsn(opcode, Type.getInternalName(owner), name, type.toMethodDescriptorString(), false);
    }

    /** The component's method for its kind. Only values tell floats from doubles, and checks take strings as objects. */
    private Method step(String verb, int component) {
        String noun = switch (components[component].kind()) {
            case WHOLE -> "Whole";
            case FLOAT -> verb.equals("write") || verb.equals("read") ? "Float" : "Double";
            case DOUBLE -> "Double";
            case STRING -> verb.equals("check") ? "Object" : "String";
            case DECLARED, TAGGED -> "Object";
        };
        return method(Component.class, verb.concat(noun));
    }

    private static Method method(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return method;
            }
        }
        throw new IllegalStateException(owner.getName() + " has no method " + name);
    }
}
