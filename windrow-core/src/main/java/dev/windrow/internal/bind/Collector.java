package dev.windrow.internal.bind;

import dev.windrow.internal.format.spelling.CellText;
import dev.windrow.internal.schema.BadValue;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers items into the array, collection or map that a type asks for. Those of rows are unmodifiable. */
final class Collector {
    @FunctionalInterface
    interface Items {
        @Nullable
        Object get(int index) throws BadValue;
    }

    private Collector() {}

    static Object list(JavaType target, int length, Items source) throws BadValue {
        Class<?> made = target.made;
        Object array = made.isArray() ? Array.newInstance(made.getComponentType(), length) : null;
        Collection<@Nullable Object> items = made == TreeSet.class
                ? new TreeSet<>()
                : made == LinkedHashSet.class ? new LinkedHashSet<>() : new ArrayList<>(array == null ? length : 0);
        for (int i = 0; i < length; i++) {
            try {
                Object item = source.get(i);
                if (array != null) {
                    Array.set(array, i, item);
                } else if ((item == null && made == TreeSet.class) || !items.add(item)) {
                    throw new BadValue(
                            "The set cannot hold this item, which is null or repeats another. Declare a List.");
                }
            } catch (BadValue e) {
                throw e.inItem(i);
            }
        }
        return array != null ? array : made == List.class ? Collections.unmodifiableList((List<?>) items) : items;
    }

    static Object map(JavaType target, int length, Items keys, Items values) throws BadValue {
        Map<Object, @Nullable Object> map = target.made == TreeMap.class ? new TreeMap<>() : new LinkedHashMap<>();
        for (int entry = 0; entry < length; entry++) {
            Object key = keys.get(entry);
            try {
                if (key == null || map.containsKey(key)) {
                    throw new BadValue(
                            "The key is null or blank, or repeats another, and a map holds no key twice. Give each"
                                    + " entry a key of its own or, in Parquet, read a List of records with a key and a value.");
                }
                map.put(key, values.get(entry));
            } catch (BadValue e) {
                throw e.inEntry(key == null ? "" : CellText.of(key));
            }
        }
        return target.made == Map.class ? Collections.unmodifiableMap(map) : map;
    }
}
