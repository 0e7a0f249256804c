package dev.windrow.internal.codec.container;

import dev.windrow.internal.base.Casts;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code EnumSet} and {@code EnumMap}, which need their enum's class and do not tell it. */
final class EnumContainers {
    private EnumContainers() {}

    /** A constant of the enum where one is at hand, since a class takes Java serialization, and else the class. */
    static Object witness(Object container) {
        Set<?> members = container instanceof EnumMap<?, ?> map ? map.keySet() : (EnumSet<?>) container;
        if (members.isEmpty() && container instanceof EnumSet<?> set) {
            members = EnumSet.complementOf(set);
        }
        return members.isEmpty()
                ? serializedEnumClass(container)
                : members.iterator().next();
    }

    /** An empty container names its enum only in its serialized form. */
    private static Class<?> serializedEnumClass(Object container) {
        List<Class<?>> enums = new ArrayList<>();
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            @Override
            protected void annotateClass(Class<?> type) {
                if (type.isEnum()) {
                    enums.add(type);
                }
            }
        }) {
            out.writeObject(container);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return enums.get(0);
    }

    static <E extends Enum<E>> Collection<@Nullable Object> newSet(@Nullable Object witness) {
        return Casts.as(EnumSet.noneOf(EnumContainers.<E>enumClass(witness)));
    }

    static <E extends Enum<E>> Map<@Nullable Object, @Nullable Object> newMap(@Nullable Object witness) {
        return Casts.as(new EnumMap<E, Object>(EnumContainers.<E>enumClass(witness)));
    }

    private static <E extends Enum<E>> Class<E> enumClass(@Nullable Object witness) {
        return Casts.as(witness instanceof Enum<?> constant ? constant.getDeclaringClass() : witness);
    }
}
