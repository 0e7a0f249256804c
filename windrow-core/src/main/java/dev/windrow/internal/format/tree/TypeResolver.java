package dev.windrow.internal.format.tree;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.format.cell.CellType;
import dev.windrow.internal.format.tree.ValueType.Form;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the value types of a record's components, at every depth. */
final class TypeResolver {
    static final ClassValue<ValueType> TYPES = new ClassValue<>() {
        @Override
        protected ValueType computeValue(Class<?> type) {
            return new TypeResolver().valueType(new Resolved(type, List.of()), false, type.getSimpleName());
        }
    };

    /** A class with its type arguments, or an array class with its item type. */
    private record Resolved(Class<?> raw, List<Resolved> arguments) {
        Resolved argument(int index) {
            return index >= 0 && index < arguments.size()
                    ? arguments.get(index)
                    : new Resolved(Object.class, List.of());
        }
    }

    /** Only a generic record that wraps its own type argument, and so never ends, has this many. */
    private static final int MOST_RECORD_TYPES = 300;

    private static final List<Class<?>> SEQUENCES = List.of(ArrayList.class, LinkedHashSet.class, TreeSet.class);
    private static final List<Class<?>> MAPS = List.of(LinkedHashMap.class, TreeMap.class);

    private final Map<Resolved, List<ValueType>> components = new HashMap<>();

    private ValueType valueType(Resolved type, boolean optional, String path) {
        Class<?> raw = type.raw();
        Optional<CellType> cell = CellType.of(raw);
        if (cell.isPresent() && (!optional || cell.get().valueClass() == raw)) {
            return new ValueType(Form.CELL, raw, cell.get(), optional, List.of());
        } else if (raw == Optional.class && !optional) {
            return valueType(type.argument(0), true, path);
        } else if (raw == Object.class) {
            return new ValueType(Form.ANY, raw, null, optional, List.of());
        } else if (raw.isRecord()) {
            return new ValueType(Form.RECORD, raw, null, optional, components(type, path));
        }
        Class<?> sequence = raw.isArray() ? raw : implementation(raw, Collection.class, SEQUENCES);
        if (sequence != null) {
            ValueType item = valueType(type.argument(0), false, path + "[]");
            return new ValueType(Form.SEQUENCE, sequence, null, optional, List.of(item));
        }
        Class<?> map = implementation(raw, Map.class, MAPS);
        if (map == null) {
            throw unsupported(
                    path,
                    "is a " + raw.getTypeName() + ", which files cannot hold. Use a string, number,"
                            + " boolean, enum, date, time, UUID or byte[], or a record, List, Set, Map, array or Optional of them");
        }
        ValueType key = valueType(type.argument(0), false, path + " key");
        if (key.form() != Form.CELL || key.optional() || key.valueClass() == byte[].class) {
            throw unsupported(path, "is a map whose keys have no form as text. Use a list of records instead");
        }
        return new ValueType(
                Form.MAP, map, null, optional, List.of(key, valueType(type.argument(1), false, path + "[]")));
    }

    private List<ValueType> components(Resolved record, String path) {
        List<ValueType> types = components.get(record);
        if (types == null) {
            if (components.size() == MOST_RECORD_TYPES) {
                throw unsupported(
                        record.raw().getSimpleName(), "leads to more than " + MOST_RECORD_TYPES + " record types");
            }
            types = new ArrayList<>();
            components.put(record, types);
            for (RecordShape.Component component : RecordShape.of(record.raw()).components()) {
                types.add(valueType(resolve(component.genericType(), record), false, path + "." + component.name()));
            }
        }
        return types;
    }

    private static Resolved resolve(Type type, Resolved owner) {
        if (type instanceof ParameterizedType generic) {
            List<Resolved> arguments = Arrays.stream(generic.getActualTypeArguments())
                    .map(argument -> resolve(argument, owner))
                    .toList();
            return new Resolved((Class<?>) generic.getRawType(), arguments);
        } else if (type instanceof TypeVariable<?> variable) {
            return owner.argument(List.of(owner.raw().getTypeParameters()).indexOf(variable));
        } else if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0], owner);
        } else if (type instanceof GenericArrayType array) {
            Resolved item = resolve(array.getGenericComponentType(), owner);
            return new Resolved(item.raw().arrayType(), List.of(item));
        }
        Class<?> plain = (Class<?>) type;
        return new Resolved(plain, plain.isArray() ? List.of(resolve(plain.getComponentType(), owner)) : List.of());
    }

    private static @Nullable Class<?> implementation(Class<?> declared, Class<?> family, List<Class<?>> candidates) {
        return candidates.stream()
                .filter(candidate -> family.isAssignableFrom(declared) && declared.isAssignableFrom(candidate))
                .findFirst()
                .orElse(null);
    }

    private static IllegalArgumentException unsupported(String path, String problem) {
        return new IllegalArgumentException(path + " " + problem + ".");
    }
}
