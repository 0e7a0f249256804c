package dev.windrow.internal.codec.registry;

import dev.windrow.Codec;
import dev.windrow.Pair;
import dev.windrow.internal.base.Casts;
import dev.windrow.internal.base.Failure;
import dev.windrow.internal.base.PerClass;
import dev.windrow.internal.base.Specializer;
import dev.windrow.internal.codec.ByteWriter;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.codec.CodecBinding;
import dev.windrow.internal.codec.Codecs;
import dev.windrow.internal.codec.Tags;
import dev.windrow.internal.codec.reflect.Fields;
import dev.windrow.internal.codec.serial.RegisteredCodec;
import dev.windrow.internal.codec.value.ScalarCodec;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The codecs of one context: those that the user registered, ahead of the built-in ones. */
public final class CodecRegistry extends Codecs {
    /** Writes keys that are never read. It lives as long as the JVM, so it must not hold on to any class. */
    private static final Codecs FOR_HASHING = new CodecRegistry(Map.of(), ClassLoader.getPlatformClassLoader());

    private static final PerClass<CodecBinding> HASHING_BINDINGS = new PerClass<>() {
        @Override
        protected CodecBinding computeValue(Class<?> type) {
            return new CodecBinding(type, BuiltInCodecs.of(type), null);
        }
    };

    /** Weak, so that no thread keeps a context's classes. */
    private static final ThreadLocal<@Nullable Reference<Codecs>> USED_BY_THREAD = new ThreadLocal<>();

    private static volatile Reference<Codecs> usedLast = new WeakReference<>(null);

    private final Reference<Codecs> self = new WeakReference<>(this);
    private final Map<Class<?>, Codec<?>> registered;

    public CodecRegistry(Map<Class<?>, Codec<?>> registered, ClassLoader loader) {
        this(registered, loader, Specializer.NONE);
    }

    /** The specializer serves the records that are coded often outside a stage. */
    public CodecRegistry(Map<Class<?>, Codec<?>> registered, ClassLoader loader, Specializer specializer) {
        super(loader, specializer);
        this.registered = Map.copyOf(registered);
        for (Class<?> type : this.registered.keySet()) {
            if (type.isPrimitive() || ScalarCodec.isStringOrBox(type)) {
                throw new IllegalArgumentException(
                        "The encoding of " + type.getName() + " is fixed. Wrap it in a class, and register that.");
            }
        }
    }

    /** A new instance with nothing registered, which finds classes through this loader. */
    public static Codecs standard(ClassLoader loader) {
        return new CodecRegistry(Map.of(), loader);
    }

    /** A new instance with nothing registered. */
    public static Codecs standard() {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        return standard(loader == null ? Codecs.class.getClassLoader() : loader);
    }

    /** For code that has no context at hand: those that this thread used last, else any thread, else the standard. */
    public static Codecs inUse() {
        Reference<Codecs> own = USED_BY_THREAD.get();
        Codecs codecs = own == null ? null : own.get();
        return codecs != null ? codecs : Objects.requireNonNullElseGet(usedLast.get(), CodecRegistry::standard);
    }

    /** The compact form of a key outside any context. */
    public static ByteWriter encodeKey(@Nullable Object key) {
        ByteWriter out = new ByteWriter(32);
        try {
            FOR_HASHING.newCoder().writeKey(key, out);
        } catch (Failure failure) {
            throw new IllegalArgumentException(failure.getMessage(), failure);
        }
        return out;
    }

    /** The bytes that sort as a key does, outside any context. */
    public static byte[] encodeOrder(@Nullable Object key) {
        ByteWriter out = new ByteWriter(32);
        FOR_HASHING.newCoder().writeOrder(key, out);
        return out.toByteArray();
    }

    @Override
    public void use() {
        USED_BY_THREAD.set(self);
        if (!registered.isEmpty()) {
            usedLast = self;
        }
    }

    @Override
    public void retire() {
        self.clear();
    }

    @Override
    public boolean isRegistered(Class<?> type) {
        return !registered.isEmpty() && ownerOf(type, registered.keySet()) != null;
    }

    @Override
    public ClassCodec codecFor(Class<?> type) {
        Class<?> owner = registered.isEmpty() ? null : ownerOf(type, registered.keySet());
        return owner == null ? BuiltInCodecs.of(type) : new RegisteredCodec(owner, Casts.as(registered.get(owner)));
    }

    @Override
    public ClassCodec builtIn(Class<?> type) {
        return BuiltInCodecs.of(type);
    }

    @Override
    protected CodecBinding bind(Class<?> type) {
        return this == FOR_HASHING ? HASHING_BINDINGS.get(type) : super.bind(type);
    }

    /**
     * The most specific registered class whose codec applies, if any. A class of the JDK that Windrow can encode is
     * left alone unless it is registered itself, so that a codec for {@code Comparable} does not take over dates.
     */
    private static @Nullable Class<?> ownerOf(Class<?> type, Set<Class<?>> registered) {
        if (registered.contains(type)) {
            return type;
        }
        List<Class<?>> owners = new ArrayList<>();
        for (Class<?> candidate : registered) {
            if (candidate.isAssignableFrom(type) && owners.stream().noneMatch(candidate::isAssignableFrom)) {
                owners.removeIf(owner -> owner.isAssignableFrom(candidate));
                owners.add(candidate);
            }
        }
        if (owners.isEmpty() || type == Tags.Serialized.class) {
            return null;
        }
        if (Fields.isJdk(type) || type.isArray() || type == Pair.class) {
            Class<?> builtIn = BuiltInCodecs.of(type).type;
            if (builtIn != Tags.Serialized.class) {
                return registered.contains(builtIn) ? builtIn : null;
            }
        }
        if (owners.size() > 1) {
            throw new Failure("The codecs of "
                    + owners.stream().map(Class::getName).sorted().toList() + " all apply to " + type.getName()
                    + ". Register one for that class itself.");
        }
        return owners.get(0);
    }
}
