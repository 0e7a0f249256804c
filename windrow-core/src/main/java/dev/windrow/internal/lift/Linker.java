package dev.windrow.internal.lift;

import dev.windrow.internal.lift.Code.Instruction;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds the classes, fields and methods that bytecode names, as the JVM does. */
final class Linker {
    private Linker() {}

    static boolean isJdk(Class<?> type) {
        String module = type.getModule().getName();
        return module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    }

    static Class<?> load(String internalName, Class<?> from) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, from.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Opaque("uses " + e.getMessage() + ", which is missing");
        }
    }

    static MethodType signature(String descriptor, Class<?> from) {
        return MethodType.fromMethodDescriptorString(descriptor, from.getClassLoader());
    }

    static @Nullable Field field(Class<?> owner, String name) {
        for (Field field : owner.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        for (Class<?> contract : owner.getInterfaces()) {
            Field field = field(contract, name);
            if (field != null) {
                return field;
            }
        }
        return owner.getSuperclass() == null ? null : field(owner.getSuperclass(), name);
    }

    /** The class whose method an instance of exactly {@code type} runs, or whose static method that is. */
    static Class<?> declarer(Class<?> type, String name, MethodType signature) {
        String method = name + signature.toMethodDescriptorString();
        Class<?> owner = type;
        for (; owner != null && !isJdk(owner); owner = owner.getSuperclass()) {
            ClassFile file = ClassFile.of(owner);
            if (!owner.isHidden() && (!file.isReadable() || file.access(method) >= 0)) {
                return owner;
            }
        }
        for (Method inherited : type.getMethods()) {
            if (inherited.getName().equals(name)
                    && inherited.getReturnType() == signature.returnType()
                    && List.of(inherited.getParameterTypes()).equals(signature.parameterList())) {
                return inherited.getDeclaringClass();
            }
        }
        return owner == null ? Object.class : owner;
    }

    /**
     * The class whose method a virtual call on {@code owner} runs, or null if that depends on the receiver.
     *
     * @param exact whether the receiver's class is {@code receiver} itself, and not perhaps a subclass
     */
    static @Nullable Class<?> dispatch(
            Class<?> owner, String name, MethodType signature, Class<?> receiver, boolean exact) {
        String method = name + signature.toMethodDescriptorString();
        Class<?> named = declarer(owner, name, signature);
        int access =
                isJdk(named) ? Modifier.PUBLIC : Math.max(0, ClassFile.of(named).access(method));
        if (Modifier.isPrivate(access) || Modifier.isFinal(access)) {
            return named;
        }
        Class<?> actual = declarer(owner.isAssignableFrom(receiver) ? receiver : owner, name, signature);
        if ((access & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0
                && !(actual.getPackageName().equals(named.getPackageName())
                        && actual.getClassLoader() == named.getClassLoader())) {
            // A method of the same name in another package does not override this one.
            return null;
        }
        return exact || Modifier.isFinal(receiver.getModifiers()) ? actual : null;
    }

    static boolean isAbstract(Class<?> owner, String name, MethodType signature) {
        try {
            return Modifier.isAbstract(
                    owner.getMethod(name, signature.parameterArray()).getModifiers());
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    static String canonicalConstructor(Class<?> record) {
        StringBuilder descriptor = new StringBuilder("<init>(");
        for (RecordComponent component : record.getRecordComponents()) {
            descriptor.append(Type.getDescriptor(component.getType()));
        }
        return descriptor + ")V";
    }

    /** Whether the canonical constructor calls Record's, stores each argument in its field, and does no more. */
    static boolean onlyStores(Class<?> record) {
        RecordComponent[] components = record.getRecordComponents();
        List<Instruction> code = ClassFile.trustedCode(record, canonicalConstructor(record)).instructions;
        boolean plain = code.size() == 3 + 3 * components.length && code.get(1).opcode() == Opcodes.INVOKESPECIAL;
        int slot = 1;
        for (int i = 0; plain && i < components.length; i++) {
            Type type = Type.getType(components[i].getType());
            plain = loads(code.get(2 + 3 * i), Opcodes.ALOAD, 0)
                    && loads(code.get(3 + 3 * i), type.getOpcode(Opcodes.ILOAD), slot)
                    && code.get(4 + 3 * i).opcode() == Opcodes.PUTFIELD
                    && code.get(4 + 3 * i).name().equals(components[i].getName());
            slot += type.getSize();
        }
        return plain;
    }

    /** Whether the method of a record returns the component of its own name, and does no more. */
    static boolean onlyReturns(Class<?> record, String name, String descriptor) {
        if (!record.isRecord() || ClassFile.of(record).access(name + descriptor) < 0) {
            return false;
        }
        return descriptor.startsWith("()")
                && onlyReturns(ClassFile.trustedCode(record, name + descriptor).instructions, name);
    }

    static boolean onlyReturns(List<Instruction> code, String name) {
        return code.size() == 3
                && loads(code.get(0), Opcodes.ALOAD, 0)
                && code.get(1).opcode() == Opcodes.GETFIELD
                && code.get(1).name().equals(name)
                && code.get(2).opcode() != Opcodes.ATHROW;
    }

    static boolean loads(Instruction instruction, int opcode, int slot) {
        return instruction.opcode() == opcode && instruction.number() == slot;
    }
}
