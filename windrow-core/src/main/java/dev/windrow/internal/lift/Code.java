package dev.windrow.internal.lift;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The instructions of one method. It names classes, and holds none. */
final class Code extends MethodVisitor {
    /** Where control goes on a return, and on a jump backwards. */
    static final int EXIT = Integer.MAX_VALUE;

    private static final int THROWS = -1;

    /**
     * @param number a local's slot
     * @param extras a constant; a switch's keys; or the arguments of a bootstrap method, whose class is the owner
     * @param targets of a jump; a switch's default comes last
     */
    record Instruction(
            int opcode,
            int line,
            int number,
            String owner,
            String name,
            String descriptor,
            List<Object> extras,
            List<Label> targets) {
        boolean invokes() {
            return opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE;
        }
    }

    /** The instruction that takes a value off the stack, how many values lie above it, and which operand it is. */
    record Use(int position, int above, int operand) {}

    final List<Instruction> instructions = new ArrayList<>();
    boolean catches;
    int locals;

    private final String file;
    private final String method;
    private final Map<Label, Integer> positions = new HashMap<>();
    private int[] joins = {};
    private int line;

    Code(String file, String method) {
        super(Opcodes.ASM9);
        this.file = file;
        this.method = method;
    }

    String place(int position) {
        int number = instructions.get(position).line();
        return number == 0 ? file : file + ":" + number;
    }

    int target(Instruction jump, int index) {
        return positions.getOrDefault(jump.targets().get(index), EXIT);
    }

    /** The first instruction that every way on from this one reaches, unless it throws. */
    int join(int position) {
        return joins[position] == THROWS ? EXIT : joins[position];
    }

    boolean isJumpedTo(int position) {
        for (Instruction jump : instructions) {
            for (int i = 0; i < jump.targets().size(); i++) {
                if (target(jump, i) == position) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean isConstructor() {
        return method.startsWith("<init>");
    }

    /** The positions of the loads that may see what a variable holds at {@code from}. Loops often share a slot. */
    BitSet loadsOf(int slot, int from) {
        BitSet reached = new BitSet();
        reach(slot, from, reached);
        for (int at = 0; at < instructions.size(); at++) {
            Instruction load = instructions.get(at);
            // The ways into handlers are not kept.
            reached.set(at, (catches || reached.get(at)) && load.opcode() == Opcodes.ALOAD && load.number() == slot);
        }
        return reached;
    }

    private void reach(int slot, int from, BitSet reached) {
        for (int at = from; at < instructions.size() && !reached.get(at); at++) {
            reached.set(at);
            Instruction passed = instructions.get(at);
            for (int i = 0; i < passed.targets().size(); i++) {
                reach(slot, target(passed, i), reached);
            }
            int opcode = passed.opcode();
            if (opcode == Opcodes.RET) {
                reached.set(0, instructions.size());
            } else if ((opcode == Opcodes.ASTORE && passed.number() == slot)
                    || opcode == Opcodes.GOTO
                    || opcode == Opcodes.ATHROW
                    || (opcode >= Opcodes.TABLESWITCH && opcode <= Opcodes.RETURN)) {
                return;
            }
        }
    }

    /** Follows the value that is on top of the stack before the instruction at {@code from}. */
    Use useOf(int from) {
        int above = 0;
        int at = from;
        while (pops(instructions.get(at)) <= above) {
            Instruction passed = instructions.get(at++);
            above += (passed.descriptor().endsWith(")V") ? 0 : passed.opcode() == Opcodes.DUP ? 2 : 1) - pops(passed);
        }
        return new Use(at, above, pops(instructions.get(at)) - 1 - above);
    }

    /** How many values an instruction takes. One that is not followed, such as a jump, counts as taking them all. */
    private static int pops(Instruction instruction) {
        int opcode = instruction.opcode();
        if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
            boolean receiver = opcode != Opcodes.INVOKESTATIC && opcode != Opcodes.INVOKEDYNAMIC;
            return Type.getArgumentCount(instruction.descriptor()) + (receiver ? 1 : 0);
        } else if ((opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.ALOAD)
                || opcode == Opcodes.GETSTATIC
                || opcode == Opcodes.NEW) {
            return 0;
        } else if ((opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG)
                || (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S)
                || opcode == Opcodes.GETFIELD
                || opcode == Opcodes.CHECKCAST
                || opcode == Opcodes.DUP) {
            return 1;
        }
        return opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR ? 2 : Integer.MAX_VALUE;
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        locals = maxLocals;
        joins = new int[instructions.size()];
        for (int at = joins.length - 1; at >= 0; at--) {
            Instruction instruction = instructions.get(at);
            int opcode = instruction.opcode();
            boolean leaves = opcode == Opcodes.ATHROW || (opcode >= Opcodes.GOTO && opcode <= Opcodes.LOOKUPSWITCH);
            int join = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN ? EXIT : leaves ? THROWS : live(at + 1);
            for (int i = 0; i < instruction.targets().size(); i++) {
                int target = target(instruction, i);
                join = meet(join, target <= at ? EXIT : live(target));
            }
            joins[at] = join;
        }
    }

    private int live(int position) {
        return position >= joins.length || joins[position] == THROWS ? THROWS : position;
    }

    private int meet(int one, int other) {
        if (one == THROWS || other == THROWS) {
            return Math.max(one, other);
        }
        int a = one;
        int b = other;
        while (a != b) {
            if (a < b) {
                a = joins[a];
            } else {
                b = joins[b];
            }
        }
        return a;
    }

    private void add(int opcode, int number, List<Object> extras, List<Label> targets) {
        instructions.add(new Instruction(opcode, line, number, "", "", "", extras, targets));
    }

    private void add(int opcode, String owner, String name, String descriptor, List<Object> extras) {
        instructions.add(new Instruction(opcode, line, 0, owner, name, descriptor, extras, List.of()));
    }

    @Override
    public void visitLabel(Label label) {
        positions.put(label, instructions.size());
    }

    @Override
    public void visitLineNumber(int number, Label start) {
        line = number;
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
        catches = true;
    }

    @Override
    public void visitInsn(int opcode) {
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            visitLdcInsn(opcode - Opcodes.ICONST_0);
        } else if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
            visitLdcInsn((long) opcode - Opcodes.LCONST_0);
        } else if (opcode >= Opcodes.FCONST_0 && opcode <= Opcodes.FCONST_2) {
            visitLdcInsn((float) (opcode - Opcodes.FCONST_0));
        } else if (opcode == Opcodes.DCONST_0 || opcode == Opcodes.DCONST_1) {
            visitLdcInsn((double) (opcode - Opcodes.DCONST_0));
        } else {
            visitVarInsn(opcode, 0);
        }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        if (opcode == Opcodes.NEWARRAY) {
            visitVarInsn(opcode, operand);
        } else {
            visitLdcInsn(operand);
        }
    }

    @Override
    public void visitLdcInsn(Object value) {
        add(Opcodes.LDC, 0, List.of(value), List.of());
    }

    @Override
    public void visitVarInsn(int opcode, int slot) {
        add(opcode, slot, List.of(), List.of());
    }

    @Override
    public void visitIincInsn(int slot, int increment) {
        visitVarInsn(Opcodes.ILOAD, slot);
        visitLdcInsn(increment);
        visitInsn(Opcodes.IADD);
        visitVarInsn(Opcodes.ISTORE, slot);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        add(opcode, type, "", "", List.of());
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        visitTypeInsn(Opcodes.MULTIANEWARRAY, descriptor);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        add(opcode, owner, name, descriptor, List.of());
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        add(opcode, owner, name, descriptor, List.of());
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        add(Opcodes.INVOKEDYNAMIC, bootstrap.getOwner(), name, descriptor, List.of(arguments));
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
        add(opcode, 0, List.of(), List.of(label));
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... labels) {
        int[] keys = new int[labels.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = min + i;
        }
        visitLookupSwitchInsn(otherwise, keys, labels);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
        List<Object> cases = new ArrayList<>();
        List<Label> targets = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            if (labels[i] != otherwise) {
                cases.add(keys[i]);
                targets.add(labels[i]);
            }
        }
        targets.add(otherwise);
        add(Opcodes.LOOKUPSWITCH, 0, cases, targets);
    }
}
