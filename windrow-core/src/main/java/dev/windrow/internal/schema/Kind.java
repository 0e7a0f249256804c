package dev.windrow.internal.schema;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a value is. A single value of each scalar kind is an object of that kind's {@link #valueClass}. */
public enum Kind {
    BOOLEAN(Boolean.class),
    CHAR(Character.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    BIG_INTEGER(BigInteger.class),
    DECIMAL(BigDecimal.class),
    STRING(String.class),
    BYTES(byte[].class),
    DATE(LocalDate.class),
    TIME(LocalTime.class),
    DATE_TIME(LocalDateTime.class),
    INSTANT(Instant.class),
    OFFSET_DATE_TIME(OffsetDateTime.class),
    ZONED_DATE_TIME(ZonedDateTime.class),
    YEAR_MONTH(YearMonth.class),
    DURATION(Duration.class),
    UUID(java.util.UUID.class),
    /** One of its type's symbols. */
    ENUM(String.class),
    /** Always null. */
    NULL(String.class),
    /** Each value has its own type. It is a scalar's object, or a {@code List} or {@code Map} of such values. */
    ANY(Object.class),
    STRUCT(Object[].class),
    LIST(List.class),
    MAP(Map.class);

    private static final Map<Class<?>, Kind> SCALARS = new HashMap<>();

    static {
        for (Kind kind : values()) {
            if (kind.compareTo(ENUM) < 0) {
                SCALARS.put(kind.valueClass, kind);
                SCALARS.put(MethodType.methodType(kind.valueClass).unwrap().returnType(), kind);
            }
        }
    }

    private final Class<?> valueClass;

    Kind(Class<?> valueClass) {
        this.valueClass = valueClass;
    }

    /** The scalar kind whose values have this class, or null. A primitive counts as its box. */
    public static @Nullable Kind of(Class<?> type) {
        return SCALARS.get(type);
    }

    public Class<?> valueClass() {
        return valueClass;
    }

    /** Whether Java has a primitive type for it, so that a value is a word of {@link #toBits bits}. */
    public boolean isPrimitive() {
        return compareTo(DOUBLE) <= 0;
    }

    /** Whether one piece of text can stand for a value. */
    public boolean isScalar() {
        return compareTo(ENUM) <= 0;
    }

    public boolean isNested() {
        return compareTo(STRUCT) >= 0;
    }

    /** Whether spaces are part of the value. */
    public boolean isText() {
        return this == STRING || this == CHAR;
    }

    public boolean isNumber() {
        return compareTo(BYTE) >= 0 && compareTo(DECIMAL) <= 0;
    }

    /** Whether it is a whole number of at most 64 bits. */
    public boolean isWhole() {
        return compareTo(BYTE) >= 0 && compareTo(LONG) <= 0;
    }

    /** Whether the value may have a decimal mark with something other than zeros after it. */
    public boolean isFractional() {
        return this == DOUBLE || this == FLOAT || this == DECIMAL;
    }

    public boolean hasDate() {
        return this != TIME && compareTo(DATE) >= 0 && compareTo(ZONED_DATE_TIME) <= 0;
    }

    /** A boxed primitive as a word: a boolean as 0 or 1, a float or a double as its own raw bits. */
    public static long toBits(Object box) {
        if (box instanceof Long number) {
            return number;
        } else if (box instanceof Integer number) {
            return number;
        } else if (box instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (box instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (box instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return box instanceof Character character ? character : ((Number) box).longValue();
    }

    /** The box for a word of a primitive kind. */
    public Object fromBits(long bits) {
        return switch (this) {
            case BOOLEAN -> Boolean.valueOf(bits != 0);
            case CHAR -> Character.valueOf((char) bits);
            case BYTE -> Byte.valueOf((byte) bits);
            case SHORT -> Short.valueOf((short) bits);
            case INT -> Integer.valueOf((int) bits);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> Long.valueOf(bits);
        };
    }

    /** Its name in messages, such as {@code big integer}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
