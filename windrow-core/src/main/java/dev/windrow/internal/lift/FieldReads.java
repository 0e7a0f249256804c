package dev.windrow.internal.lift;

import dev.windrow.ValueWindow;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.lift.Closure.Target;
import dev.windrow.internal.lift.Code.Instruction;
import dev.windrow.schema.Row;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The fields that an opaque function can observe. Each load of an argument is followed to the instruction that takes it
 * off the stack. An accessor leads on to a component, iterating to the elements, and a variable, helper or lambda to
 * further loads. An Optional has the path of its content. Anything else reads the whole of what it is given.
 */
final class FieldReads {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_SCANS = 500;

    private static final Set<Class<?>> SEQUENCES =
            Set.of(Iterable.class, List.class, Iterator.class, Stream.class, ValueWindow.class);

    private final List<FieldPath> read = new ArrayList<>();
    private final List<FieldPath> tested = new ArrayList<>();
    private final Set<List<Object>> scanned = new HashSet<>();

    private FieldReads() {}

    static Set<FieldPath> of(Closure function) {
        FieldReads reads = new FieldReads();
        Target target = function.target();
        boolean bound = target.hasReceiver() && !function.captures().isEmpty();
        Class<?> receiver = bound && function.captures().get(0) instanceof Symbols.Known known
                ? known.object().getClass()
                : target.owner();
        for (int i = 0; i < function.signature().parameterCount(); i++) {
            reads.pass(
                    target,
                    receiver,
                    function.captures().size() + i,
                    new FieldPath(i, List.of()),
                    function.signature().parameterType(i));
        }
        return FieldPath.needed(reads.read, reads.tested);
    }

    /** The reads of a method of the object that a supplier gives, if it plainly makes or holds one of a known class. */
    static Set<FieldPath> ofMade(Closure supplier, String name) {
        Target target = supplier.target();
        if (target.opcode() == Opcodes.NEW) {
            return ofMethod(target.owner(), name);
        } else if (target.opcode() != Opcodes.INVOKESTATIC) {
            throw new Opaque("is an instance method");
        }
        Class<?> owner = Linker.declarer(target.owner(), target.name(), target.signature());
        List<Instruction> code = ClassFile.trustedCode(owner, target.method()).instructions;
        for (Instruction each : code.subList(0, code.size() - 1)) {
            if (!each.targets().isEmpty() || each.opcode() == Opcodes.ARETURN) {
                throw new Opaque("branches");
            }
        }
        Instruction last = code.get(code.size() - 2);
        if (Closure.isMadeBy(last)) {
            List<Object> captures = Collections.nCopies(Type.getArgumentCount(last.descriptor()), name);
            return of(Closure.of(last, captures, owner));
        } else if (last.name().equals("<init>")
                && code.get(0).opcode() == Opcodes.NEW
                && code.get(0).owner().equals(last.owner())) {
            return ofMethod(Linker.load(last.owner(), owner), name);
        } else if (code.size() == 2
                && last.opcode() == Opcodes.ALOAD
                && supplier.captures().size() == 1
                && supplier.captures().get(0) instanceof Symbols.Known held) {
            Closure lambda = Closure.of(held.object());
            return lambda == null ? ofMethod(held.object().getClass(), name) : of(lambda);
        }
        throw new Opaque("gives an object of unknown class");
    }

    /** The reads of the first parameter of the method of this name, on an instance of exactly this class. */
    private static Set<FieldPath> ofMethod(Class<?> type, String name) {
        List<Method> methods = new ArrayList<>();
        for (Method method : type.getMethods()) {
            if (method.getName().equals(name) && !method.isBridge()) {
                methods.add(method);
            }
        }
        if (methods.size() != 1 || type.isHidden()) {
            throw new Opaque("is not a single function");
        }
        MethodType signature = MethodType.methodType(
                methods.get(0).getReturnType(), methods.get(0).getParameterTypes());
        FieldReads reads = new FieldReads();
        Target target = new Target(Opcodes.INVOKEVIRTUAL, Object.class, name, signature);
        reads.pass(target, type, 1, new FieldPath(0, List.of()), signature.parameterType(0));
        return FieldPath.needed(reads.read, reads.tested);
    }

    private static boolean isFollowed(Class<?> type) {
        return RecordShape.has(type)
                || type == Row.class
                || type == Object.class
                || type == Optional.class
                || SEQUENCES.contains(type);
    }

    /** {@code receiver} is the receiver's own class where that is not the target's. */
    private void pass(Target target, Class<?> receiver, int operand, FieldPath path, Class<?> type) {
        try {
            boolean own = target.hasReceiver() && operand == 0;
            Class<?> declarer = target.declarer(own ? type : receiver, !own && receiver != target.owner());
            if (declarer == null || Linker.isJdk(declarer)) {
                read.add(path);
                return;
            }
            int slot = target.opcode() == Opcodes.NEW ? 1 : 0;
            for (Class<?> before : target.operandTypes().subList(0, operand)) {
                slot += Type.getType(before).getSize();
            }
            tested.add(path);
            scan(declarer, ClassFile.trustedCode(declarer, target.method()), slot, 0, path, type);
        } catch (Opaque e) {
            read.add(path);
        }
    }

    private void scan(Class<?> owner, Code code, int slot, int from, FieldPath path, Class<?> type) {
        if (!isFollowed(type) || path.names().size() > MAX_DEPTH || scanned.size() > MAX_SCANS) {
            read.add(path);
        } else if (scanned.add(List.of(code, slot, from, path, type))) {
            BitSet loads = code.loadsOf(slot, from);
            for (int at = loads.nextSetBit(0); at >= 0; at = loads.nextSetBit(at + 1)) {
                follow(owner, code, at + 1, path, type);
            }
        }
    }

    /** The value is on top of the stack before the instruction at {@code from}. */
    private void follow(Class<?> owner, Code code, int from, FieldPath path, Class<?> type) {
        Code.Use use = code.useOf(from);
        int at = use.position();
        int above = use.above();
        Instruction user = code.instructions.get(at);
        int opcode = user.opcode();
        boolean invokes = user.invokes();
        Class<?> named = invokes || opcode == Opcodes.GETFIELD || opcode == Opcodes.CHECKCAST
                ? Linker.load(user.owner(), owner)
                : void.class;
        String field = above == 0 && named == type ? field(user, type) : null;
        if (above == 0 && opcode == Opcodes.CHECKCAST && type.isAssignableFrom(named)) {
            follow(owner, code, at + 1, path, named);
        } else if (field != null) {
            Class<?> component =
                    Objects.requireNonNull(Linker.field(type, field)).getType();
            if (RecordShape.has(component) || component == Object.class || component == List.class) {
                tested.add(path.child(field));
                follow(owner, code, at + 1, path.child(field), component);
            } else {
                read.add(path.child(field));
            }
        } else if (named == Row.class && opcode == Opcodes.INVOKEVIRTUAL) {
            String column = above > 0 && at == from + above && RowGetters.readsOneColumn(user.name())
                    ? text(code.instructions.get(from))
                    : null;
            read.add(column == null ? path : path.child(column));
        } else if (above == 0 && opcode == Opcodes.ASTORE && type != Object.class && isFollowed(type)) {
            scan(owner, code, user.number(), at + 1, path, type);
        } else if (opcode == Opcodes.INVOKEINTERFACE && use.operand() == 0 && SEQUENCES.contains(named)) {
            FieldPath elements = path.child(FieldPath.ELEMENTS);
            if (named == ValueWindow.class) {
                read.add(elements.child(FieldPath.PRESENCE));
            } else {
                tested.add(elements);
            }
            followCall(owner, code, at, path, named, elements);
        } else if (opcode == Opcodes.INVOKEVIRTUAL
                && named == Optional.class
                && (use.operand() == 0 || user.name().equals("orElse"))) {
            followCall(owner, code, at, path, named, path);
        } else if (invokes) {
            pass(Target.of(user, owner), named, use.operand(), path, type);
        } else if (Closure.isMadeBy(user)) {
            Target body = Target.of((Handle) user.extras().get(1), owner);
            pass(body, body.owner(), use.operand(), path, type);
        } else if (above > 0 || (opcode != Opcodes.IFNULL && opcode != Opcodes.IFNONNULL)) {
            read.add(path);
        }
    }

    /** The instruction at {@code at} calls a method of a sequence or an Optional. Each name means the same in all of them. */
    private void followCall(Class<?> owner, Code code, int at, FieldPath path, Class<?> type, FieldPath elements) {
        switch (code.instructions.get(at).name()) {
            case "hasNext", "size", "count", "isEmpty", "isPresent", "rowNumber" -> {}
            case "rank", "denseRank" -> read.add(path.child(FieldPath.RANKS));
            case "next", "get", "orElse", "orElseGet", "orElseThrow" ->
                follow(owner, code, at + 1, elements, Object.class);
            case "lag", "lead", "findFirst" -> follow(owner, code, at + 1, elements, Optional.class);
            case "iterator" -> follow(owner, code, at + 1, path, Iterator.class);
            case "limit", "skip" -> follow(owner, code, at + 1, path, type);
            case "stream" -> {
                if (type == Optional.class) {
                    read.add(path);
                } else {
                    follow(owner, code, at + 1, path, Stream.class);
                }
            }
            case "filter", "takeWhile", "dropWhile" -> {
                passToLambda(owner, code.instructions.get(at - 1), elements);
                follow(owner, code, at + 1, path, type);
            }
            case "map",
                    "flatMap",
                    "mapToInt",
                    "mapToLong",
                    "mapToDouble",
                    "anyMatch",
                    "allMatch",
                    "noneMatch",
                    "ifPresent",
                    "forEach",
                    "forEachRemaining" -> passToLambda(owner, code.instructions.get(at - 1), elements);
            default -> read.add(path);
        }
    }

    /** The value is given to the function that an instruction puts on the stack. */
    private void passToLambda(Class<?> owner, Instruction made, FieldPath path) {
        if (Closure.isMadeBy(made)) {
            Closure lambda = Closure.of(made, List.of(), owner);
            int captures = Type.getArgumentCount(made.descriptor());
            pass(
                    lambda.target(),
                    lambda.target().owner(),
                    captures,
                    path,
                    lambda.signature().parameterType(0));
        } else {
            read.add(path);
        }
    }

    /** The field of a record or a bean that an instruction reads, if it does no more. */
    private static @Nullable String field(Instruction user, Class<?> type) {
        if (!RecordShape.has(type) || user.opcode() != Opcodes.INVOKEVIRTUAL) {
            return RecordShape.has(type) && user.opcode() == Opcodes.GETFIELD ? user.name() : null;
        } else if (type.isRecord()) {
            return Linker.onlyReturns(type, user.name(), user.descriptor()) ? user.name() : null;
        }
        return PlainBeans.returnedField(type, user.name(), user.descriptor());
    }

    private static @Nullable String text(Instruction load) {
        return load.opcode() == Opcodes.LDC && load.extras().get(0) instanceof String text ? text : null;
    }
}
