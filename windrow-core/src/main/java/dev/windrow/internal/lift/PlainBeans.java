package dev.windrow.internal.lift;

import dev.windrow.internal.base.Beans;
import dev.windrow.internal.codec.record.RecordCodec;
import dev.windrow.internal.codec.registry.CodecRegistry;
import dev.windrow.internal.lift.Code.Instruction;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Tells from their bytecode the beans that are no more than their fields. */
final class PlainBeans {
    private PlainBeans() {}

    /** Whether building one has no effect and cannot fail, and its getters give what its setters were given. */
    static boolean isPlain(Class<?> bean) {
        boolean plain = Beans.overridesNothing(bean) && CodecRegistry.standard().builtIn(bean) instanceof RecordCodec;
        for (Class<?> owner = bean; plain && owner != Object.class; owner = owner.getSuperclass()) {
            for (Instruction instruction : ClassFile.trustedCode(owner, "<init>()V").instructions) {
                plain &= setsDefault(instruction, owner);
            }
        }
        for (Beans.Property property : Beans.properties(bean)) {
            plain = plain
                    && onlyStores(property)
                    && Linker.onlyReturns(
                            code(property.getter()), property.field().getName());
        }
        return plain;
    }

    /** A default is a constant, a constant of an enum or of the JDK, or an empty collection. */
    private static boolean setsDefault(Instruction instruction, Class<?> owner) {
        int opcode = instruction.opcode();
        if (opcode == Opcodes.GETSTATIC) {
            Class<?> holder = Linker.load(instruction.owner(), owner);
            return holder.isEnum() || Linker.isJdk(holder);
        } else if (instruction.invokes()) {
            boolean above = instruction.owner().equals(Type.getInternalName(owner.getSuperclass()));
            boolean boxes = instruction.name().equals("valueOf")
                    && instruction.owner().startsWith("java/lang/")
                    && instruction.descriptor().indexOf(')') == 2;
            return boxes
                    || (instruction.descriptor().startsWith("()")
                            && Set.of("<init>", "of", "empty").contains(instruction.name())
                            && (above
                                    ? opcode == Opcodes.INVOKESPECIAL
                                    : instruction.owner().matches("java/util/\\w*(List|Set|Map|Optional)")));
        }
        return opcode <= Opcodes.LDC
                || opcode == Opcodes.ALOAD
                || opcode == Opcodes.NEW
                || opcode == Opcodes.DUP
                || opcode == Opcodes.PUTFIELD
                || opcode == Opcodes.RETURN;
    }

    private static boolean onlyStores(Beans.Property property) {
        List<Instruction> code = code(property.setter());
        boolean ends = code.size() == 4 || (code.size() == 5 && Linker.loads(code.get(3), Opcodes.ALOAD, 0));
        return ends
                && code.get(code.size() - 1).opcode() != Opcodes.ATHROW
                && Linker.loads(code.get(0), Opcodes.ALOAD, 0)
                && Linker.loads(
                        code.get(1), Type.getType(property.field().getType()).getOpcode(Opcodes.ILOAD), 1)
                && code.get(2).opcode() == Opcodes.PUTFIELD
                && code.get(2).name().equals(property.field().getName());
    }

    /** The field that a bean's method returns, if it is a getter that does no more. */
    static @Nullable String returnedField(Class<?> bean, String method, String descriptor) {
        for (Beans.Property property : Beans.properties(bean)) {
            Method getter = property.getter();
            if (getter.getName().equals(method)
                    && Type.getMethodDescriptor(getter).equals(descriptor)) {
                String field = property.field().getName();
                return Linker.onlyReturns(code(getter), field) ? field : null;
            }
        }
        return null;
    }

    private static List<Instruction> code(Method method) {
        return ClassFile.trustedCode(method.getDeclaringClass(), method.getName() + Type.getMethodDescriptor(method))
                .instructions;
    }
}
