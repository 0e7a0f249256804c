package dev.windrow.internal.format.tree;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.BadCell;
import dev.windrow.internal.format.cell.CellParser;
import dev.windrow.internal.format.cell.CellText;
import dev.windrow.internal.format.cell.CellType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A declared type with its type variables resolved. A record may hold itself, so types have identity. */
public final class ValueType {
    /** What a value is, once it is out of its optional. */
    public enum Form {
        CELL,
        /** An array, list or set. Its one child is the type of the items. */
        SEQUENCE,
        /** Its children are the type of the keys, which is a cell, and of the values. */
        MAP,
        /** Its children are the types of the components. */
        RECORD,
        /** Declared as {@code Object}. */
        ANY
    }

    private static final ClassValue<Boolean> CELL_CLASSES = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return CellType.of(type).filter(cell -> cell.valueClass() == type).isPresent();
        }
    };

    private final Form form;
    private final Class<?> valueClass;
    private final @Nullable CellType cell;
    private final boolean optional;
    private final List<ValueType> children;

    /** For a sequence or map, the class is the one that is made when reading. */
    ValueType(Form form, Class<?> valueClass, @Nullable CellType cell, boolean optional, List<ValueType> children) {
        this.form = form;
        this.valueClass = valueClass;
        this.cell = cell;
        this.optional = optional;
        this.children = children;
    }

    /** Throws an {@code IllegalArgumentException} unless the class is a record of types that files can hold. */
    public static ValueType ofRecord(Class<?> type) {
        RecordShape.of(type);
        return TypeResolver.TYPES.get(type);
    }

    public Form form() {
        return form;
    }

    public Class<?> valueClass() {
        return valueClass;
    }

    public CellType cell() {
        return Objects.requireNonNull(cell);
    }

    public List<ValueType> children() {
        return children;
    }

    /** The type of a sequence's items or a map's values. */
    public ValueType element() {
        return children.get(children.size() - 1);
    }

    /** Whether it is an {@code Optional}, {@code OptionalInt} or the like. */
    public boolean optional() {
        return optional || (cell != null && cell.valueClass() != valueClass);
    }

    public boolean primitive() {
        return cell != null && cell.primitive();
    }

    /** What a place of this type holds for a value, or for a null. */
    public @Nullable Object wrap(@Nullable Object value) throws BadValue {
        if (optional) {
            return Optional.ofNullable(value);
        }
        try {
            return cell == null ? value : cell.wrap(value);
        } catch (BadCell e) {
            throw new BadValue(e);
        }
    }

    /** Makes the array, list or set of some items, taking over the list. */
    public Object sequenceOf(List<@Nullable Object> items) throws BadValue {
        if (valueClass == ArrayList.class) {
            return items;
        }
        if (valueClass.isArray()) {
            Object array = Array.newInstance(valueClass.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }
        Collection<@Nullable Object> set = valueClass == TreeSet.class ? new TreeSet<>() : new LinkedHashSet<>();
        for (int i = 0; i < items.size(); i++) {
            if ((items.get(i) == null && valueClass == TreeSet.class) || !set.add(items.get(i))) {
                throw new BadValue("The set cannot hold this item, which is null or repeats another. Declare a List.")
                        .inItem(i);
            }
        }
        return set;
    }

    /** The items of an array or a collection. */
    public static Collection<?> itemsOf(Object sequence) {
        if (sequence instanceof Collection<?> items) {
            return items;
        }
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < Array.getLength(sequence); i++) {
            items.add(Array.get(sequence, i));
        }
        return items;
    }

    public Map<Object, @Nullable Object> newMap() {
        return valueClass == TreeMap.class ? new TreeMap<>() : new LinkedHashMap<>();
    }

    /** Adds an entry, given the text of its key, to a map from {@link #newMap}. */
    public void put(Map<Object, @Nullable Object> map, String key, @Nullable Object value, CellParser cells)
            throws BadValue {
        Object parsed;
        try {
            parsed = cells.parse(children.get(0).cell(), key);
        } catch (BadCell e) {
            throw new BadValue(e);
        }
        if (parsed == null || map.containsKey(parsed)) {
            throw new BadValue("The key is blank or repeats another. Give each entry a key of its own.");
        }
        map.put(parsed, value);
    }

    /** Whether {@link CellText} can write a value. */
    public static boolean isCell(Object value) {
        return value instanceof Enum<?> || CELL_CLASSES.get(value.getClass());
    }

    /** The text of a map's key. */
    public static String keyText(@Nullable Object key) throws BadValue {
        if (key == null || !isCell(key)) {
            throw new BadValue(
                    "The map has the key " + key + ", but keys are written as text. Use strings or numbers.");
        }
        return CellText.of(key);
    }
}
