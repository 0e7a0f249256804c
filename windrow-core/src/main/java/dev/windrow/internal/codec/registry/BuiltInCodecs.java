package dev.windrow.internal.codec.registry;

import dev.windrow.Codec;
import dev.windrow.internal.base.Beans;
import dev.windrow.internal.base.PerClass;
import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.codec.ClassCodec;
import dev.windrow.internal.codec.CodecProvider;
import dev.windrow.internal.codec.container.ContainerCodec;
import dev.windrow.internal.codec.container.ObjectArrayCodec;
import dev.windrow.internal.codec.record.RecordCodec;
import dev.windrow.internal.codec.reflect.Declarations;
import dev.windrow.internal.codec.reflect.Fields;
import dev.windrow.internal.codec.serial.RegisteredCodec;
import dev.windrow.internal.codec.serial.SerializedCodec;
import dev.windrow.internal.codec.value.BigNumberCodec;
import dev.windrow.internal.codec.value.EnumCodec;
import dev.windrow.internal.codec.value.PrimitiveArrayCodec;
import dev.windrow.internal.codec.value.ProxyCodecs;
import dev.windrow.internal.codec.value.ScalarCodec;
import dev.windrow.internal.codec.value.TimeCodec;
import dev.windrow.internal.codec.value.UuidCodec;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Chooses the codec of a class that has no registered one. Each kind of codec is loaded when it is first needed. */
final class BuiltInCodecs {
    private static final PerClass<ClassCodec> CODECS = new PerClass<>() {
        @Override
        protected ClassCodec computeValue(Class<?> type) {
            ClassCodec codec = find(type);
            return codec == null ? new SerializedCodec(type) : codec;
        }
    };

    private BuiltInCodecs() {}

    static ClassCodec of(Class<?> type) {
        return CODECS.get(type);
    }

    private static @Nullable ClassCodec find(Class<?> type) {
        if (type.isRecord() && !Fields.isJdk(type)) {
            return RecordCodec.of(type);
        }
        if (type.isArray()) {
            return type.componentType().isPrimitive() ? PrimitiveArrayCodec.of(type) : ObjectArrayCodec.of(type);
        }
        if (Enum.class.isAssignableFrom(type)) {
            return EnumCodec.of(type.isEnum() ? type : type.getSuperclass());
        }
        if (!Fields.isJdk(type) && !Path.class.isAssignableFrom(type) && !Charset.class.isAssignableFrom(type)) {
            ClassCodec provided = ClassCodec.Owner.class.isAssignableFrom(type) ? own(type) : provided(type);
            return provided == null && Beans.isBean(type) && !needsSerialization(type)
                    ? RecordCodec.of(type)
                    : provided;
        }
        if (ScalarCodec.isStringOrBox(type)) {
            return ScalarCodec.of(type);
        }
        if (type == BigDecimal.class || type == BigInteger.class) {
            return BigNumberCodec.of(type);
        }
        if (type == UUID.class) {
            return UuidCodec.create();
        }
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return ContainerCodec.find(type);
        }
        ClassCodec time = type.getPackageName().equals("java.time") ? TimeCodec.find(type) : null;
        return time == null ? ProxyCodecs.find(type) : time;
    }

    private static @Nullable ClassCodec provided(Class<?> type) {
        for (CodecProvider provider : ServiceLoader.load(CodecProvider.class, CodecProvider.class.getClassLoader())) {
            Optional<Codec<Object>> codec = provider.codecFor(type);
            if (codec.isPresent()) {
                return new RegisteredCodec(type, codec.get());
            }
        }
        return null;
    }

    private static ClassCodec own(Class<?> type) {
        try {
            return (ClassCodec) type.getMethod("codec").invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Whether a bean has its own say in how Java serializes it, or may be part of a cycle, which only that can keep. */
    private static boolean needsSerialization(Class<?> bean) {
        boolean special = Externalizable.class.isAssignableFrom(bean)
                || !RecordShape.isOpen(bean)
                || leadsTo(bean, bean, new HashSet<>());
        for (Class<?> owner = bean; owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                special |= Set.of("writeObject", "readObject", "writeReplace", "readResolve")
                        .contains(method.getName());
            }
        }
        for (Beans.Property property : Beans.properties(bean)) {
            special |= Modifier.isTransient(property.field().getModifiers());
        }
        return special && Serializable.class.isAssignableFrom(bean);
    }

    private static boolean leadsTo(Class<?> bean, Class<?> from, Set<Class<?>> met) {
        for (java.lang.reflect.Field field :
                Fields.isJdk(from) ? List.<java.lang.reflect.Field>of() : Fields.all(from)) {
            for (Class<?> held : Declarations.classesIn(field.getGenericType())) {
                if ((held.isAssignableFrom(bean) && !Fields.isJdk(held))
                        || (met.add(held) && leadsTo(bean, held, met))) {
                    return true;
                }
            }
        }
        return false;
    }
}
