package dev.windrow.internal.codec;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** A collection or map of the JDK, as its setting, if it has one, and then its contents in their order. */
final class ContainerCodec extends CompositeCodec {
    /** Makes a container from its setting and its contents, which for a map are keys and values in turn. */
    interface Builder {
        Object build(@Nullable Object setting, @Nullable Object[] contents);
    }

    private final Builder builder;
    private final boolean map;
    private final boolean hasSetting;

    ContainerCodec(Class<?> type, boolean frozen, Builder builder) {
        super(type, ContainerKeys.family(type), false, frozen);
        this.builder = builder;
        map = Map.class.isAssignableFrom(type);
        hasSetting = SortedSet.class.isAssignableFrom(type)
                || SortedMap.class.isAssignableFrom(type)
                || EnumSet.class.isAssignableFrom(type)
                || type == EnumMap.class
                || type == PriorityQueue.class;
    }

    @Override
    int settings() {
        return hasSetting ? 1 : 0;
    }

    @Override
    @Nullable
    Object[] parts(Object value) {
        return withSetting(value, ContainerKeys.contents(value));
    }

    private @Nullable Object[] withSetting(Object value, @Nullable Object[] contents) {
        if (!hasSetting) {
            return contents;
        }
        @Nullable Object[] parts = new Object[contents.length + 1];
        parts[0] = setting(value);
        System.arraycopy(contents, 0, parts, 1, contents.length);
        return parts;
    }

    /** The comparator, or what tells the class of the enum. */
    private static @Nullable Object setting(Object value) {
        if (value instanceof SortedSet<?> set) {
            return set.comparator();
        } else if (value instanceof SortedMap<?, ?> sorted) {
            return sorted.comparator();
        } else if (value instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        }
        return EnumContainers.witness(value);
    }

    @Override
    Object assemble(@Nullable Object[] parts, ClassCoder coder) {
        @Nullable Object[] contents = hasSetting ? Arrays.copyOfRange(parts, 1, parts.length) : parts;
        Object built = builder.build(hasSetting ? parts[0] : null, contents);
        int size = map ? 2 * ((Map<?, ?>) built).size() : ((Collection<?>) built).size();
        if (size != contents.length) {
            throw new Refusal("A " + type.getName() + " holds elements that are equal to each other, and would come"
                    + " back with fewer. Do not change an element while it is in a set, or use a List.");
        }
        return built;
    }

    @Override
    String step(int index) {
        return index < settings() ? ".comparator" : ContainerKeys.step(map, index - settings());
    }

    @Override
    void writeKey(Object key, ByteWriter out, ClassCoder coder, boolean ordered) {
        ContainerKeys.write(key, out, coder, ordered);
    }

    /** Keeps the class only where a declared type may depend on it. */
    @Override
    Object canonical(Object key, boolean widen, ClassCoder coder) {
        @Nullable Object[] contents = ContainerKeys.canonicalContents(key, widen, coder);
        if (hasSetting && !widen) {
            return builder.build(setting(key), contents);
        }
        if (map) {
            return MapCodecs.fill(new LinkedHashMap<>(), contents);
        }
        return key instanceof Set ? new LinkedHashSet<>(Arrays.asList(contents)) : builder.build(null, contents);
    }
}
