package dev.windrow.internal.format.cell;

import dev.windrow.internal.format.cell.BadCell.Fault;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A Java type that one cell fills: a kind of value, as a primitive, a reference or an optional. */
public final class CellType {
    private static final Map<Class<?>, Class<?>> PRIMITIVE_OPTIONALS =
            Map.of(OptionalInt.class, int.class, OptionalLong.class, long.class, OptionalDouble.class, double.class);

    private final CellKind kind;
    private final Class<?> declared;
    private final Class<?> valueClass;
    private final boolean primitive;
    private final Map<String, Object> constants = new LinkedHashMap<>();

    private CellType(CellKind kind, Class<?> declared, Class<?> valueClass) {
        this.kind = kind;
        this.declared = declared;
        this.valueClass = valueClass;
        this.primitive = declared.isPrimitive();
        if (kind == CellKind.ENUM) {
            for (Object constant : valueClass.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
        }
    }

    /** The cell type of a component's generic type, or empty if one cell cannot hold it. */
    public static Optional<CellType> of(Type type) {
        if (type instanceof Class<?> plain) {
            return of(plain, PRIMITIVE_OPTIONALS.getOrDefault(plain, plain));
        }
        if (type instanceof ParameterizedType generic
                && generic.getRawType() == Optional.class
                && generic.getActualTypeArguments()[0] instanceof Class<?> element) {
            return of(Optional.class, element);
        }
        return Optional.empty();
    }

    private static Optional<CellType> of(Class<?> declared, Class<?> valueClass) {
        CellKind kind = CellKind.of(valueClass);
        return kind == null ? Optional.empty() : Optional.of(new CellType(kind, declared, valueClass));
    }

    public CellKind kind() {
        return kind;
    }

    /** The class of the value, inside the optional if there is one. */
    public Class<?> valueClass() {
        return valueClass;
    }

    /** The class of the component. */
    public Class<?> declared() {
        return declared;
    }

    public boolean primitive() {
        return primitive;
    }

    /** An enum's constants by name, in order. */
    public Map<String, Object> constants() {
        return constants;
    }

    /** What the component holds for a value, or for a null cell. */
    public @Nullable Object wrap(@Nullable Object value) throws BadCell {
        if (declared != valueClass) {
            return optional(declared, value);
        }
        if (value == null && primitive) {
            throw new BadCell(
                    "There is no value, and the type " + declared + " cannot be null. Fill it in, or declare"
                            + " the component as a boxed type or an Optional.",
                    Fault.NO_VALUE);
        }
        return value;
    }

    /** An optional of this class, which is {@code Optional} or one of its primitive forms. */
    public static Object optional(Class<?> type, @Nullable Object value) {
        if (type == Optional.class) {
            return Optional.ofNullable(value);
        } else if (type == OptionalInt.class) {
            return value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value);
        } else if (type == OptionalLong.class) {
            return value == null ? OptionalLong.empty() : OptionalLong.of((Long) value);
        }
        return value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value);
    }

    /** The value inside any kind of optional, or the argument if it is none. */
    public static @Nullable Object unwrap(@Nullable Object held) {
        if (held instanceof Optional<?> optional) {
            return optional.orElse(null);
        } else if (held instanceof OptionalInt optional) {
            return optional.isPresent() ? optional.getAsInt() : null;
        } else if (held instanceof OptionalLong optional) {
            return optional.isPresent() ? optional.getAsLong() : null;
        } else if (held instanceof OptionalDouble optional) {
            return optional.isPresent() ? optional.getAsDouble() : null;
        }
        return held;
    }
}
